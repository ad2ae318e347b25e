#pragma once

#include <lightbake/wall.hpp>
#include <span>
#include <vector>

namespace lightbake::maps {

/// The union of rectangles and convex polygons, as one polygon. Its pieces and holes are joined by slits: edges that
/// it runs along once each way.
[[nodiscard]] Outline unionOfCells(std::span<const Outline> cells);

/// The same, with a polygon for each piece.
[[nodiscard]] std::vector<Outline> islandsOfCells(std::span<const Outline> cells);

}  // namespace lightbake::maps
