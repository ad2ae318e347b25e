#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/outline_points.hpp>

namespace lightbake::lighting {
namespace {

using geometry::Obstacle;

geometry::Walls withEnabled(geometry::Walls joined, std::span<const Wall> walls) {
    for (const Wall& wall : walls) {
        if (wall.enabled) joined.add(obstacleOf(wall));
    }
    return joined;
}

}  // namespace

Obstacle obstacleOf(const Outline& outline) {
    if (const auto* rect = std::get_if<Rect>(&outline)) {
        const std::array<Point, 4> corners = cornersOf(*rect);
        return {{corners.begin(), corners.end()}};
    }
    if (const auto* circle = std::get_if<Circle>(&outline)) {
        Obstacle ring;
        geometry::appendRing(*circle, ring.points);
        return ring;
    }
    return {{pointsOf(outline).begin(), pointsOf(outline).end()}, std::holds_alternative<Polygon>(outline)};
}

geometry::Extrusion extrusionOf(const Wall& wall) {
    const Opening opening = wall.opening.value_or(Opening());
    geometry::Extrusion extrusion{wall.base, wall.height.value_or(geometry::endless), opening.sill, opening.lintel};
    if (wall.transmit) extrusion.tint = {wall.transmit->r, wall.transmit->g, wall.transmit->b};
    extrusion.front = wall.front;
    return extrusion;
}

Obstacle obstacleOf(const Wall& wall) {
    Obstacle obstacle = obstacleOf(wall.outline);
    obstacle.extrusion = extrusionOf(wall);
    return obstacle;
}

geometry::Walls emptyWallsOf(const Level& level) {
    geometry::Walls walls;
    walls.setFloor(floorOf(level));
    walls.setDefaults(level.settings.wallHeight, level.settings.wallFront);
    return walls;
}

geometry::Walls wallsOf(std::span<const Wall> walls) {
    return withEnabled({}, walls);
}

geometry::Walls wallsOf(const Level& level) {
    return withEnabled(emptyWallsOf(level), level.walls);
}

Box floorOf(const Level& level) {
    if (!level.size) return {};
    return {level.origin.x, level.origin.y, level.origin.x + level.size->width, level.origin.y + level.size->height};
}

void checkLimits(const geometry::Walls& walls, const std::filesystem::path& path) {
    if (walls.crossMoreThan(limits::wallCrossings)) {
        throw Failure(codes::limitExceeded, path,
                      "the walls cross or overlap each other more than the limit of 4,000,000 times",
                      "join the walls that lie over each other");
    }
}

}  // namespace lightbake::lighting
