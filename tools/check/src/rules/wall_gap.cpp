#include <fmt/core.h>

#include <algorithm>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/lighting/wall_owners.hpp>
#include <numeric>
#include <set>

#include "check/inspection.hpp"
#include "rules/crack_finder.hpp"
#include "rules/doors.hpp"
#include "rules/families.hpp"

namespace lightbake::check {
namespace {

/// Axis-aligned walls on a grid at least this coarse, such as tiles, either touch or are a whole cell apart.
bool liesOnGrid(const std::vector<Wall>& walls, double minCell) {
    std::optional<Point> origin;
    std::int64_t cell = 0;
    for (const Wall& wall : walls) {
        const geometry::Obstacle obstacle = lighting::obstacleOf(wall.outline);
        if (obstacle.points.empty()) continue;
        Point last = obstacle.solid ? obstacle.points.back() : obstacle.points.front();
        if (!origin) origin = last;
        for (const Point point : obstacle.points) {
            const Point offset = point - *origin;
            if ((point.x != last.x && point.y != last.y) || offset != Point{std::floor(offset.x), std::floor(offset.y)})
                return false;
            cell = std::gcd(cell, std::gcd(static_cast<std::int64_t>(offset.x), static_cast<std::int64_t>(offset.y)));
            last = point;
        }
    }
    return cell == 0 || static_cast<double>(cell) >= minCell;
}

class GapSearch {
public:
    explicit GapSearch(Inspection& inspection)
        : m_inspection(inspection),
          m_walls(inspection.level().walls),
          m_origins(inspection.origins().walls),
          m_width(inspection.setting("width")),
          m_doors(inspection.level(), inspection.walls()) {}

    void run() {
        const geometry::Walls& atStart = m_inspection.walls();
        searchAll(atStart, SwitchState::Initial, "");
        if (&m_doors.allOpen() != &atStart) searchAll(m_doors.allOpen(), SwitchState::Off, ", once doors are open");
        if (&m_doors.allShut() != &atStart) searchAll(m_doors.allShut(), SwitchState::On, ", once doors are shut");
        for (std::uint32_t door = 0; door < m_doors.all().size() && !m_inspection.mayStopCounting(); ++door)
            searchBeside(door);
    }

private:
    /// The walls with their doors switched one way.
    struct Layout {
        CrackFinder finder;
        std::function<bool(const Wall&)> has;
        std::string when;  ///< Ends the message.
    };

    using Pair = std::pair<std::size_t, std::size_t>;

    void searchAll(const geometry::Walls& joined, SwitchState everyDoor, std::string when) {
        Layout layout{{joined, m_width}, [&](const Wall& wall) { return stands(wall, everyDoor); }, std::move(when)};
        for (std::size_t index = 0; index < m_walls.size() && !m_inspection.mayStopCounting(); ++index) {
            if (!layout.has(m_walls[index]) || m_inspection.skips(m_origins[index])) continue;
            if (m_origins[index].isTraced || lighting::extrusionOf(m_walls[index]).solidHeight() == 0) continue;
            const std::vector<Point> corners = lighting::obstacleOf(m_walls[index].outline).points;
            const Point* last = nullptr;
            for (const Point& corner : corners) {
                if (last && &corner != &corners.back() && length(corner - *last) < 0.25) continue;
                last = &corner;
                searchCorner(layout, index, corner);
            }
        }
    }

    /// A crack beside one door may be covered by another, and so show only while the first alone is shut.
    void searchBeside(std::uint32_t index) {
        const Doors::Door& door = m_doors.all()[index];
        std::optional<Layout> layout;
        std::vector<geometry::Edge> edges;
        for (const std::uint32_t piece : door.walls) {
            const Box area = boundsOf(m_walls[piece]).grown(2 * m_width);
            if (m_doors.touching(area).size() < 2) continue;
            const geometry::Walls& joined = m_doors.switched({{index, SwitchState::On}});
            if (!layout) {
                layout.emplace(Layout{{joined, m_width},
                                      [&](const Wall& wall) {
                                          return stands(wall, wall.id == door.id ? SwitchState::On : SwitchState::Off);
                                      },
                                      fmt::format(", once the doors beside {} are open", inQuotes(door.id))});
            }
            edges.clear();
            joined.edgesIn(area, edges);
            for (const geometry::Edge& edge : edges) {
                for (const Point corner : {edge.from, edge.to}) {
                    if (edge.kind == geometry::Edge::Kind::Buried || area.offsetFrom(corner) != Point{}) continue;
                    if (const std::optional<std::size_t> wall = ownerOf(*layout, corner))
                        searchCorner(*layout, *wall, corner);
                }
            }
        }
    }

