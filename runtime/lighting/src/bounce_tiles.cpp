// Squares, and the sampling of their tiles.
#include <hwy/cache_control.h>

#include <cassert>
#include <cmath>
#include <lightbake/lighting/tiled_bounce.hpp>

#include "row_kernels.hpp"

namespace lightbake::lighting {
namespace {

/// Along either axis: the block under the centre of a cell of `region`.
int blockOfCell(const Region& region, int cell, int pixelSize) {
    return Region::at({region.centerOf(cell), 0}, pixelSize).x;
}

int squareOfCell(const Region& region, int cell, int pixelSize) {
    return Square::at({(blockOfCell(region, cell, pixelSize) + 0.5) * pixelSize, 0}).column;
}

void addTile(BounceTile tile, const Region& blocks, const Region& cells, const Region& region, LightRows& rows) {
    const auto pixelSize = static_cast<int>(blocks.step);
    const bool oneToOne = region.step == blocks.step && tile.shift == 0;
    thread_local std::vector<int> scratch;
    std::vector<int>& columns = scratch;
    columns.resize(oneToOne ? 1 : cells.width);
    for (int x = 0; x < static_cast<int>(columns.size()); ++x)
        columns[x] = (blockOfCell(region, cells.x + x, pixelSize) - blocks.x) >> tile.shift;
    const auto texelsOf = [&](int y) {
        return tile.texels->at(0, (blockOfCell(region, y, pixelSize) - blocks.y) >> tile.shift);
    };
    const int lastColumn = oneToOne ? columns[0] + cells.width - 1 : columns.back();
    for (int y = cells.y; y < cells.bottom(); ++y) {
        // A tile is seldom in the cache, and the parts of its rows are too short for the processor to foresee.
        const std::uint8_t* ahead = texelsOf(std::min(y + 6, cells.bottom() - 1));
        for (int column = columns[0]; column <= lastColumn; column += 16) hwy::Prefetch(ahead + 4 * column);
        const std::uint8_t* texels = texelsOf(y);
        addTexels(oneToOne ? texels + 4 * columns[0] : texels, oneToOne ? nullptr : columns.data(), cells.width,
                  cells.x - region.x, y - region.y, rows);
    }
}

}  // namespace

Square Square::at(Point point) {
    const Region cell = Region::at(point, side);
    return {cell.y, cell.x};
}

Region Square::under(const Box& box) {
    return Region::within(box.empty() ? box : box.grown(side / 2.0), side);
}

Region Square::blocks(int pixelSize) const {
    const auto firstOf = [pixelSize](int index) {
        return static_cast<int>(std::ceil(1.0 * index * side / pixelSize - 0.5));
    };
    const int left = firstOf(column);
    const int top = firstOf(row);
    return {left, top, firstOf(column + 1) - left, firstOf(row + 1) - top, static_cast<double>(pixelSize)};
}

Region squaresReadBy(const Region& region, int pixelSize) {
    if (region.empty()) return {};
    const int left = squareOfCell(region, region.x, pixelSize);
    const int top = squareOfCell(region, region.y, pixelSize);
    return {left, top, squareOfCell(region, region.right() - 1, pixelSize) + 1 - left,
            squareOfCell(region, region.bottom() - 1, pixelSize) + 1 - top, Square::side};
}

void addTiles(const std::function<BounceTile(Square)>& tileOf, int pixelSize, const Region& region, LightRows& rows) {
    assert(region.empty() || (rows.width() >= region.width && rows.height() >= region.height));
    // The first cell past `cell` that reads another square.
    const auto endOfRun = [&](int cell, int last) {
        const int square = squareOfCell(region, cell, pixelSize);
        while (last - cell > 1) {
            const int middle = cell + (last - cell) / 2;
            (squareOfCell(region, middle, pixelSize) == square ? cell : last) = middle;
        }
        return last;
    };
    for (Region cells = region; cells.y < region.bottom(); cells.y += cells.height) {
        cells.height = endOfRun(cells.y, region.bottom()) - cells.y;
        for (cells.x = region.x; cells.x < region.right(); cells.x += cells.width) {
            cells.width = endOfRun(cells.x, region.right()) - cells.x;
            const Square square{squareOfCell(region, cells.y, pixelSize), squareOfCell(region, cells.x, pixelSize)};
            if (const BounceTile tile = tileOf(square); tile.texels)
                addTile(tile, square.blocks(pixelSize), cells, region, rows);
        }
    }
}

void addTexel(Rgba8 texel, int x, int y, LightRows& rows) {
    addTexels(texel.data(), nullptr, 1, x, y, rows);
}

}  // namespace lightbake::lighting
