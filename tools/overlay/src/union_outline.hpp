#pragma once

#include <lightbake/geometry/edge.hpp>
#include <span>
#include <vector>

namespace lightbake::overlay {

/// The outline of the union of solid shapes, as polylines. It may lack what is outside `sight`. Shapes that cross too
/// often to join quickly keep their own outlines.
[[nodiscard]] std::vector<std::vector<Point>> outlineOfUnion(std::span<const geometry::Obstacle> solids,
                                                             const Box& sight);

}  // namespace lightbake::overlay
