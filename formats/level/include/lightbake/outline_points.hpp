#pragma once

#include <lightbake/wall.hpp>
#include <span>

namespace lightbake {

/// Those of a polygon or a line. A rectangle or a circle has none.
[[nodiscard]] inline std::span<const Point> pointsOf(const Outline& outline) {
    if (const auto* polygon = std::get_if<Polygon>(&outline)) return polygon->points;
    if (const auto* line = std::get_if<Line>(&outline)) return line->points;
    return {};
}

}  // namespace lightbake
