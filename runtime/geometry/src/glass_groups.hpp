#pragma once

#include <cstdint>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/geometry/edge.hpp>
#include <span>
#include <vector>

namespace lightbake::geometry {

/// For each obstacle that has a tint, the least index among those with its extrusion that it touches, directly or
/// through others. `index` holds the obstacles' bounds.
[[nodiscard]] std::vector<std::uint32_t> groupGlass(std::span<const Obstacle> obstacles, const BoxIndex& index);

/// Obstacles this near to each other touch.
inline constexpr double glassContact = 1.0 / 64;

}  // namespace lightbake::geometry
