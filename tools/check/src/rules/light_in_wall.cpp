// Lights that are deep in a wall, exactly between its two sides, or on a path through it.

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/hash.hpp>
#include <lightbake/lighting/obstacles.hpp>

#include "check/inspection.hpp"
#include "rules/families.hpp"

namespace lightbake::check {
namespace {

using geometry::Exit;
using geometry::Walls;

std::string spelledPixel(Point point) {
    return formatShort({std::round(point.x), std::round(point.y)});
}

/// The walls that the light cannot be inside.
Walls wallsAtHeightOf(const Light& light, const Walls& walls) {
    return walls.seenFrom(light.height, Walls::Windows::Shut);
}

bool isBuried(const Walls& walls, Point point, double depth) {
    if (!walls.isSolid(point) || walls.footOf(point)) return false;
    thread_local std::vector<geometry::Edge> edges;
    edges.clear();
    walls.edgesIn(Box::around(point, depth), edges);
    return std::ranges::none_of(edges, [&](const geometry::Edge& edge) {
        return edge.kind == geometry::Edge::Kind::Solid && distanceTo(edge, point) <= depth;
    });
}

/// The corners of a polyline that the light follows.
std::vector<Point> pathOf(const Light& light) {
    std::vector<Point> path;
    if (light.orbit.radius == 0) {
        for (const Point offset : light.route.points) path.push_back(light.position + offset);
        path.push_back(path.front());
        return path;
    }
    // An orbit round a route drifts against it, so several laps are followed.
    const double turn = std::abs(light.orbit.period);
    const bool drifts = light.route.points.size() > 1;
    const double seconds = drifts ? 8 * std::max<double>(turn, light.route.period) : turn;
    const int steps = drifts ? 4096 : 128;
    for (int step = 0; step <= steps; ++step) path.push_back(lighting::poseAt(light, seconds * step / steps, 0).center);
    return path;
}

/// Follows a moving light to the first place where it is buried, or jumps across a wall that is thicker than `depth`.
class PathWalker {
public:
    PathWalker(Walls walls, Walls withoutDoors, double depth)
        : m_walls(std::move(walls)), m_withoutDoors(std::move(withoutDoors)), m_depth(depth) {}

    std::optional<Point> walk(Point from, Point to) {
        if (m_walls.isClear(Box::between(from, to))) {
            m_lastWayOut = {};
            return std::nullopt;
        }
        constexpr double step = 2;
        if (length(to - from) <= step) return visit(to);
        const Point middle = (from + to) * 0.5;
        const auto found = walk(from, middle);
        return found ? found : walk(middle, to);
    }

private:
    std::optional<Point> visit(Point point) {
        if (isBuried(m_walls, point, m_depth)) return point;
        const Point wayOut = m_withoutDoors.nearestOpenPoint(point) - point;
        const Point before = std::exchange(m_lastWayOut, wayOut);
        const bool jumps = dot(wayOut, before) < -0.5 * length(wayOut) * length(before);
        return jumps && length(wayOut - before) > m_depth ? std::optional(point) : std::nullopt;
    }

    Walls m_walls;
    Walls m_withoutDoors;
    double m_depth;
    Point m_lastWayOut;
};

class WallInspector {
public:
    explicit WallInspector(Inspection& inspection) : m_inspection(inspection), m_depth(inspection.setting("depth")) {
        // A torch that is painted on a wall's tile shines from the tile's middle, and a tile map sets this to that
        // depth.
        if (!inspection.levelSets("depth") && !inspection.level().map.file.empty()) {
            m_depth = std::max<double>(m_depth, inspection.level().settings.wallLightDepth);
        }
    }

    void inspect(const Light& light, const Origin& origin) {
        if (!light.shadows || light.source || reportBuried(light, origin)) return;
        if (lighting::moves(light)) return reportPath(light, origin);
        reportTie(light, origin);
    }

private:
    bool reportBuried(const Light& light, const Origin& origin) {
        const Point center = lighting::poseAt(light, 0, 0).center;
        const Walls walls = wallsAtHeightOf(light, m_inspection.walls());
        if (!isBuried(walls, center, m_depth)) return false;
        m_inspection.report(origin.span, center, [&] {
            const Point open = walls.nearestOpenPoint(center);
            // As it would be written in the light's own file.
            const Point written = (Point{std::round(open.x), std::round(open.y)} - origin.offset) * (1 / origin.scale);
            return FindingText{
                fmt::format("{} is {} px deep in a wall", nameOf(light), formatShort(length(open - center), 1)),
                fmt::format(R"(move it to {}, or set "shadows": false)", formatShort(written))};
        });
        return true;
    }

    void reportPath(const Light& light, const Origin& origin) {
        const std::vector<Point> path = pathOf(light);
        PathWalker walker(wallsAtHeightOf(light, m_inspection.walls()), wallsAtHeightOf(light, wallsWithoutDoors()),
                          m_depth);
        std::optional<Point> found;
        for (std::size_t leg = 1; leg < path.size() && !found; ++leg) found = walker.walk(path[leg - 1], path[leg]);
        if (!found) return;
        const std::string key = light.route.points.empty() ? "orbit" : "route";
        m_inspection.report(origin.spanOf(key), found, [&] {
            return FindingText{
                fmt::format("the {} of {} runs through a wall at {}", key, nameOf(light), spelledPixel(*found)),
                "lead it round the wall, or set \"shadows\": false"};
        });
    }

