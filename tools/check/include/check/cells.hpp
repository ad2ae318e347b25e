#pragma once

#include <lightbake/lighting/pose.hpp>
#include <span>
#include <vector>

namespace lightbake::check {

/// A grid over `box` with cells of `step` pixels, or larger ones if that would make the work grow faster than the
/// number of poses.
[[nodiscard]] Region coarseGrid(const Box& box, std::span<const lighting::Pose> poses, double step);

/// The cell of `region` at this row-major index.
[[nodiscard]] Region cellOf(const Region& region, std::size_t cell);
[[nodiscard]] Point middleOf(const Region& region);

/// The 8-connected groups of marked cells in a grid of this width.
[[nodiscard]] std::vector<std::vector<std::size_t>> connectedComponents(std::vector<bool> marked, int width);

}  // namespace lightbake::check
