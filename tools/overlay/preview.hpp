#pragma once

#include <optional>

#include "render/preview.hpp"

namespace lightbake::overlay {

/// What `lightbake preview` can add to a picture.
struct Extras {
    bool overlay = false;
    bool heatmap = false;
    std::optional<double> animate;  ///< Seconds.
};

/// `render::writePreview` with them. `art`, if there is any, must be what the level's own would give.
render::Preview writePreview(LoadedLevel loaded, const render::PreviewRequest& request, const Extras& extras,
                             std::function<void(double)> progress, const render::HeldArt* art = nullptr);

/// Decodes the art of `area` for drawing it again and again. Nothing if there is none, or too much to hold.
[[nodiscard]] std::optional<render::HeldArt> holdArt(const Level& level, const image::Area& area, int threads);

}  // namespace lightbake::overlay
