#pragma once

#include <lightbake/geometry/edge.hpp>
#include <span>

#include "check/zones/animation.hpp"

namespace lightbake::check {

enum class Sight { Clear, Blocked, Unknown };

/// Shaft culling: proves that all the rays from a light to the points of `target` are clear, or that all are blocked.
/// The light casts from an open point in `origins`, or from points within `softness` of it that it sees. `edges` must
/// hold all that lie between the two.
[[nodiscard]] Sight sightAlongShaft(const Disc& origins, double softness, const Disc& target,
                                    std::span<const geometry::Edge> edges);

}  // namespace lightbake::check
