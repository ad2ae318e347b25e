#pragma once

#include <filesystem>
#include <functional>
#include <lightbake/load.hpp>
#include <string>
#include <vector>

#include "render/render.hpp"

namespace lightbake::render {

/// Changes to try on a level without editing it, as they were typed. An empty one changes nothing.
struct Trial {
    std::string background;
    std::string ambient;
    std::vector<std::string> lights;  ///< "X,Y" or "X,Y,PRESET".

    /// Throws a `usage` `Failure` for one that cannot be read.
    void applyTo(LoadedLevel& loaded) const;
};

/// The options of `lightbake preview`, as they were typed.
struct PreviewRequest {
    std::string output;
    std::string crop;
    double scale = 1;
    double time = 0;
    bool lightOnly = false;
    bool unlit = false;
    int threads = 0;
    Trial trial;
};

struct Preview {
    std::filesystem::path path;
    Frame frame;
    Diagnostics notes;  ///< Why the picture may not show what was expected.
};

/// Reads "X,Y,W,H", or throws a `usage` `Failure`.
[[nodiscard]] image::Area parseCrop(const std::string& text);

/// Throws a `usage` `Failure` unless `seconds` is a time that animation can be taken at.
void checkTime(double seconds);

/// Takes the place of `renderToFile`, once the request has been checked and applied to the level.
using PreviewWriter = std::function<Frame(const LoadedLevel&, lighting::Scene&, Options, const std::filesystem::path&)>;

/// Writes the picture, by default to NAME.preview.png beside the level.
Preview writePreview(LoadedLevel loaded, const PreviewRequest& request, std::function<void(double)> progress,
                     const PreviewWriter& write = {});

}  // namespace lightbake::render
