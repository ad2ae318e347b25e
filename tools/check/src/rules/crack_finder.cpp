#include "rules/crack_finder.hpp"

#include <algorithm>
#include <lightbake/region.hpp>

namespace lightbake::check {

using geometry::Edge;

std::optional<Point> CrackFinder::across(Point corner, const std::function<bool(Point)>& accepts) {
    constexpr double touching = 1.0 / 100;  // Above what snapping moves a point by.
    constexpr std::size_t maxTried = 8;     // Finely drawn curves put very many edges in reach.
    if (!gatherEdgesNear(corner)) return std::nullopt;
    m_facing.clear();
    for (const Edge& edge : m_near) {
        const Point nearest = nearestOnSegment(corner, edge.from, edge.to);
        const double gap = length(nearest - corner);
        const bool faces = edge.kind == Edge::Kind::Thin || cross(edge.to - edge.from, corner - edge.from) < 0;
        if (faces && gap > touching && gap < m_width - touching) m_facing.push_back(nearest);
    }
    std::ranges::sort(m_facing, {}, [&](Point point) { return dot(point - corner, point - corner); });
    std::size_t tried = 0;
    for (const Point other : m_facing) {
        const Point middle = (corner + other) * 0.5;
        const double gap = length(other - corner);
        if (isNarrowed(middle, gap)) continue;
        if (++tried > maxTried) break;
        if (m_walls.isSolid(middle)) continue;
        const Point through = Point{corner.y - other.y, other.x - corner.x} * (1 / gap);
        if (opensOut(middle, through) && opensOut(middle, through * -1) && accepts(other)) return other;
    }
    return std::nullopt;
}

/// Returns false where corners are so dense that only a few are tested, to avoid quadratic work.
bool CrackFinder::gatherEdgesNear(Point corner) {
    constexpr std::size_t denseEdges = 64;
    constexpr int maxVisits = 2;
    const Region spot = Region::at(corner, 0.5);
    const auto known = m_denseVisits.find({spot.x, spot.y});
    if (known != m_denseVisits.end() && known->second >= maxVisits) return false;
    m_near.clear();
    m_walls.edgesIn(Box::around(corner, m_width), m_near);
    std::erase_if(m_near, [](const Edge& edge) { return edge.kind == Edge::Kind::Buried; });
    if (m_near.size() > denseEdges) ++m_denseVisits[{spot.x, spot.y}];
    return true;
}

/// Whether another edge obstructs the opening. That edge moves to the front, to be tried first next time.
bool CrackFinder::isNarrowed(Point middle, double gap) {
    const auto found =
        std::ranges::find_if(m_near, [&](const Edge& edge) { return distanceTo(edge, middle) < gap / 4; });
    if (found == m_near.end()) return false;
    std::rotate(m_near.begin(), found, found + 1);
    return true;
}

/// The ray comes to a place that is wider than a crack before it meets a wall, or gets farther than any notch is deep.
bool CrackFinder::opensOut(Point from, Point direction) const {
    constexpr double deepestNotch = 512;
    const Point side{-direction.y, direction.x};
    for (double gone = 0; gone < deepestNotch;) {
        if (gone == 2 * m_width && m_walls.rayLength(from, direction, deepestNotch) == deepestNotch) return true;
        const double stride = std::clamp(gone, m_width, 64.0);
        const double free = m_walls.rayLength(from + direction * gone, direction, stride);
        gone += free < stride ? std::max(free - m_width, free / 2) : stride;
        const Point at = from + direction * gone;
        const double room = m_walls.rayLength(at, side, 2 * m_width) + m_walls.rayLength(at, side * -1, 2 * m_width);
        if (room >= 2 * m_width) return true;
        if (free < stride) return false;
    }
    return true;
}

}  // namespace lightbake::check
