#pragma once

#include <cstdint>
#include <vector>

namespace lightbake::lighting {

/// Scattered fetches dominate the cost, so one fetch gets a texel and its right neighbour. The last row is repeated, so
/// that bilinear sampling needs no border test, and a SIMD vector can be loaded from any texel.
struct LightImage {
    static constexpr int greyWhite = 32767;

    int width = 0;
    int height = 0;
    bool grey = true;
    float reach = 0;  ///< All is dark from this far out, where the middle of a side is 1.

    /// Grey: a premultiplied texel in the low 16 bits, and its right neighbour in the high 16. Otherwise RGBA.
    std::vector<std::int32_t> words;
};

}  // namespace lightbake::lighting
