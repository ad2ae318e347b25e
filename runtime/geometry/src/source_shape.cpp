#include <lightbake/geometry/source_shape.hpp>
#include <lightbake/outline_points.hpp>
#include <optional>

#include "convex_cuts.hpp"
#include "culling.hpp"
#include "prism.hpp"

namespace lightbake::geometry {
namespace {

/// Keeps an emitter off the walls that it was cut along.
constexpr double emitterMargin = 1.0 / 64;

/// For its shadows, a line is twice this thick.
constexpr double lineHalfWidth = 1.0 / 8;

/// Of one piece of a source. Where walls are still inside after that, what its middle sees stands for it.
constexpr std::size_t maxCutsByWalls = 12;

/// The polygon that casts a piece's shadows.
ConvexPolygon bodyOf(std::span<const Point> corners, double rounding) {
    if (corners.size() > 2) return {corners.begin(), corners.end()};
    ConvexPolygon body;
    if (corners.size() == 1) {
        constexpr int ringCorners = 16;
        for (int i = 0; i < ringCorners; ++i)
            body.push_back(corners[0] + headingOf(360.0 * i / ringCorners) * std::max(rounding, lineHalfWidth));
        return body;
    }
    const Point along = (corners[1] - corners[0]) * (1 / length(corners[1] - corners[0]));
    const Point aside = Point{-along.y, along.x} * lineHalfWidth;
    const Point from = corners[0] - along * emitterMargin;
    const Point to = corners[1] + along * emitterMargin;
    return {from - aside, to - aside, to + aside, from + aside};
}

/// No wall is in it, nor the edge of one that is low, raised or glass.
bool isClearOfWalls(const ConvexPolygon& polygon, const Walls& walls) {
    const Box box = Box::holding(polygon);
    std::vector<Edge> edges;
    walls.edgesIn(box, edges);
    std::vector<const Prism*> prisms;
    if (!walls.isFlat()) walls.findPrisms(box, prisms);
    for (const Prism* prism : prisms) prism->edges.find(box, edges);
    const auto isInside = [&](const Edge& edge) {
        return edge.kind != Edge::Kind::Buried && runsThrough(edge, polygon, emitterMargin / 2);
    };
    return std::ranges::none_of(edges, isInside) && !walls.isSolid(meanOf(polygon));
}

/// The convex hull of a stretch of a line, if that can cast for it. A line fills the same directions as its hull, so
/// no light gets past a wall by this.
std::optional<ConvexPolygon> hullOfGentleBend(std::span<const Point> line, double side, const Walls& walls) {
    constexpr double maxBulge = 24;  // A body would fit in a deeper crook, where it must cast a shadow.
    constexpr double lossPerSide = 1.0 / 256;
    const Point chord = line.back() - line.front();
    const double span = length(chord);
    if (span > side || span < 1) return std::nullopt;
    double bulge = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        if (dot(chord, line[i] - line[i - 1]) < 0) return std::nullopt;
        bulge = std::max(bulge, std::abs(cross(chord, line[i] - line.front())) / span);
    }
    if (bulge >= std::min(span / 4, maxBulge)) return std::nullopt;

    // An inset would eat far into the tips of a slim hull, so that one includes the chord's own body.
    ConvexPolygon hull =
        bulge < span / 32 + lineHalfWidth ? bodyOf(std::array{line.front(), line.back()}, 0) : ConvexPolygon();
    if (bulge > lineHalfWidth) {
        hull.insert(hull.end(), line.begin(), line.end());
        hull = convexHullOf(std::move(hull));
    }
    if (!isClearOfWalls(hull, walls)) return std::nullopt;
    return simplified(hull, lossPerSide);
}

/// Appends the bodies of a line, halving it until each stretch is straight or a gentle bend.
void addBodiesOfLine(std::span<const Point> line, double side, const Walls& walls, std::vector<ConvexPolygon>& bodies) {
    if (line.size() == 2) return bodies.push_back(bodyOf(line, 0));
    if (std::optional<ConvexPolygon> hull = hullOfGentleBend(line, side, walls))
        return bodies.push_back(std::move(*hull));
    const std::size_t middle = line.size() / 2;
    addBodiesOfLine(line.first(middle + 1), side, walls, bodies);
    addBodiesOfLine(line.subspan(middle), side, walls, bodies);
}

bool liesNear(const ConvexPolygon& polygon, std::span<const ConvexPolygon> others, double distance) {
    return std::ranges::all_of(polygon, [&](Point corner) {
        return std::ranges::any_of(
            others, [&](const ConvexPolygon& other) { return length(offsetFromPolygon(other, corner)) < distance; });
    });
}

}  // namespace

Point offsetFromPolygon(std::span<const Point> corners, Point point) {
    Point nearest = point - corners.back();
    bool isInside = corners.size() > 2;
    Point from = corners.back();
    for (const Point to : corners) {
        const Point offset = point - nearestOnSegment(point, from, to);
        if (dot(offset, offset) < dot(nearest, nearest)) nearest = offset;
        isInside = isInside && cross(to - from, point - from) >= 0;
        from = to;
    }
    return isInside ? Point{} : nearest;
}

