#pragma once

#include <algorithm>
#include <lightbake/bounce/reach.hpp>
#include <lightbake/geometry/walls.hpp>

namespace lightbake::bounce {

using geometry::Edge;

/// Keeps the points of a grid off the round coordinates that walls usually have.
inline constexpr Point offGrid{-37.0 / 256, -91.0 / 256};

struct Rgb {
    float r = 0;
    float g = 0;
    float b = 0;

    Rgb operator+(Rgb other) const { return {r + other.r, g + other.g, b + other.b}; }
    Rgb operator-(Rgb other) const { return {r - other.r, g - other.g, b - other.b}; }
    Rgb operator*(Rgb other) const { return {r * other.r, g * other.g, b * other.b}; }
    Rgb operator*(float factor) const { return {r * factor, g * factor, b * factor}; }
    [[nodiscard]] float largest() const { return std::max({std::abs(r), std::abs(g), std::abs(b)}); }
};

}  // namespace lightbake::bounce
