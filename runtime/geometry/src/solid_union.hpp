#pragma once

#include <lightbake/geometry/walls.hpp>
#include <span>
#include <vector>

namespace lightbake::geometry {

/// The closed outline of the union of solid rings, cut to `square`. All points are on the lattice.
[[nodiscard]] std::vector<Edge> outlineOfUnion(std::span<const std::vector<Point>* const> rings, const Box& square);

}  // namespace lightbake::geometry
