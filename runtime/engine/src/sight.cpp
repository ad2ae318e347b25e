#include <algorithm>
#include <cmath>
#include <lightbake/engine/sight.hpp>
#include <lightbake/geometry/lattice.hpp>
#include <lightbake/geometry/sight.hpp>
#include <lightbake/limits.hpp>
#include <numbers>

namespace lightbake::engine {
namespace {

using geometry::Edge;

constexpr double fullTurn = 2 * std::numbers::pi;

constexpr double touching = 1.0 / 64;

/// A target this near a wall is on it, so that a point that went through floats is still seen.
double toleranceAt(Point point) {
    return std::max(touching, std::max(std::abs(point.x), std::abs(point.y)) * 0x1p-22);
}

/// `findVisibleSegments` starts its sweep this many degrees from +x.
constexpr double sweepStart = -45;

/// Nothing if it is too deep in a wall to find a way out.
std::optional<Point> openEye(const geometry::Walls& walls, Point eye, double reach, Point facing = {}) {
    const Point open = walls.nearestOpenPoint(eye, reach, facing);
    if (open == eye && walls.isSolid(eye)) return std::nullopt;
    return geometry::snapped(open);
}

/// In pieces, since a search looks at all that lies in the box round its ray.
std::optional<Point> firstWallAlong(const geometry::Walls& walls, Point from, Point direction, double distance) {
    constexpr double stride = 256;
    for (int piece = 0; piece * stride < distance; ++piece) {
        const Point start = from + direction * (piece * stride);
        const double reach = std::min(stride + 1, distance - piece * stride);  // They overlap, so no wall is in a seam.
        const double clear = walls.rayLength(start, direction, reach);
        if (clear < reach) return start + direction * clear;
    }
    return std::nullopt;
}

Point normalOf(const Edge& edge, Point ray) {
    const Point along = edge.to - edge.from;
    const Point front = Point{along.y, -along.x} * (1 / length(along));
    return edge.kind == Edge::Kind::Thin && dot(front, ray) > 0 ? front * -1 : front;
}

double angleBetween(Point from, Point to) {
    return std::atan2(cross(from, to), dot(from, to));
}

/// Builds an outline clockwise from the walls in view, and follows the circle of the range between them. Points are
/// offsets from the eye, and angles are radians from the start of the sweep.
class FanBuilder {
public:
    FanBuilder(const FieldOfView& view, std::vector<Point>& fan) : m_range(view.range), m_fan(fan) {
        const double turns = view.spread < 360 ? (view.direction - view.spread / 2 - sweepStart) / 360 : 0;
        m_first = m_reached = (turns - std::floor(turns)) * fullTurn;
        m_last = m_first + view.spread / 360 * fullTurn;
    }

    /// A cone may span the end of the sweep, and then takes the segments of a second lap too.
    void addWall(const geometry::VisibleSegment& segment, int lap) {
        const double turned = angleBetween({1, -1}, segment.first);
        const double start = (turned < 0 ? turned + fullTurn : turned) + lap * fullTurn;
        const double end = start + angleBetween(segment.first, segment.last);
        if (std::min(end, m_last) <= std::max(start, m_first)) return;

        // Clip it to the circle, and then to the cone, as shares of its length.
        const Point along = segment.last - segment.first;
        const double middle = -dot(segment.first, along) / dot(along, along);
        const Point nearest = segment.first + along * middle;
        const double half = std::sqrt((m_range * m_range - dot(nearest, nearest)) / dot(along, along));
        if (!(half > 0)) return;
        const auto shareAt = [&](double angle) {
            return cross(segment.first, rayAt(angle)) / cross(rayAt(angle), along);
        };
        const double from = std::max(middle - half, start < m_first ? shareAt(m_first) : 0);
        const double to = std::min(middle + half, end > m_last ? shareAt(m_last) : 1);
        if (!(from < to)) return;

        addArcTo(start + angleBetween(segment.first, segment.first + along * from));
        add(segment.first + along * from);
        add(segment.first + along * to);
        m_reached = start + angleBetween(segment.first, segment.first + along * to);
    }

    void finish() { addArcTo(m_last); }

private:
    static Point rayAt(double angle) { return headingOf(angle / fullTurn * 360 + sweepStart); }

    void add(Point point) {
        if (m_fan.size() == 1 || length(point - m_fan.back()) > 1e-6) m_fan.push_back(point);
    }

    void addArcTo(double angle) {
        constexpr double rounding = 1e-9;  // Between two edges that share a corner.
        constexpr double maxSag = 0.1;
        const double arc = angle - m_reached;
        if (arc < rounding) return;
        const int steps = static_cast<int>(std::ceil(arc / std::min(std::sqrt(8 * maxSag / m_range), fullTurn / 32)));
        for (int step = 0; step <= steps; ++step) add(rayAt(m_reached + arc * step / steps) * m_range);
    }

    double m_range;
    double m_first;
    double m_last;
    double m_reached;
    std::vector<Point>& m_fan;
};

}  // namespace

std::optional<WallHit> castRay(const geometry::Walls& walls, Point from, Point to) {
    const std::optional<Point> eye = openEye(walls, from, limits::reach);
    const double distance = length(to - eye.value_or(from));
    const Point direction = distance > 0 ? (to - eye.value_or(from)) * (1 / distance) : Point{1, 0};
    if (!eye) return WallHit{from, direction * -1};
    const std::optional<Point> point = firstWallAlong(walls, *eye, direction, distance - toleranceAt(to));
    if (!point) return std::nullopt;

    thread_local std::vector<Edge> edges;
    edges.clear();
    walls.edgesIn(Box::around(*point, 1e-4), edges);
    WallHit hit{*point, direction * -1};
    double mostOpposed = 0;
    for (const Edge& edge : edges) {
        // Of two edges at a corner, the one that faces the ray more.
        const Point normal = normalOf(edge, direction);
        if (edge.kind == Edge::Kind::Buried || dot(normal, direction) >= mostOpposed) continue;
        if (distanceTo(edge, to) <= toleranceAt(to)) return std::nullopt;
        mostOpposed = dot(normal, direction);
        hit.normal = normal;
    }
    return hit;
}

void findVisibleArea(const geometry::Walls& walls, const FieldOfView& view, std::vector<Point>& fan) {
    fan.clear();
    const auto eye = openEye(walls, view.eye, view.range, view.spread < 360 ? headingOf(view.direction) : Point{});
    if (!eye || view.range < touching || view.spread <= 0) return;

    thread_local std::vector<Edge> edges;
    thread_local std::vector<geometry::VisibleSegment> segments;
    edges.clear();
    walls.edgesIn(Box::around(*eye, view.range), edges);
    geometry::findVisibleSegments(edges, *eye, segments);

    fan.emplace_back();
    FanBuilder builder(view, fan);
    for (int lap = 0; lap < (view.spread < 360 ? 2 : 1); ++lap) {
        for (const geometry::VisibleSegment& segment : segments) builder.addWall(segment, lap);
    }
    builder.finish();
    if (view.spread >= 360) {
        if (length(fan.back() - fan[1]) < 1e-6) fan.pop_back();
        fan.push_back(fan[1]);
    }
    for (Point& point : fan) point = point + *eye;
}

}  // namespace lightbake::engine
