#pragma once

#include <cstdint>
#include <lightbake/box.hpp>
#include <lightbake/geometry/extrusion.hpp>
#include <lightbake/wall.hpp>
#include <numbers>
#include <vector>

namespace lightbake::geometry {

/// A piece of the walls' outline. It faces the points `p` with `cross(to - from, p - from) < 0`.
struct Edge {
    enum class Kind : std::uint8_t {
        Solid,   ///< Open space in front, solid behind.
        Thin,    ///< A line, which blocks from both sides.
        Buried,  ///< Closes a solid at the border of its square. Never borders open space.
    };

    Point from;
    Point to;
    Kind kind = Kind::Solid;

    bool operator==(const Edge&) const = default;
    [[nodiscard]] Box box() const { return Box::between(from, to); }
};

inline double distanceTo(const Edge& edge, Point point) {
    return length(nearestOnSegment(point, edge.from, edge.to) - point);
}

/// Touching counts, so that no ray slips between two edges that share a corner. A collinear overlap does not.
inline bool crosses(const Edge& edge, Point from, Point to) {
    const Point along = edge.to - edge.from;
    const Point way = to - from;
    return cross(along, from - edge.from) * cross(along, to - edge.from) <= 0 &&
           cross(way, edge.from - from) * cross(way, edge.to - from) <= 0 && cross(along, way) != 0;
}

/// How much of something a shape or a light covers.
enum class Cover { None, Part, Whole };

/// Appends a clockwise ring that deviates at most 0.05 px from the circle, up to a radius of 10,000.
inline void appendRing(const Circle& circle, std::vector<Point>& points) {
    if (!(circle.radius > 0)) return;
    // A multiple of four puts corners where a circle touches an upright wall or its neighbour in a row.
    const double needed = std::numbers::pi * std::sqrt(circle.radius / (2 * 0.05));
    const int corners = 4 * static_cast<int>(std::clamp(std::ceil(needed / 4), 2.0, 256.0));
    for (int i = 0; i < corners; ++i) points.push_back(circle.center + headingOf(360.0 * i / corners) * circle.radius);
}

/// What blocks light: a solid ring of points in either winding, or a thin open chain.
struct Obstacle {
    std::vector<Point> points;
    bool solid = true;
    Extrusion extrusion;

    /// In input order, so they may face either way.
    template <typename Visit>
    void forEachEdge(const Visit& visit) const {
        for (std::size_t i = solid ? 0 : 1; i < points.size(); ++i) {
            visit(
                Edge{points[(i > 0 ? i : points.size()) - 1], points[i], solid ? Edge::Kind::Solid : Edge::Kind::Thin});
        }
    }
};

}  // namespace lightbake::geometry
