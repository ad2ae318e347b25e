#include "check/words.hpp"

#include <lightbake/outline_points.hpp>

#include <fmt/core.h>

namespace lightbake::check {
namespace {

std::string nameByIdOrPlace(const std::string& kind, const std::string& id, Point place) {
    return id.empty() ? fmt::format("the {} at {}", kind, formatShort(place)) : kind + " " + inQuotes(id);
}

}  // namespace

std::string nameOf(const Light& light) {
    return nameByIdOrPlace("light", light.id, light.position);
}

std::string nameOf(const Wall& wall) {
    return nameByIdOrPlace("wall", wall.id, startOf(wall.outline));
}

std::string nameOf(const Area& area) {
    return nameByIdOrPlace("area", area.id, startOf(area.outline));
}

std::string nameOf(const Zone& zone) {
    return nameByIdOrPlace("zone", zone.id, startOf(zone.outline));
}

Point startOf(const Outline& outline) {
    if (const auto* rect = std::get_if<Rect>(&outline)) return {rect->x, rect->y};
    if (const auto* circle = std::get_if<Circle>(&outline)) return circle->center;
    const std::span<const Point> points = pointsOf(outline);
    return points.empty() ? Point{} : points.front();
}

}  // namespace lightbake::check
