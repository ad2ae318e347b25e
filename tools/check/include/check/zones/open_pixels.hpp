#pragma once

#include <lightbake/geometry/walls.hpp>
#include <lightbake/region.hpp>
#include <vector>

namespace lightbake::check {

/// A pixel, and the cell of the light's grid that it is in. They differ only with a `pixel_size`.
struct OpenPixel {
    int x = 0;
    int y = 0;
    int cellX = 0;
    int cellY = 0;
};

/// One pixel from each cell of `cells` that has any inside the zone and outside solid walls. Pixels are tested at their
/// centres, a point on an outline is inside it, and a line contains the pixels that it touches.
[[nodiscard]] std::vector<OpenPixel> openPixels(const geometry::Walls& zone, const geometry::Walls& walls,
                                                const Region& cells);

}  // namespace lightbake::check
