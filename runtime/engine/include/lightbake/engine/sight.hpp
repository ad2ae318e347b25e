#pragma once

#include <lightbake/geometry/walls.hpp>
#include <optional>
#include <vector>

/// What an eye sees past the walls. An eye on or inside a wall looks from the nearest open point, as a light shines.
namespace lightbake::engine {

struct WallHit {
    Point point;
    Point normal;  ///< A unit vector, on the side that the ray came from.
};

/// The first wall on the way. A point on a wall's near side is reached, and one inside it is not.
[[nodiscard]] std::optional<WallHit> castRay(const geometry::Walls& walls, Point from, Point to);

struct FieldOfView {
    Point eye;
    double range = 0;
    double direction = 0;  ///< Degrees clockwise from +x.
    double spread = 360;   ///< The full width in degrees, 0 to 360.
};

/// Replaces `fan` with the eye and then the outline of what it sees, clockwise. Arcs are within 0.1 px.
void findVisibleArea(const geometry::Walls& walls, const FieldOfView& view, std::vector<Point>& fan);

}  // namespace lightbake::engine
