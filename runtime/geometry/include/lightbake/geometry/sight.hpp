#pragma once

#include <lightbake/geometry/walls.hpp>
#include <span>
#include <vector>

namespace lightbake::geometry {

/// A stretch of an edge that is in plain sight. Its ends are offsets from the eye, in clockwise order.
struct VisibleSegment {
    int edge = 0;
    Point first;
    Point last;
};

/// Replaces `segments` with what is seen of `edges` from `eye`, which lies on none of them and is a multiple of
/// 1/256 px. Thread-safe, and allocates nothing once warm.
void lookAround(std::span<const Edge> edges, Point eye, std::vector<VisibleSegment>& segments);

}  // namespace lightbake::geometry