SourceShape::SourceShape(const Outline& outline) {
    if (const auto* circle = std::get_if<Circle>(&outline)) {
        m_rounding = circle->radius;
        add({circle->center});
        return;
    }
    std::vector<Point> points(pointsOf(outline).begin(), pointsOf(outline).end());
    if (const auto* rect = std::get_if<Rect>(&outline)) std::ranges::copy(cornersOf(*rect), std::back_inserter(points));
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (!std::holds_alternative<Line>(outline)) {
        if (points.size() > 1 && points.front() == points.back()) points.pop_back();
        if (signedAreaOf(points) < 0) std::ranges::reverse(points);
        // Every cell looks at each side of a piece in reach, so one of many sides is cut up too.
        constexpr std::size_t maxSides = 64;
        if (points.size() <= maxSides && isConvex(points)) {
            if (!inset(points, 2 * emitterMargin).empty()) add(points);
        } else if (const Box box = Box::holding(points); box.width() > 0 && box.height() > 0) {
            Walls solid;
            solid.add({points});
            const auto corners = cornersOf({box.left, box.top, box.width(), box.height()});
            cutAlongWalls({corners.begin(), corners.end()}, solid, 16 * points.size(),
                          [this](ConvexPolygon piece, bool isSolid) {
                              if (isSolid) add(std::move(piece));
                          });
        }
        if (!m_pieces.empty()) return;
    }
    // A solid with no area is the line that it runs along.
    if (points.size() == 1) add(points);
    for (std::size_t i = 1; i < points.size(); ++i) add({points[i - 1], points[i]});
}

const SourceShape& SourceShape::of(const SharedOutline& outline) {
    return *static_cast<const SourceShape*>(outline.derived(
        [](const Outline& given) -> std::shared_ptr<const void> { return std::make_shared<SourceShape>(given); }));
}

void SourceShape::add(ConvexPolygon corners) {
    const Box bounds = Box::holding(corners).grown(m_rounding);
    m_index.set(static_cast<std::uint32_t>(m_pieces.size()), bounds);
    m_bounds = m_bounds.joined(bounds);
    for (const Point corner : corners) m_extent = std::max(m_extent, length(corner) + m_rounding);
    FloatPolygon inFloats(corners);
    m_pieces.push_back({std::move(corners), bounds, std::move(inFloats)});
}

Point SourceShape::offsetTo(Point point, double reach) const {
    thread_local std::vector<std::uint32_t> near;
    find(Box::around(point, reach), near);
    Point nearest{reach, 0};
    for (const std::uint32_t index : near) {
        Point offset = offsetFromPolygon(m_pieces[index].corners, point);
        offset = length(offset) > m_rounding ? offset * (1 - m_rounding / length(offset)) : Point{};
        if (length(offset) < length(nearest)) nearest = offset;
    }
    return nearest;
}

double SourceShape::sideFor(double size) const {
    constexpr double minSide = 32;
    constexpr double maxAcross = 128;
    return std::max({size, minSide, std::max(m_bounds.width(), m_bounds.height()) / maxAcross});
}

double SourceShape::emitterCount(double size) const {
    const double side = sideFor(size);
    double count = 0;
    for (const Piece& piece : m_pieces) {
        const Point strips{piece.bounds.width() / side, piece.bounds.height() / side};
        count += piece.corners.size() == 2 ? std::ceil(length(strips))
                                           : std::ceil(strips.x + 1e-9) * std::ceil(strips.y + 1e-9);
    }
    return count;
}

SourceShape::Emitters SourceShape::emitters(Point center, Point heading, double size, const Walls& walls) const {
    const auto placed = [&](Point point) {
        return center + heading * point.x + Point{-heading.y, heading.x} * point.y;
    };
    std::vector<ConvexPolygon> bodies;
    const bool isLine = !m_pieces.empty() && m_pieces.front().corners.size() == 2;
    if (isLine) {
        std::vector<Point> line{placed(m_pieces.front().corners.front())};
        for (const Piece& piece : m_pieces) line.push_back(placed(piece.corners.back()));
        addBodiesOfLine(line, sideFor(size), walls, bodies);
    } else {
        for (const Piece& piece : m_pieces) {
            for (Point& corner : bodies.emplace_back(bodyOf(piece.corners, m_rounding))) corner = placed(corner);
        }
    }

    Emitters open;
    std::vector<ConvexPolygon> solids;
    for (const ConvexPolygon& body : bodies) {
        cutToSize(body, sideFor(size) + 2 * emitterMargin, [&](const ConvexPolygon& part) {
            const std::size_t before = open.polygons.size();
            solids.clear();
            cutAlongWalls(part, walls, maxCutsByWalls, [&](const ConvexPolygon& fragment, bool isSolid) {
                ConvexPolygon kept = isSolid ? ConvexPolygon() : inset(fragment, emitterMargin);
                open.areWhole = open.areWhole && !kept.empty();
                if (!kept.empty()) open.polygons.push_back(std::move(kept));
                if (isSolid) solids.push_back(fragment);
            });
            if (open.polygons.size() == before) return (isLine ? open.polygons : open.buried).push_back(part);
            for (const ConvexPolygon& solid : solids) {
                if (!liesNear(solid, std::span(open.polygons).subspan(before), size / 32)) open.buried.push_back(solid);
            }
        });
    }
    if (open.polygons.empty()) open.polygons.swap(open.buried);
    return open;
}

}  // namespace lightbake::geometry
