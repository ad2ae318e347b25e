#include "cell_union.hpp"

#include <algorithm>
#include <clipper.hpp>
#include <cmath>
#include <lightbake/outline_points.hpp>

namespace lightbake::maps {

namespace {

constexpr double clipperScale = 1000;  // As `rounded` rounds.

void uniteCells(std::span<const Outline> cells, ClipperLib::PolyTree& tree) {
    // Clipper may leave cells that only touch side by side, so they are grown until they overlap, and then shrunk.
    constexpr double overlap = 4;
    constexpr double miterLimit = 8;  // Keeps the points of isometric cells.
    ClipperLib::ClipperOffset offset(miterLimit);
    for (const Outline& cell : cells) {
        ClipperLib::Path path;
        const auto add = [&](Point point) {
            path.emplace_back(std::llround(point.x * clipperScale), std::llround(point.y * clipperScale));
        };
        if (const auto* rect = std::get_if<Rect>(&cell)) std::ranges::for_each(cornersOf(*rect), add);
        for (const Point point : pointsOf(cell)) add(point);
        if (!ClipperLib::Orientation(path)) ClipperLib::ReversePath(path);
        offset.AddPath(path, ClipperLib::jtMiter, ClipperLib::etClosedPolygon);
    }
    ClipperLib::Paths rings;
    offset.Execute(rings, overlap);
    offset.Clear();
    offset.AddPaths(rings, ClipperLib::jtMiter, ClipperLib::etClosedPolygon);
    offset.Execute(tree, -overlap);
}

Polygon joinedBySlits(const ClipperLib::Paths& rings) {
    Polygon joined;
    const auto add = [&](ClipperLib::IntPoint point) {
        joined.points.push_back(
            {static_cast<double>(point.X) / clipperScale, static_cast<double>(point.Y) / clipperScale});
    };
    for (const ClipperLib::Path& ring : rings) {
        for (const ClipperLib::IntPoint point : ring) add(point);
        add(ring.front());
    }
    for (std::size_t index = rings.size() - 1; index-- > 0;) add(rings[index].front());
    joined.points.pop_back();  // It is the first again.
    return joined;
}

}  // namespace

Outline unionOfCells(std::span<const Outline> cells) {
    if (cells.size() == 1) return cells.front();
    ClipperLib::PolyTree tree;
    uniteCells(cells, tree);
    ClipperLib::Paths rings;
    ClipperLib::PolyTreeToPaths(tree, rings);
    return rings.empty() ? cells.front() : joinedBySlits(rings);
}

std::vector<Outline> islandsOfCells(std::span<const Outline> cells) {
    ClipperLib::PolyTree tree;
    uniteCells(cells, tree);
    std::vector<Outline> islands;
    for (const ClipperLib::PolyNode* node = tree.GetFirst(); node; node = node->GetNext()) {
        if (node->IsHole()) continue;
        ClipperLib::Paths rings{node->Contour};
        for (const ClipperLib::PolyNode* hole : node->Childs) rings.push_back(hole->Contour);
        islands.emplace_back(joinedBySlits(rings));
    }
    return islands;
}

}  // namespace lightbake::maps
