#pragma once

#include <lightbake/geometry/edge.hpp>
#include <vector>

namespace lightbake::geometry {

/// Merges overlapping collinear thin edges, so that a query does not return all of them. Their points must be on the
/// lattice. Small inputs are left alone, since sorting would cost more than it saves.
void joinPiledLines(std::vector<Edge>& edges);

}  // namespace lightbake::geometry
