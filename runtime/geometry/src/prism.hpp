#pragma once

#include <cstdint>
#include <lightbake/geometry/edge.hpp>
#include <vector>

#include "bundled.hpp"
#include "edge_tree.hpp"
#include "scanline.hpp"

namespace lightbake::geometry {

/// A convex piece of a solid, between two horizontal lines.
struct Trapezoid {
    Box bounds;
    Slant left;
    Slant right;
};

/// The union of the obstacles that have one extrusion, in one square of the world.
struct Prism {
    Prism(const Extrusion& shared, std::uint32_t glassId, std::vector<Edge> outline);

    /// It has an edge in the box, or holds it.
    [[nodiscard]] bool touches(const Box& area) const;

    Extrusion extrusion;
    std::uint32_t glass;  ///< The pieces of one glass share it, in every square.
    Box bounds;
    Bundled<Trapezoid> inside;
    EdgeTree edges;
};

}  // namespace lightbake::geometry
