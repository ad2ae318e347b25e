#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/limits.hpp>

namespace lightbake::lighting {
namespace {

using geometry::Obstacle;

Obstacle ringOf(const Circle& circle) {
    if (!(circle.radius > 0)) return {};
    // A multiple of four puts corners where a circle touches an upright wall or its neighbour in a row.
    const double needed = std::numbers::pi * std::sqrt(circle.radius / (2 * 0.05));
    const int corners = 4 * static_cast<int>(std::clamp(std::ceil(needed / 4), 2.0, 256.0));
    Obstacle ring;
    for (int i = 0; i < corners; ++i) {
        ring.points.push_back(circle.center + headingOf(360.0 * i / corners) * circle.radius);
    }
    return ring;
}

}  // namespace

Obstacle obstacleOf(const Outline& outline) {
    if (const auto* rect = std::get_if<Rect>(&outline)) {
        const std::array<Point, 4> corners = cornersOf(*rect);
        return {{corners.begin(), corners.end()}};
    }
    if (const auto* circle = std::get_if<Circle>(&outline)) return ringOf(*circle);
    return {{pointsOf(outline).begin(), pointsOf(outline).end()}, std::holds_alternative<Polygon>(outline)};
}

geometry::Walls wallsOf(std::span<const Wall> walls) {
    geometry::Walls joined;
    for (const Wall& wall : walls) {
        if (wall.enabled) joined.add(obstacleOf(wall.outline));
    }
    return joined;
}

geometry::Walls wallsOf(const Level& level) {
    geometry::Walls joined = wallsOf(level.walls);
    joined.setFloor(floorOf(level));
    return joined;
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
