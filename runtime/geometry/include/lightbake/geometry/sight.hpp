#pragma once

#include <lightbake/geometry/walls.hpp>
#include <span>
#include <vector>

namespace lightbake::geometry {

/// A visible part of an edge. Its ends are offsets from the eye, in clockwise order.
struct VisibleSegment {
    int edge = 0;
    Point first;
    Point last;
};

/// Replaces `segments` with the visibility polygon of `eye`, which must be on the lattice and on no edge. Thread-safe,
/// and allocates nothing after warm-up.
void findVisibleSegments(std::span<const Edge> edges, Point eye, std::vector<VisibleSegment>& segments);

}  // namespace lightbake::geometry