    void reportTie(const Light& light, const Origin& origin) {
        const lighting::Pose pose = lighting::poseAtRest(light);
        const Walls walls = wallsAtHeightOf(light, m_inspection.walls());
        walls.nearestExits(pose.center, m_depth + 1, m_exits);
        if (m_exits.size() < 2 || walls.footOf(pose.center)) return;
        const Point open = walls.nearestOpenPoint(pose.center, m_depth + 1, pose.facing);
        const Exit chosen = *std::ranges::find(m_exits, open, &Exit::point);
        // A round light at angle 0 has no facing, but an explicit angle of 0 means "to the right".
        const Point facing = pose.facing == Point{} && hasExplicitAngle(light, origin) ? Point{1, 0} : pose.facing;
        const std::optional<Box> map = m_inspection.mapBox();
        const auto rival = std::ranges::find_if(m_exits, [&](const Exit& exit) {
            return dot(exit.direction, chosen.direction) < -0.5 && !favours(facing, chosen, exit) &&
                   (!map || map->touches(Box::around(exit.point, 0)));
        });
        if (rival == m_exits.end()) return;
        m_inspection.report(origin.span, light.position, [&] {
            if (map && !map->touches(Box::around(open, 0))) {
                return FindingText{
                    nameOf(light) + " is in the middle of a wall at the level's edge, and shines out of it",
                    R"(move it inwards, or give the level a "size": the game does not know the background's)"};
            }
            return FindingText{
                fmt::format("{} is exactly between two sides of a wall, and shines {} and not {}", nameOf(light),
                            wayOf(chosen), wayOf(*rival)),
                "move it towards its side, or point its \"angle\" there: 90 is down, 180 left, 270 up and "
                "360 right"};
        });
    }

    static std::string wayOf(const Exit& exit) {
        const Point way = exit.direction;
        if (std::abs(way.x) > std::abs(way.y)) return way.x > 0 ? "right" : "left";
        return way.y > 0 ? "down" : "up";
    }

    [[nodiscard]] bool hasExplicitAngle(const Light& light, const Origin& origin) const {
        const Origins& origins = m_inspection.origins();
        const auto preset = origins.presets.find(light.preset);
        const KeyOrigin* own = origin.find("angle");
        // A map gives every shape an implicit angle, which has no key name in the source.
        const bool isOwn = own && (own->name || !m_inspection.loaded().sources[origin.span.file]->isMap);
        return isOwn || origins.defaults.find("angle") ||
               (preset != origins.presets.end() && preset->second.find("angle"));
    }

    /// The game may open a door for a patrol.
    const Walls& wallsWithoutDoors() {
        if (!m_wallsWithoutDoors) {
            m_wallsWithoutDoors.emplace();
            for (const Wall& wall : m_inspection.level().walls) {
                if (wall.enabled && wall.id.empty()) m_wallsWithoutDoors->add(lighting::obstacleOf(wall));
            }
        }
        return *m_wallsWithoutDoors;
    }

    Inspection& m_inspection;
    double m_depth;
    std::optional<Walls> m_wallsWithoutDoors;
    std::vector<Exit> m_exits;
};

std::uint64_t hashOfSwitches(const Level& level) {
    Hash hash;
    for (const Light& light : level.lights) hash.add(std::uint64_t{light.enabled});
    for (const Wall& wall : level.walls) hash.add(std::uint64_t{wall.enabled});
    return hash.value();
}

void findLightsInWalls(Inspection& inspection) {
    if (inspection.level().walls.empty()) return;
    inspection.lookAtMoments(Extreme::Brightest, hashOfSwitches, [&inspection] {
        WallInspector inspector(inspection);
        inspection.forEachLight([&](const Light& light, const Origin& origin) { inspector.inspect(light, origin); });
    });
}

}  // namespace

void addLightInWallRule(Rules& table) {
    table.push_back({
        .name = "light-in-wall",
        .summary = "A light is deep in a wall, exactly between its sides, or on a path through it.",
        .reason = "A light in a wall shines from the nearest open point. That suits a torch on the wall's face. Deeper "
                  "in, the light is dimmed and may come out on the wrong side. Exactly between two sides that are both "
                  "on the map, only its `angle` can say which is meant. A route or an orbit is followed all the way, "
                  "and may cross walls no thicker than `depth`, and doors twice that. A light may hang anywhere on a "
                  "wall's `front`, or over a lower wall.",
        .bad = {R"({
  "walls": [{ "rect": [0, 0, 400, 100] }],
  "lights": [{ "x": 200, "y": 75 }]
})"},
        .good = {R"({
  "walls": [{ "rect": [0, 0, 400, 100] }],
  "lights": [{ "x": 200, "y": 76 }]
})"},
        .settings = {{"depth", 24, 0, 16384,
                      "The greatest depth that passes, in pixels. Unless it is set, a map's half tile passes too."}},
        .run = findLightsInWalls,
    });
}

}  // namespace lightbake::check
