#pragma once

#include <algorithm>
#include <lightbake/box.hpp>

namespace lightbake::bounce {

/// How far reflected light travels, in pixels. The finite range keeps an edit's effect local.
inline constexpr double range = 384;

/// Bounce reaches no deeper into a wall's face than this, whatever `wall_light_depth` is.
inline constexpr double maxFaceDepth = 128;

/// How far past a light's own reach its bounce gets.
[[nodiscard]] inline double spreadOf(double faceDepth) {
    constexpr double byBlendingAlongFaces = 64;
    return 2 * range + std::min(faceDepth, maxFaceDepth) + byBlendingAlongFaces;
}

/// Bounce spreads in circles, so it does not get to the corners of the box that `spread` grows.
[[nodiscard]] inline bool spreadsTo(const Box& lit, const Box& area, double spread) {
    const Box between = lit.clipped(area);
    return length({std::min(between.width(), 0.0), std::min(between.height(), 0.0)}) <= spread;
}

}  // namespace lightbake::bounce
