#pragma once

#include <cstdint>
#include <lightbake/region.hpp>
#include <lightbake/wall.hpp>
#include <optional>
#include <vector>

/// Turns pixels into outlines. Borders are followed along the edges of pixels, and then simplified only outwards, by at
/// most a pixel. So every solid pixel stays covered, and shapes that touch still do, wherever they are placed.
namespace lightbake {

/// One byte for each pixel, row by row: 1 if it is solid, else 0.
struct Bitmap {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> solid;
};

/// Rectangles and polygons that cover the solid pixels of `area`, measured from its top left. A large shape, or one
/// with holes, is cut into pieces that overlap. Returns nullopt if there are more than `cornersLeft` corners to follow.
[[nodiscard]] std::optional<std::vector<Outline>> trace(const Bitmap& bitmap, const Region& area,
                                                        std::int64_t& cornersLeft);

}  // namespace lightbake
