#pragma once

#include <cstdint>

#include "edge_planes.hpp"

namespace lightbake::bounce {

/// Indices of edges.
struct EdgesOfBox {
    std::vector<std::int32_t> inSight;  ///< Every one that may be seen from the box, within `range`, and some more.
    std::vector<std::int32_t> near;     ///< Every one within `nearness` of it, and some more.
};

/// Culls the edges that face away from a square box, and those that one large edge hides from all of it.
void findEdgesOf(const Box& box, const EdgePlanes& edges, double nearness, EdgesOfBox& found);

}  // namespace lightbake::bounce
