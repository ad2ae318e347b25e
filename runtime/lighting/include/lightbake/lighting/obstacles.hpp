#pragma once

#include <filesystem>
#include <lightbake/geometry/walls.hpp>
#include <lightbake/level.hpp>
#include <span>

namespace lightbake::lighting {

/// A circle becomes a ring that deviates at most 0.05 px from it, up to a radius of 10,000.
[[nodiscard]] geometry::Obstacle obstacleOf(const Outline& outline);

[[nodiscard]] geometry::Extrusion extrusionOf(const Wall& wall);

/// With its heights.
[[nodiscard]] geometry::Obstacle obstacleOf(const Wall& wall);

/// None of the level's walls, but its floor and its defaults for them.
[[nodiscard]] geometry::Walls emptyWallsOf(const Level& level);

/// The union of the walls that are enabled.
[[nodiscard]] geometry::Walls wallsOf(std::span<const Wall> walls);

/// The same, with the level's floor and defaults.
[[nodiscard]] geometry::Walls wallsOf(const Level& level);

/// The level's bounds, from its `size` or its map. Otherwise empty, since the game never opens a background.
[[nodiscard]] Box floorOf(const Level& level);

/// Throws a `limit-exceeded` `Failure` about the level at `path` if its walls have too many crossings.
void checkLimits(const geometry::Walls& walls, const std::filesystem::path& path);

}  // namespace lightbake::lighting
