#pragma once

#include <algorithm>
#include <cmath>
#include <lightbake/image.hpp>

#include "support/random_level.hpp"

namespace lightbake::test {

[[nodiscard]] inline image::Image randomArt(Dice& dice, Size size) {
    image::Image art{size.width, size.height};
    for (int i = 0; i < 4 * size.width * size.height; ++i)
        art.rgba.push_back(static_cast<std::uint8_t>(i % 4 == 3 ? 255 : dice.below(256)));
    return art;
}

/// The normals of round bumps, with green up.
[[nodiscard]] inline image::Image bumpNormals(Size size) {
    image::Image normals{size.width, size.height};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            // The surface is sin(x / 3) * sin(y / 2).
            const double right = -0.5 * std::cos(x / 3.0) * std::sin(y / 2.0);
            const double down = -0.75 * std::sin(x / 3.0) * std::cos(y / 2.0);
            for (const double part : {right, -down, std::sqrt(1 - right * right - down * down), 1.0})
                normals.rgba.push_back(static_cast<std::uint8_t>(std::lround(128 + 127 * part)));
        }
    }
    return normals;
}

}  // namespace lightbake::test
