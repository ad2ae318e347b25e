// Soft shadows as penumbra wedges (Assarsson and Akenine-Moller, 2003), made exact where they overlap by counting
// walls (Forest, Barthe and Paulin, 2008).
//
// Take the rays from a convex source to one cell, in clockwise order, and count the edges that each goes in by. The
// count changes only at a ray that grazes a corner of a silhouette. The cells that have such a ray form the corner's
// wedge, and the share of the source that comes before the ray has a closed form. So a cell needs the count for its
// first ray, which is filled as a hard shadow is, and the corners whose wedges it is in. It sees the stretches of the
// source where the count is 0. Nothing is blurred, so no light passes a wall.
#pragma once

#include <lightbake/geometry/coverage.hpp>
#include <span>

#include "bundled.hpp"
#include "convex_shape.hpp"
#include "umbra_map.hpp"

namespace lightbake::geometry {

/// The cells in which one corner of a silhouette lies in front of a part of the source.
struct Wedge {
    Box bounds;
    ConvexShape shape;
    Point corner;
    int change = 0;  ///< To the count, from the rays before the corner to those after it.
};

/// The cells that light may get to within the depth of a face, after it crosses one edge.
struct FaceBand {
    enum class Crossing : std::uint8_t { IntoSolid, OutOfSolid, Line };

    Box bounds;
    ConvexShape shape;
    Point from;
    Point to;
    Crossing crossing = Crossing::IntoSolid;
};

/// The shadows from one part of a source.
struct PartShadows {
    Bundled<Side> sides;  ///< Their weights sum to the count for a cell's first ray.
    Bundled<Wedge> wedges;
    Bundled<FaceBand> bands;
};

struct SoftShadows {
    Source source;
    UmbraMap umbra;
    Circle reach;  ///< No cell outside it is filled.
    double faceDepth = 0;
    std::vector<PartShadows> parts;  ///< Any past those of the source are kept for their memory.

    [[nodiscard]] std::size_t bytes() const;
};

/// Casts from `shadows.source`, whose disc is round `origin`. Reuses the memory of `shadows`.
void castSoftShadows(std::span<const Edge> edges, Point origin, const Viewpoint& viewpoint, SoftShadows& shadows);

/// Appends the cells of `region` that are seen, in the open and inside solids.
void fillSoftShadows(const SoftShadows& shadows, const Region& region, Runs& runs);

}  // namespace lightbake::geometry
