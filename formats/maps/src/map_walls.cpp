#include "map_walls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "map_node.hpp"

namespace lightbake::maps {
namespace {

std::vector<Point> placedPoints(std::vector<Point> points, const Affine& toWorld) {
    for (Point& point : points) point = rounded(toWorld(point));
    return points;
}

Outline boxOutline(double width, double height, const Affine& toWorld) {
    if (width == 0 || height == 0) return Line{placedPoints({{0, 0}, {width, height}}, toWorld)};
    std::vector<Point> corners = placedPoints({{0, 0}, {width, 0}, {width, height}, {0, height}}, toWorld);
    const bool upright =
        (toWorld.xAxis.y == 0 && toWorld.yAxis.x == 0) || (toWorld.xAxis.x == 0 && toWorld.yAxis.y == 0);
    if (!upright) return Polygon{std::move(corners)};
    const Point a = corners[0];
    const Point b = corners[2];
    return Rect{std::min(a.x, b.x), std::min(a.y, b.y), rounded(std::abs(b.x - a.x)), rounded(std::abs(b.y - a.y))};
}

/// An ellipse, or a capsule: a box with corners of radii `round`.
Outline roundedOutline(double width, double height, Point round, const Affine& toWorld) {
    const Affine linear = toWorld.linear();
    const Point u = linear({width / 2, 0});
    const Point v = linear({0, height / 2});
    const double radius = std::hypot(u.x, u.y);
    if (rounded(radius - std::hypot(v.x, v.y)) == 0 && rounded(u.x * v.x + u.y * v.y) == 0 &&
        round == Point{width / 2, height / 2}) {
        return Circle{rounded(toWorld({width / 2, height / 2})), rounded(radius)};
    }
    // Enough steps that a chord deviates about a quarter of a pixel from the curve.
    const int steps = std::clamp(static_cast<int>(1.2 * std::sqrt(std::max(round.x, round.y))), 3, 64);
    std::vector<Point> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Point center{quarter == 0 || quarter == 3 ? width - round.x : round.x,
                           quarter < 2 ? height - round.y : round.y};
        for (int step = 0; step <= steps; ++step) {
            const Point out = Affine::turned(90.0 * quarter + 90.0 * step / steps).xAxis;
            const Point point = rounded(toWorld({center.x + out.x * round.x, center.y + out.y * round.y}));
            if (points.empty() || (point != points.back() && point != points.front())) points.push_back(point);
        }
    }
    if (points.size() < 3) return boxOutline(width, height, toWorld);
    return Polygon{std::move(points)};
}

/// Whether the kind blocks all of its cell, so that it can be merged with its neighbours.
bool fillsCell(const MapObject& kind, const Outline& cell) {
    if (!kind.collision) return true;
    return kind.collision->size() == 1 &&
           outlineOf(kind.collision->front(), kind.collision->front().toWorld.then(kind.shapesToWorld)) == cell;
}

/// Finds the runs of whole cells in each row, and grows a rectangle downward while the same run repeats.
void findRectangles(const CellBlock& block, const std::vector<std::uint32_t>& whole, std::vector<CellRect>& rects) {
    std::vector<std::size_t> above;
    std::vector<std::size_t> here;
    for (int y = 0; y < block.height; ++y) {
        const std::uint32_t* cells = block.cells.data() + static_cast<std::size_t>(y) * block.width;
        std::size_t next = 0;
        for (int x = 0; x < block.width; ++x) {
            const std::uint32_t group = whole[cells[x]];
            if (group == 0) continue;
            const int left = block.column + x;
            while (x + 1 < block.width && whole[cells[x + 1]] == group) ++x;
            const CellRect run{left, block.row + y, block.column + x + 1, block.row + y + 1, group};
            while (next < above.size() && rects[above[next]].left < left) ++next;
            if (next < above.size() && rects[above[next]].left == left && rects[above[next]].right == run.right &&
                rects[above[next]].group == group) {
                rects[here.emplace_back(above[next])].bottom = run.bottom;
            } else {
                here.push_back(rects.size());
                rects.push_back(run);
            }
        }
        if (rects.size() > limits::wallEdges) refuseWallEdges({});
        above.swap(here);
        here.clear();
    }
}

/// Merges side-by-side rectangles that a chunk border split, and then swaps x and y.
void joinAndTranspose(std::vector<CellRect>& rects) {
    std::ranges::sort(rects, {}, [](const CellRect& rect) { return std::tuple(rect.top, rect.bottom, rect.left); });
    std::vector<CellRect> joined;
    for (const CellRect& rect : rects) {
        const CellRect turned{rect.top, rect.left, rect.bottom, rect.right, rect.group};
        if (!joined.empty() && joined.back().left == turned.left && joined.back().right == turned.right &&
            joined.back().bottom == turned.top && joined.back().group == turned.group) {
            joined.back().bottom = turned.bottom;
        } else {
            joined.push_back(turned);
        }
    }
    rects = std::move(joined);
}

}  // namespace

