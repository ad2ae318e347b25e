#pragma once

#include <array>
#include <vector>

namespace lightbake::lighting {

/// Colour times alpha, a plane for each channel. One more column and row repeat the last, so that a bilinear sample
/// needs no test at the border.
struct LightImage {
    int width = 0;
    int height = 0;
    bool grey = true;  ///< The three channels are the same, and only the first is kept.
    std::array<std::vector<float>, 3> planes;
};

}  // namespace lightbake::lighting
