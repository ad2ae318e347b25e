#pragma once

#include <functional>
#include <lightbake/moment.hpp>
#include <memory>
#include <optional>

#include "image/pixels.hpp"

namespace lightbake::preview {

/// A part of a level, as an editor shows it.
struct View {
    std::optional<Region> area;  ///< In world pixels. Nullopt for the whole level.
    Size size;                   ///< The screen pixels that `area` must fit in.
    Moment moment;
    bool outlines = false;     ///< Of walls, areas and zones.
    bool allowsDraft = false;  ///< The last picture's bounce may stand in, since solving it takes long.
};

struct ViewPicture {
    Region area;  ///< In world pixels: the view, clipped to the level. Empty if they do not meet.
    image::Image image;
    bool isDraft = false;  ///< Its bounce is out of date.
};

/// Draws views of a level that is being edited, and keeps the art and the bounce for as long as they hold.
///
/// Above half size a picture equals that of `writePreview` with a crop and a scale. From there down the art is shrunk
/// first and the light is sampled more coarsely, so that the cost follows the screen's size and not the level's.
class ViewRenderer {
public:
    ViewRenderer();
    ViewRenderer(const ViewRenderer&) = delete;
    ViewRenderer& operator=(const ViewRenderer&) = delete;
    ~ViewRenderer();

    /// The level must have no errors. `progress` may throw to cancel. Throws a `Failure`.
    [[nodiscard]] ViewPicture draw(LoadedLevel loaded, const View& view, const std::function<void(double)>& progress);

private:
    struct Caches;
    std::unique_ptr<Caches> m_caches;
};

}  // namespace lightbake::preview