void refuseWallEdges(Span where, std::string_view noun) {
    throw MapError{where, fmt::format("the map's {}s have more than 4,000,000 edges", noun), "", codes::limitExceeded};
}

std::optional<Outline> outlineOf(const MapObject& object, const Affine& toWorld) {
    if (object.form == Form::Polygon || object.form == Form::Polyline) {
        std::vector<Point> points = placedPoints(*object.points, toWorld);
        points.erase(std::unique(points.begin(), points.end()), points.end());
        if (points.size() < 2) return std::nullopt;
        if (object.form == Form::Polygon && points.size() > 2) return Polygon{std::move(points)};
        return Line{std::move(points)};
    }
    const double width = std::abs(rounded(object.width));
    const double height = std::abs(rounded(object.height));
    if (object.form == Form::Point || object.form == Form::Text || (width == 0 && height == 0)) return std::nullopt;
    const Affine box = Affine::moved({std::min(object.width, 0.0), std::min(object.height, 0.0)}).then(toWorld);
    const double radius = std::min(width, height) / 2;
    if (radius > 0 && object.form == Form::Ellipse) return roundedOutline(width, height, {width / 2, height / 2}, box);
    if (radius > 0 && object.form == Form::Capsule) return roundedOutline(width, height, {radius, radius}, box);
    return boxOutline(width, height, box);
}

Outline transformed(Outline outline, const Affine& transform) {
    if (const auto* rect = std::get_if<Rect>(&outline))
        return boxOutline(rect->width, rect->height, Affine::moved({rect->x, rect->y}).then(transform));
    if (const auto* circle = std::get_if<Circle>(&outline))
        return Circle{rounded(transform(circle->center)), circle->radius};
    if (auto* line = std::get_if<Line>(&outline)) return Line{placedPoints(std::move(line->points), transform)};
    return Polygon{placedPoints(std::move(std::get<Polygon>(outline).points), transform)};
}

std::size_t outlineCells(const CellLayer& layer, const std::vector<std::uint32_t>& groups,
                         const std::function<void(Outline, std::uint32_t)>& add) {
    const CellGrid& grid = layer.grid;
    const Affine cellToPlace{grid.columnStep, grid.rowStep, layer.outline.front()};
    std::vector<std::uint32_t> whole(layer.kinds.size() + 1);
    for (std::size_t i = 0; i < layer.kinds.size(); ++i) {
        if (groups[i] != 0 && grid.stagger == Point{} && fillsCell(layer.kinds[i], boxOutline(1, 1, cellToPlace)))
            whole[i + 1] = groups[i];
    }

    std::size_t count = 0;
    std::uint64_t corners = 0;
    std::vector<CellRect> rects;
    for (const CellBlock& block : layer.blocks) findRectangles(block, whole, rects);
    forEachCell(layer, [&](std::uint32_t cell, int column, int row) {
        const std::uint32_t group = groups[cell - 1];
        if (group == 0) return;
        ++count;
        if (whole[cell] != 0) return;
        const MapObject& kind = layer.kinds[cell - 1];
        const Affine place = Affine::moved(grid.at(column, row));
        if (!kind.collision) return add(Polygon{placedPoints(layer.outline, place)}, group);
        for (const MapObject& shape : *kind.collision) {
            // Shapes that shrink to nothing add no edges, but still take time.
            corners += shape.points ? shape.points->size() : 1;
            if (corners > 2 * limits::wallEdges) refuseWallEdges({});
            if (auto outline = outlineOf(shape, shape.toWorld.then(kind.shapesToWorld).then(place))) {
                add(std::move(*outline), group);
            }
        }
    });
    if (layer.blocks.size() > 1) {
        joinAndTranspose(rects);
        joinAndTranspose(rects);
    }
    for (const CellRect& rect : rects) {
        const Affine toWorld = cellToPlace.then(Affine::moved(grid.at(rect.left, rect.top)));
        add(boxOutline(rect.right - rect.left, rect.bottom - rect.top, toWorld), rect.group);
    }
    return count;
}

}  // namespace lightbake::maps
