#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace lightbake::lighting {

/// Colour times alpha, a plane for each channel. Fetching scattered texels is what costs, so each word holds a texel
/// in its low 16 bits and the one to its right in the rest. The last column and row are repeated, so that a bilinear
/// sample needs no test at the border, and a vector can be read from any texel.
struct LightImage {
    static constexpr int white = 32767;

    int width = 0;
    int height = 0;
    bool grey = true;  ///< The three channels are the same, and only the first is kept.
    std::array<std::vector<std::int32_t>, 3> planes;
};

}  // namespace lightbake::lighting
