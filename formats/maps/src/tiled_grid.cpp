#include "tiled_grid.hpp"

#include <algorithm>
#include <cmath>
#include <lightbake/box.hpp>

namespace lightbake::maps {
namespace {

using Orientation = TiledGrid::Orientation;

Orientation orientationNamed(std::string_view name) {
    if (name == "orthogonal") return Orientation::Orthogonal;
    if (name == "oblique") return Orientation::Oblique;
    if (name == "isometric") return Orientation::Isometric;
    if (name == "staggered") return Orientation::Staggered;
    return name == "hexagonal" ? Orientation::Hexagonal : Orientation::Unknown;
}

CellOrder renderOrderNamed(std::string_view name) {
    if (name == "right-up") return CellOrder::RightUp;
    if (name == "left-down") return CellOrder::LeftDown;
    return name == "left-up" ? CellOrder::LeftUp : CellOrder::RightDown;
}

void layOutSquares(TiledGrid& grid, const Node& map) {
    const auto [width, height] = grid.tileSize;
    const Point skew =
        grid.orientation == Orientation::Oblique ? Point{map["skewx"].number(), map["skewy"].number()} : Point{};
    grid.cells = {.origin = {skew.x, height}, .columnStep = {width, skew.y}, .rowStep = {skew.x, height}};
    grid.order = renderOrderNamed(map["renderorder"].text());
    grid.outline = {{-skew.x, -height}, {width - skew.x, skew.y - height}, {width, skew.y}, {0, 0}};
    grid.objectsToScreen = {{1, skew.y / width}, {skew.x / height, 1}, {}};
}

void layOutDiamonds(TiledGrid& grid, const Node& map) {
    const auto [width, height] = grid.tileSize;
    grid.objectsToScreen = isometricProjection(grid.tileSize, map["height"].integer());
    grid.cells = {.origin = {grid.objectsToScreen.origin.x - std::floor(width / 2), height},
                  .columnStep = {width / 2, height / 2},
                  .rowStep = {-width / 2, height / 2}};
    grid.outline = {{width / 2, -height}, {width, -height / 2}, {width / 2, 0}, {0, -height / 2}};
}

/// A staggered map is one of hexagons whose two straight sides have no length.
void layOutHexagons(TiledGrid& grid, const Node& map) {
    const bool columns = map["staggeraxis"].text() == "x";
    const double room = columns ? grid.tileSize.x : grid.tileSize.y;
    const double length = grid.orientation == Orientation::Hexagonal ? map["hexsidelength"].integer(0, 0, 2 * room) : 0;
    const Point side = columns ? Point{length, 0} : Point{0, length};
    const Point slope{std::trunc((grid.tileSize.x - side.x) / 2), std::trunc((grid.tileSize.y - side.y) / 2)};
    const Point step = slope + side;
    const Point box = step + slope;
    grid.cells = {.origin = {0, box.y},
                  .columnStep = {columns ? step.x : box.x, 0},
                  .rowStep = {0, columns ? box.y : step.y},
                  .stagger = columns ? Point{0, step.y} : Point{step.x, 0},
                  .staggerColumns = columns,
                  .staggerEven = map["staggerindex"].text() == "even"};
    grid.outline = {{0, -slope.y},    {0, -step.y},      {slope.x, -box.y}, {step.x, -box.y},
                    {box.x, -step.y}, {box.x, -slope.y}, {step.x, 0},       {slope.x, 0}};
    grid.outline.erase(std::unique(grid.outline.begin(), grid.outline.end()), grid.outline.end());
}

}  // namespace

Affine isometricProjection(Point tileSize, int rows) {
    const double across = tileSize.x / tileSize.y / 2;
    return {{across, 0.5}, {-across, 0.5}, {std::floor(rows * tileSize.x / 2), 0}};
}

TiledGrid::TiledGrid(const Node& map)
    : orientation(orientationNamed(map["orientation"].text("orthogonal"))),
      tileSize{1.0 * map.required("tilewidth").integer(0, 1, limits::side),
               1.0 * map.required("tileheight").integer(0, 1, limits::side)} {
    if (orientation == Orientation::Isometric) {
        layOutDiamonds(*this, map);
    } else if (orientation == Orientation::Staggered || orientation == Orientation::Hexagonal) {
        layOutHexagons(*this, map);
    } else {
        layOutSquares(*this, map);
    }
}

Rect TiledGrid::boundsOf(int column, int row, int width, int height) const {
    Box box;
    // The corners and their neighbours, since a stagger moves one of each pair.
    for (const int x : {0, std::min(1, width - 1), std::max(0, width - 2), width - 1}) {
        for (const int y : {0, std::min(1, height - 1), std::max(0, height - 2), height - 1}) {
            const Affine place = Affine::moved(cells.at(column + x, row + y));
            for (const Point& corner : outline) box = box.joined(Box::around(place(corner), 0));
        }
    }
    return {std::floor(box.left), std::floor(box.top), std::floor(box.width()), std::floor(box.height())};
}

}  // namespace lightbake::maps