    std::optional<std::size_t> ownerOf(const Layout& layout, Point point) {
        if (!m_owners) {
            std::vector<Wall> shut = m_walls;
            for (Wall& wall : shut) wall.enabled = stands(wall, SwitchState::On);
            m_owners.emplace(shut);
        }
        m_owners->find(point, 0.1, m_sides);
        std::erase_if(m_sides, [&](const auto& side) { return !layout.has(m_walls[side.wall]); });
        if (m_sides.empty()) return std::nullopt;
        return std::ranges::min(m_sides, {}, [&](const auto& side) { return distanceTo(side.edge, point); }).wall;
    }

    /// On the level's very edge, a crack counts unless its walls stand outside, as a frame round the map does.
    [[nodiscard]] bool isInLevel(Point place, const Pair& pair) const {
        const std::optional<Box> map = m_inspection.mapBox();
        if (!map || map->grown(-0.05).offsetFrom(place) == Point{}) return true;
        const auto isOnMap = [&](Point point) { return map->grown(0.05).offsetFrom(point) == Point{}; };
        const auto standsOnMap = [&](std::size_t wall) {
            return isOnMap(boundsOf(m_walls[wall]).clipped(Box::around(place, 1 + m_width)).middle());
        };
        return isOnMap(place) && (standsOnMap(pair.first) || standsOnMap(pair.second));
    }

    void searchCorner(Layout& layout, std::size_t wall, Point corner) {
        Pair pair;
        const std::optional<Point> other = layout.finder.across(corner, [&](Point across) {
            const std::size_t neighbour = ownerOf(layout, across).value_or(wall);
            pair = {std::min(wall, neighbour), std::max(wall, neighbour)};
            if (m_origins[wall].isTraced && m_origins[neighbour].isTraced) return false;
            return !m_reported.contains(pair) && !m_inspection.skips(m_origins[pair.first]) &&
                   !m_inspection.skips(m_origins[pair.second]) && isInLevel((corner + across) * 0.5, pair);
        });
        if (!other) return;
        m_reported.insert(pair);
        const std::size_t earlier = pair.first;
        const std::size_t later = pair.second;
        const Point place = (corner + *other) * 0.5;
        if (!m_places.emplace(std::lround(place.x), std::lround(place.y)).second) return;
        m_inspection.report(m_origins[later].span, place, [&] {
            const std::string between =
                earlier == later
                    ? "in " + nameOf(m_walls[later])
                    : fmt::format("between {} and {} ({})", nameOf(m_walls[later]), nameOf(m_walls[earlier]),
                                  m_inspection.lineOf(m_origins[earlier].span, m_origins[later].span));
            return FindingText{
                fmt::format("light gets through a crack of {} px at {}, {}{}", formatShort(length(*other - corner)),
                            formatShort(place), between, layout.when),
                "make the walls touch or overlap"};
        });
    }

    Inspection& m_inspection;
    const std::vector<Wall>& m_walls;
    const std::vector<Origin>& m_origins;
    double m_width;
    Doors m_doors;
    std::optional<lighting::WallOwners> m_owners;
    std::vector<lighting::WallOwners::Side> m_sides;
    std::set<Pair> m_reported;
    std::set<std::pair<long, long>> m_places;  ///< Walls that are drawn twice share their cracks.
};

void findWallGaps(Inspection& inspection) {
    if (!liesOnGrid(inspection.level().walls, inspection.setting("width"))) GapSearch(inspection).run();
}

}  // namespace

void addWallGapRule(Rules& table) {
    table.push_back({
        .name = "wall-gap",
        .summary = "Two walls almost meet, and light gets through the crack.",
        .reason =
            "The crack cannot be seen in an editor, but any light that passes it, such as one that the player "
            "carries, throws a thin ray into the next room. Doors count both open and shut. A notch that leads "
            "nowhere is fine, and so is a crack outside the level, or one that is covered by a wall with no `id`. "
            "Gaps between walls that are traced from images are the art's own, and are not reported.",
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
