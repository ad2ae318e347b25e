#include "wall_marks.hpp"

#include <cmath>
#include <lightbake/vectors.hpp>

#include "union_outline.hpp"

namespace lightbake::overlay {

void WallMarks::add(geometry::Obstacle shape, Kind kind, Color color) {
    Shapes& shapes = m_kinds[std::move(kind)];
    shapes.color = color;
    // A union would drop a solid that has no area.
    if (shape.solid && std::abs(signedAreaOf(shape.points)) > 0.01) {
        shapes.solids.push_back(std::move(shape));
        return;
    }
    if (shape.solid) shape.points.push_back(shape.points.front());
    shapes.lines.push_back(std::move(shape.points));
}

void WallMarks::drawOn(Drawing& drawing, const Viewport& viewport) const {
    const auto inPicture = [&viewport](std::vector<Point> points) {
        for (Point& point : points) point = viewport.toPicture(point);
        return points;
    };
    const Box picture = drawing.bounds().grown(4 * m_unit);
    const Box sight =
        Box::between(viewport.toWorld({picture.left, picture.top}), viewport.toWorld({picture.right, picture.bottom}));
    std::vector<std::pair<std::vector<Point>, Pen>> strokes;
    for (const auto& [kind, shapes] : m_kinds) {
        const double dash = kind.enabled ? 0 : 4 * m_unit;
        if (kind.enabled) {
            std::vector<std::vector<Point>> rings;
            rings.reserve(shapes.solids.size());
            for (const geometry::Obstacle& solid : shapes.solids) rings.push_back(inPicture(solid.points));
            drawing.fillUnion(std::move(rings), faded(shapes.color, 0.2));
        }
        for (std::vector<Point>& border : outlineOfUnion(shapes.solids, sight))
            strokes.emplace_back(inPicture(std::move(border)), Pen{shapes.color, 1.5 * m_unit, dash});
        for (const std::vector<Point>& line : shapes.lines)
            strokes.emplace_back(inPicture(line), Pen{shapes.color, 2 * m_unit, dash});
    }
    // Every casing first, so that none cuts into its neighbour's line.
    const double casing = 1.1 * m_unit;
    for (const auto& [center, color] : m_specks) drawing.dot(center, m_unit + casing, palette::ground);
    for (const auto& [points, pen] : strokes)
        drawing.stroke(points, {palette::ground, pen.width + 2 * casing, pen.dash});
    for (const auto& [center, color] : m_specks) drawing.dot(center, m_unit, color);
    for (auto& [points, pen] : strokes) drawing.stroke(std::move(points), pen);
}

}  // namespace lightbake::overlay
