#pragma once

#include "map_model.hpp"
#include "map_node.hpp"

namespace lightbake::maps {

/// Where the cells and objects of a Tiled map lie on screen, in each orientation.
struct TiledGrid {
    enum class Orientation { Orthogonal, Oblique, Isometric, Staggered, Hexagonal, Unknown };

    explicit TiledGrid(const Node& map);

    /// The pixels that a rectangle of cells covers.
    [[nodiscard]] Rect boundsOf(int column, int row, int width, int height) const;

    Orientation orientation = Orientation::Unknown;
    Point tileSize;
    CellGrid cells;  ///< A cell's place is the bottom left of its box, where its tile is anchored.
    CellOrder order = CellOrder::TopToBottom;
    std::vector<Point> outline;  ///< As `CellLayer` has it.
    Affine objectsToScreen;
};

/// From the coordinates of objects in an isometric map of this many rows to the screen.
[[nodiscard]] Affine isometricProjection(Point tileSize, int rows);

}  // namespace lightbake::maps
