#pragma once

#include <cstdint>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/geometry/walls.hpp>
#include <span>

namespace lightbake::geometry {

/// Whether the obstacles' edges cross more than `limit` times, or are too dense to count. `index` holds their boxes.
[[nodiscard]] bool crossMoreThan(std::span<const Obstacle> obstacles, const BoxIndex& index, std::uint64_t limit);

}  // namespace lightbake::geometry
