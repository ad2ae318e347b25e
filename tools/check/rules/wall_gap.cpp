// The narrowest place between two walls always has a corner of one of them at one end. So each corner looks for an edge
// close by, and then a ray is sent both ways through the opening, to tell a crack from a notch or a sharp inside
// corner.

#include <algorithm>
#include <lightbake/lighting/obstacles.hpp>
#include <numeric>
#include <set>

#include "check/inspection.hpp"
#include "check/rules/families.hpp"

namespace lightbake::check {
namespace {

using geometry::Box;
using geometry::Edge;
using geometry::Vec;

double distanceTo(const Edge& edge, Vec point) {
    return length(geometry::nearestOnSegment(point, edge.from, edge.to) - point);
}

class CrackFinder {
public:
    CrackFinder(const geometry::Walls& walls, double width) : m_walls(walls), m_width(width) {}

    /// The point on the other side of a crack that starts at `corner`, of those that are `wanted`.
    template <typename Wanted>
    std::optional<Vec> across(Vec corner, Wanted wanted) {
        constexpr double touching = 1.0 / 100;  // Above what snapping moves a point by.
        constexpr std::size_t mostTried = 8;    // Finely drawn curves put very many edges in reach.
        fetch(Box::around(corner, m_width), m_near);
        m_facing.clear();
        for (const Edge& edge : m_near) {
            const Vec nearest = geometry::nearestOnSegment(corner, edge.from, edge.to);
            const double gap = length(nearest - corner);
            const bool faces = edge.kind == Edge::Kind::Thin || cross(edge.to - edge.from, corner - edge.from) < 0;
            if (faces && gap > touching && gap < m_width - touching) m_facing.push_back(nearest);
        }
        std::ranges::sort(m_facing, {}, [&](Vec point) { return dot(point - corner, point - corner); });
        std::size_t tried = 0;
        for (const Vec other : m_facing) {
            const Vec middle = (corner + other) * 0.5;
            const double gap = length(other - corner);
            const auto narrowsIt = [&](const Edge& edge) { return distanceTo(edge, middle) < gap / 4; };
            if (std::ranges::any_of(m_near, narrowsIt)) continue;
            if (++tried > mostTried) break;
            if (m_walls.isSolid(middle) || !wanted(other)) continue;
            const Vec through = Vec{corner.y - other.y, other.x - corner.x} * (1 / gap);
            if (opensOut(middle, through) && opensOut(middle, through * -1)) return other;
        }
        return std::nullopt;
    }

private:
    void moveWindow(const Box& window) {
        m_window = window;
        m_inWindow.clear();
        m_walls.edgesIn(m_window, m_inWindow);
    }

    /// Nearly every search is beside the last, so they go through the edges of a small window.
    void fetch(const Box& area, std::vector<Edge>& edges) {
        if (m_window.joined(area) != m_window) moveWindow(area.grown(32));
        edges.clear();
        std::ranges::copy_if(m_inWindow, std::back_inserter(edges), [&](const Edge& edge) {
            return edge.kind != Edge::Kind::Buried && Box::between(edge.from, edge.to).touches(area);
        });
    }

    /// How far a ray gets, up to `most`.
    double clearance(Vec from, Vec direction, double most) {
        fetch(Box::between(from, from + direction * most), m_onRay);
        return firstHit(from, direction, most);
    }

    /// As `clearance`, for a ray that is too long for the window.
    double longClearance(Vec from, Vec direction, double most) {
        m_onRay.clear();
        m_walls.edgesIn(Box::between(from, from + direction * most), m_onRay);
        std::erase_if(m_onRay, [](const Edge& edge) { return edge.kind == Edge::Kind::Buried; });
        return firstHit(from, direction, most);
    }

    [[nodiscard]] double firstHit(Vec from, Vec direction, double most) const {
        for (const Edge& edge : m_onRay) {
            const double startSide = cross(direction, edge.from - from);
            const double endSide = cross(direction, edge.to - from);
            if (startSide * endSide > 0 || startSide == endSide) continue;
            const Vec crossing = edge.from + (edge.to - edge.from) * (startSide / (startSide - endSide));
            const double distance = dot(crossing - from, direction);
            if (distance >= 0) most = std::min(most, distance);
        }
        return most;
    }

    /// The ray comes to a place that is wider than a crack before it meets a wall, or gets farther than any notch is
    /// deep.
    bool opensOut(Vec from, Vec direction) {
        constexpr double deepestNotch = 512;
        const Vec side{-direction.y, direction.x};
        for (double gone = 0; gone < deepestNotch;) {
            if (gone == 2 * m_width && longClearance(from, direction, deepestNotch) == deepestNotch) return true;
            if (gone == 8 * m_width)
                moveWindow(Box::between(from, from + direction * (deepestNotch + 64)).grown(4 * m_width));
            const double stride = std::clamp(gone, m_width, 64.0);
            const double free = clearance(from + direction * gone, direction, stride);
            gone += free < stride ? std::max(free - m_width, free / 2) : stride;
            const Vec at = from + direction * gone;
            if (clearance(at, side, 2 * m_width) + clearance(at, side * -1, 2 * m_width) >= 2 * m_width) return true;
            if (free < stride) return false;
        }
        return true;
    }

