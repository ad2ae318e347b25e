#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "map_model.hpp"

/// The outlines that objects and cells block light with.
namespace lightbake::maps {

[[noreturn]] void refuseWallEdges(Span where, std::string_view noun = "wall");

/// Of the object's own shape, taken to the world by `toWorld`. Nullopt for a point or a text.
[[nodiscard]] std::optional<Outline> outlineOf(const MapObject& object, const Affine& toWorld);

/// `transform` keeps lengths.
[[nodiscard]] Outline transformed(Outline outline, const Affine& transform);

/// Calls `add` with the outline and the group of each cell: its tile's collision shapes, or else the cell. `groups` has
/// one for each kind, or 0 to leave it out. Whole cells of a group are merged into rectangles, unless the grid is
/// staggered. Returns the number of cells.
std::size_t outlineCells(const CellLayer& layer, const std::vector<std::uint32_t>& groups,
                         const std::function<void(Outline, std::uint32_t)>& add);

}  // namespace lightbake::maps
