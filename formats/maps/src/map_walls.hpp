#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "map_model.hpp"

/// The outlines that objects and cells block light with.
namespace lightbake::maps {

[[noreturn]] void refuseWallEdges(Span where);

/// Of the object's own shape, taken to the world by `toWorld`. Nullopt for a point or a text.
[[nodiscard]] std::optional<Outline> outlineOf(const MapObject& object, const Affine& toWorld);

/// Calls `add` with the outline of each cell whose kind is `chosen`: its tile's collision shapes, or else the cell.
/// Whole cells are merged into rectangles, unless the grid is staggered. Returns the number of cells.
std::size_t outlineCells(const CellLayer& layer, const std::vector<bool>& chosen,
                         const std::function<void(Outline)>& add);

}  // namespace lightbake::maps
