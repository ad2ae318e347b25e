#pragma once

#include <algorithm>
#include <lightbake/geometry/walls.hpp>

namespace lightbake::bounce {

using geometry::Edge;

/// How far reflected light travels, in pixels. The finite range keeps an edit's effect local.
inline constexpr double range = 384;

/// Bounce reaches no deeper into a wall's face than this, whatever `wall_light_depth` is.
inline constexpr double maxFaceDepth = 128;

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
