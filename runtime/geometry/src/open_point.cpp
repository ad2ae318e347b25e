#include <array>
#include <lightbake/geometry/lattice.hpp>
#include <lightbake/geometry/walls.hpp>
#include <optional>
#include <tuple>

#include "prism.hpp"

namespace lightbake::geometry {
namespace {

// An open point is this far from every edge, so that it is still on the same side after it is snapped.
constexpr double clearance = 2 / latticePerPixel;

using Directions = std::array<Point, 8>;
constexpr Directions solidExitDirections{{{0, 1}, {1, 0}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
// Both sides of a line are open, so at its corner the direction picks the room. Downward ones must come first.
constexpr Directions lineExitDirections{{{0, 1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}, {0, -1}, {1, -1}, {-1, -1}}};

bool isOpen(const Walls& walls, Point point) {
    thread_local std::vector<Edge> close;
    close.clear();
    walls.edgesIn(Box::around(point, clearance), close);
    for (const Edge& edge : close) {
        if (distanceTo(edge, point) < clearance) return false;
    }
    return !walls.isSolid(point);
}

/// Steps off a point of an edge. Sliding along the edge first gets out of sharp corners. A `side` other than 0,0
/// keeps the step to that side of a line.
std::optional<Point> stepOff(const Walls& walls, Point point, const Edge& edge, Point side = {}) {
    const Point along = edge.to - edge.from;
    const Point inwards = (edge.from + along * 0.5 - point) * (1 / length(along));
    for (const double slide : {0.0, 0.25, 2.0}) {
        for (const Point way : edge.kind == Edge::Kind::Thin ? lineExitDirections : solidExitDirections) {
            const Point open = snapped(point + inwards * slide + way * (4 * clearance));
            const bool inFront = edge.kind == Edge::Kind::Thin ? dot(side, way) >= 0 : cross(along, way) <= 0;
            if (inFront && isOpen(walls, open)) return open;
        }
    }
    return std::nullopt;
}

int priorityOf(Point way) {
    if (way.y > 0 && way.y >= std::abs(way.x)) return 0;
    if (way.x > 0 && way.x >= -way.y) return 1;
    return way.x < 0 && way.x <= way.y ? 2 : 3;
}

/// The point of an edge that is nearest to a light.
struct Candidate {
    double distance;
    Point direction;
    Point point;
    Edge edge;
};

void findCandidates(const Walls& walls, Point point, double radius, std::vector<Candidate>& candidates) {
    thread_local std::vector<Edge> edges;
    edges.clear();
    candidates.clear();
    walls.edgesIn(Box::around(point, radius), edges);
    for (const Edge& edge : edges) {
        const Point nearest = nearestOnSegment(point, edge.from, edge.to);
        const double distance = snapped(length(nearest - point));
        if (edge.kind == Edge::Kind::Buried || distance > radius) continue;
        // For a point on the edge, the exit direction is the edge's normal.
        const Point way = distance > 0 ? nearest - point : Point{edge.to.y - edge.from.y, edge.from.x - edge.to.x};
        candidates.push_back({distance, way, nearest, edge});
    }
    std::ranges::sort(candidates, {}, [](const Candidate& candidate) {
        // Of two edges that meet at the point, the lower one leads down.
        const Point middle = candidate.edge.from + candidate.edge.to;
        return std::tuple(candidate.distance, priorityOf(candidate.direction), -candidate.point.y, -candidate.point.x,
                          -middle.y, -middle.x);
    });
}

void addExits(const Walls& walls, const Candidate& candidate, std::vector<Exit>& exits) {
    const auto open = stepOff(walls, candidate.point, candidate.edge);
    if (!open) return;
    const Point direction = candidate.direction * (1 / length(candidate.direction));
    if (candidate.edge.kind != Edge::Kind::Thin || candidate.distance >= clearance) {
        exits.push_back({*open, direction});
        return;
    }
    const Point side = direction * (dot(direction, *open - candidate.point) < 0 ? -1 : 1);
    exits.push_back({*open, side});
    if (const auto other = stepOff(walls, candidate.point, candidate.edge, side * -1)) {
        exits.push_back({*other, side * -1});
    }
}

}  // namespace

void Walls::nearestExits(Point point, double reach, std::vector<Exit>& exits) const {
    exits.clear();
    if (isOpen(*this, point)) return;
    thread_local std::vector<Candidate> candidates;
    for (double radius = std::min(32.0, reach);; radius = std::min(radius * 4, reach)) {
        findCandidates(*this, point, radius, candidates);
        double nearest = 0;
        for (const Candidate& candidate : candidates) {
            if (!exits.empty() && candidate.distance > nearest) break;
            nearest = candidate.distance;
            addExits(*this, candidate, exits);
        }
        if (!exits.empty() || !(radius < reach)) return;
    }
}

Point Walls::nearestOpenPoint(Point point, double reach, Point facing) const {
    thread_local std::vector<Exit> exits;
    nearestExits(point, reach, exits);
    if (exits.empty()) return point;
    const auto isOnFloor = [this](const Exit& exit) { return floor().touches(Box::around(exit.point, 0)); };
    Exit best = exits.front();
    for (const Exit& exit : exits) {
        if (isOnFloor(exit) == isOnFloor(best) ? favours(facing, exit, best) : isOnFloor(exit)) best = exit;
    }
    return best.point;
}

std::optional<Point> Walls::footOf(Point point) const {
    if (isFlat()) return std::nullopt;
    // A lamp on a tall wall steps over a low one at its foot.
    const Walls shut = seenFrom(seenFrom(m_height, Windows::Shut).isSolid(point) ? m_height : 0, Windows::Shut);
    if (!shut.isSolid(point)) return std::nullopt;
    thread_local std::vector<const Prism*> prisms;
    prisms.clear();
    findPrisms(Box::around(point, 0), prisms);
    std::pair<float, float> topAndFront;
    for (const Prism* prism : prisms) {
        if (shut.unites(prism->extrusion) && prism->edges.windingAt(point) != 0)
            topAndFront = std::max(topAndFront, {prism->extrusion.surface(), frontOf(prism->extrusion)});
    }
    const double front = topAndFront.second;
    const double drop = front > 0 ? shut.rayLength(point + Point{0, clearance}, {0, 1}, front) : 0;
    if (drop >= front) return std::nullopt;
    const Point foot = snapped(point + Point{0, drop + 5 * clearance});
    return shut.nearestOpenPoint(foot, 1);
}

Point Walls::castingPoint(Point center, double reach, Point facing) const {
    if (isFlat()) return nearestOpenPoint(center, reach, facing);
    const std::optional<Point> foot = footOf(center);
    return foot ? *foot : seenFrom(m_height, Windows::Shut).nearestOpenPoint(center, reach, facing);
}

}  // namespace lightbake::geometry
