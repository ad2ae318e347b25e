#pragma once

#include <functional>
#include <lightbake/moment.hpp>
#include <optional>

#include "render/render.hpp"

namespace lightbake::preview {

/// The options of `lightbake preview`, as they were written.
struct Request {
    std::string output;
    std::string crop;
    double scale = 1;
    double time = 0;
    bool lightOnly = false;
    bool unlit = false;
    bool overlay = false;
    bool heatmap = false;
    std::optional<double> animate;  ///< Seconds.
    bool day = false;               ///< The animation runs through 24 hours.
    bool allStates = false;
    Moment moment;
    int threads = 0;

    // Changes to try on the level without editing it. An empty one changes nothing.
    std::string background;
    std::string ambient;
    std::vector<std::string> lights;  ///< "X,Y" or "X,Y,PRESET".
};

struct Preview {
    std::filesystem::path path;
    render::Frame frame;
    Diagnostics notes;  ///< Why the picture may not show what was expected.
};

/// Writes the picture, by default to NAME.preview.png beside the level. `art`, if given, must match the level's own.
/// Throws a `Failure`.
Preview writePreview(LoadedLevel loaded, const Request& request, std::function<void(double)> progress,
                     const render::DecodedArt* art = nullptr);

/// Whether the level has art, and all of it is lit, so that one image can stand for it.
[[nodiscard]] bool canHoldArt(const Level& level);

/// Decodes the art of `area` for repeated drawing. Nullopt if there is none, or it is too large to keep.
[[nodiscard]] std::optional<render::DecodedArt> decodeArt(const Level& level, const Region& area, int threads);

}  // namespace lightbake::preview
