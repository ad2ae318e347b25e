#include "cell_union.hpp"

#include <clipper.hpp>
#include <cmath>

namespace lightbake::maps {

Outline unionOfCells(std::span<const Outline> cells) {
    if (cells.size() == 1) return cells.front();
    constexpr double scale = 1000;  // As `rounded` rounds.
    ClipperLib::Clipper clipper;
    for (const Outline& cell : cells) {
        ClipperLib::Path path;
        const auto add = [&](Point point) {
            path.emplace_back(std::llround(point.x * scale), std::llround(point.y * scale));
        };
        if (const auto* rect = std::get_if<Rect>(&cell)) {
            for (const Point corner : {Point{0, 0}, {rect->width, 0}, {rect->width, rect->height}, {0, rect->height}})
                add(Point{rect->x, rect->y} + corner);
        }
        for (const Point point : pointsOf(cell)) add(point);
        if (!ClipperLib::Orientation(path)) ClipperLib::ReversePath(path);
        clipper.AddPath(path, ClipperLib::ptSubject, true);
    }
    ClipperLib::Paths rings;
    clipper.Execute(ClipperLib::ctUnion, rings, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
    if (rings.empty()) return cells.front();

    Polygon joined;
    const auto add = [&](ClipperLib::IntPoint point) {
        joined.points.push_back({static_cast<double>(point.X) / scale, static_cast<double>(point.Y) / scale});
    };
    for (const ClipperLib::Path& ring : rings) {
        for (const ClipperLib::IntPoint point : ring) add(point);
        add(ring.front());
    }
    for (std::size_t index = rings.size() - 1; index-- > 0;) add(rings[index].front());
    joined.points.pop_back();  // It is the first again.
    return joined;
}

}  // namespace lightbake::maps
