// A soft source is many sample points, each with its own horizon. Unlike a blur, their sum cannot leak through walls.
#pragma once

#include <vector>

#include "horizon.hpp"

namespace lightbake::geometry {

/// Replaces `points` with about `wanted` samples, spread evenly over the part of a disc that its centre sees. `horizon`
/// is the centre's. A disc that is too small or too enclosed yields only the centre.
void sampleDisc(const Horizon& horizon, Point center, double radius, int wanted, std::vector<Point>& points);

/// Replaces `kept` with the edges that may matter to some point of the disc: all but those that one edge of the
/// centre's horizon hides from the whole disc, by more than `faceDepth`.
void cullHiddenEdges(const Horizon& horizon, std::span<const Edge> edges, Point center, double radius, double faceDepth,
                     std::vector<Edge>& kept);

}  // namespace lightbake::geometry
