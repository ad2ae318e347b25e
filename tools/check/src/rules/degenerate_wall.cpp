#include <algorithm>
#include <lightbake/geometry/lattice.hpp>
#include <lightbake/lighting/obstacles.hpp>

#include "check/inspection.hpp"
#include "rules/families.hpp"

namespace lightbake::check {
namespace {

/// Not by signed area, which is 0 for a bow tie too.
bool isDegenerate(const geometry::Obstacle& obstacle) {
    constexpr double snap = 1 / geometry::latticePerPixel;
    if (obstacle.points.empty()) return true;
    const Point first = obstacle.points.front();
    const Point longest =
        std::ranges::max(obstacle.points, {}, [&](Point point) { return dot(point - first, point - first); }) - first;
    const double span = length(longest);
    if (span < snap) return true;
    return obstacle.solid && std::ranges::all_of(obstacle.points, [&](Point point) {
               return std::abs(cross(longest, point - first)) < snap * span;
           });
}

void findDegenerateWalls(Inspection& inspection) {
    const std::vector<Wall>& walls = inspection.level().walls;
    for (std::size_t index = 0; index < walls.size(); ++index) {
        const Wall& wall = walls[index];
        const Origin& origin = inspection.origins().walls[index];
        if (!isDegenerate(lighting::obstacleOf(wall.outline)) || inspection.skips(origin)) continue;
        inspection.report(origin.span, startOf(wall.outline), [&] {
            if (std::holds_alternative<Line>(wall.outline)) {
                return FindingText{nameOf(wall) + " has no length, so it stops no light",
                                   "give it two points that differ"};
            }
            return FindingText{nameOf(wall) + " has no area, so it stops no light",
                               "for a wall with no thickness, use \"line\""};
        });
    }
}

}  // namespace

void addDegenerateWallRule(Rules& table) {
    table.push_back({
        .name = "degenerate-wall",
        .summary = "A solid wall has no area, or a line has no length.",
        .reason = "It casts no shadow. In a map editor, a click without a drag leaves one behind.",
        .bad = {R"({ "walls": [{ "polygon": [[0, 0], [50, 50], [100, 100]] }] })"},
        .good = {R"({ "walls": [{ "line": [[0, 0], [50, 50], [100, 100]] }] })"},
        .run = findDegenerateWalls,
    });
}

}  // namespace lightbake::check