    const geometry::Walls& m_walls;
    double m_width;
    Box m_window;
    std::vector<Edge> m_inWindow;
    std::vector<Edge> m_near;
    std::vector<Edge> m_onRay;
    std::vector<Vec> m_facing;
};

/// Says whose outline a point is on.
class OutlineOwners {
public:
    explicit OutlineOwners(const std::vector<Wall>& walls) {
        for (std::size_t index = 0; index < walls.size(); ++index) {
            if (!walls[index].enabled) continue;
            const geometry::Obstacle obstacle = lighting::obstacleOf(walls[index].outline);
            const std::vector<Vec>& points = obstacle.points;
            for (std::size_t at = obstacle.solid ? 0 : 1; at < points.size(); ++at) {
                const Edge edge{points[(at + points.size() - 1) % points.size()], points[at]};
                m_index.set(static_cast<std::uint32_t>(m_edges.size()), Box::between(edge.from, edge.to));
                m_edges.emplace_back(edge, index);
            }
        }
    }

    std::optional<std::size_t> at(Vec point) {
        m_index.find(Box::around(point, 0.1), m_found);
        if (m_found.empty()) return std::nullopt;
        return m_edges[std::ranges::min(m_found, {},
                                        [&](std::uint32_t id) { return distanceTo(m_edges[id].first, point); })]
            .second;
    }

private:
    geometry::BoxIndex m_index;
    std::vector<std::pair<Edge, std::size_t>> m_edges;
    std::vector<std::uint32_t> m_found;
};

/// Upright walls on a grid of cells this wide, as tiles are, either touch or are a whole cell apart.
bool liesOnGrid(const std::vector<Wall>& walls, double leastCell) {
    std::optional<Vec> origin;
    std::int64_t cell = 0;
    for (const Wall& wall : walls) {
        const geometry::Obstacle obstacle = lighting::obstacleOf(wall.outline);
        if (obstacle.points.empty()) continue;
        Vec last = obstacle.solid ? obstacle.points.back() : obstacle.points.front();
        if (!origin) origin = last;
        for (const Vec point : obstacle.points) {
            const Vec offset = point - *origin;
            if ((point.x != last.x && point.y != last.y) || offset != Vec{std::floor(offset.x), std::floor(offset.y)})
                return false;
            cell = std::gcd(cell, std::gcd(static_cast<std::int64_t>(offset.x), static_cast<std::int64_t>(offset.y)));
            last = point;
        }
    }
    return cell == 0 || static_cast<double>(cell) >= leastCell;
}

void findWallGaps(Inspection& inspection) {
    const std::vector<Wall>& walls = inspection.level().walls;
    if (liesOnGrid(walls, inspection.setting("width"))) return;
    const std::vector<Origin>& origins = inspection.origins().walls;
    CrackFinder finder(inspection.walls(), inspection.setting("width"));
    std::optional<OutlineOwners> owners;
    std::set<std::pair<std::size_t, std::size_t>> reported;
    std::set<std::pair<long, long>> places;  // Walls that are drawn twice share their cracks.
    const auto pairOf = [&](std::size_t wall, Vec other) {
        if (!owners) owners.emplace(walls);
        const std::size_t neighbour = owners->at(other).value_or(wall);
        return std::pair(std::min(wall, neighbour), std::max(wall, neighbour));
    };
    const auto report = [&](std::size_t wall, Vec corner, Vec other) {
        const auto pair = *reported.insert(pairOf(wall, other)).first;
        const std::size_t earlier = pair.first;
        const std::size_t later = pair.second;
        const Point place{(corner.x + other.x) / 2, (corner.y + other.y) / 2};
        if (!places.emplace(std::lround(place.x), std::lround(place.y)).second) return;
        inspection.report(origins[later].span, place, [&] {
            const std::string between =
                earlier == later ? "in " + nameOf(walls[later])
                                 : "between " + nameOf(walls[later]) + " and " + nameOf(walls[earlier]) + " (" +
                                       inspection.lineOf(origins[earlier].span, origins[later].span) + ")";
            return Words{"light gets through a crack of " + spelled(length(other - corner)) + " px at " +
                             spelled(place) + ", " + between,
                         "make the walls touch or overlap"};
        });
    };
    for (std::size_t index = 0; index < walls.size(); ++index) {
        if (!walls[index].enabled || inspection.skips(origins[index])) continue;
        const std::vector<Vec> corners = lighting::obstacleOf(walls[index].outline).points;
        const auto isNew = [&](Vec other) {
            const auto pair = pairOf(index, other);
            return !reported.contains(pair) && !inspection.skips(origins[pair.first]) &&
                   !inspection.skips(origins[pair.second]);
        };
        const Vec* last = nullptr;
        for (const Vec& corner : corners) {
            if (last && &corner != &corners.back() && length(corner - *last) < 0.25) continue;
            last = &corner;
            if (const std::optional<Vec> other = finder.across(corner, isNew)) report(index, corner, *other);
        }
    }
}

}  // namespace

void addWallGapRule(Rules& table) {
    table.push_back({
        .name = "wall-gap",
        .summary = "Two walls almost meet, and light gets through the crack.",
        .reason = "The crack cannot be seen in an editor, but any light that passes it, such as one that the player "
                  "carries, throws a thin ray into the next room. A notch that leads nowhere, or a crack that another "
                  "wall covers, is fine.",
        .bad = {R"({
  "walls": [
    { "rect": [0, 0, 100, 20] },
    { "rect": [101, 0, 100, 20] }
  ]
})"},
        .good = {R"({
  "walls": [
    { "rect": [0, 0, 100, 20] },
    { "rect": [101, 0, 100, 20] },
    { "rect": [90, 20, 20, 100] }
  ]
})"},
        .settings = {{"width", 2, 0.1, 64, "The narrowest opening that counts as meant, in pixels."}},
        .run = findWallGaps,
    });
}

}  // namespace lightbake::check
