#include "live/handles.hpp"

#include <algorithm>
#include <cmath>
#include <lightbake/fields.hpp>
#include <lightbake/outline_points.hpp>
#include <lightbake/transform.hpp>
#include <numbers>

namespace lightbake::live {
namespace {

using Role = Handle::Role;

double roundedTo(double value, double step) {
    return std::round(value / step) * step + 0.0;
}

std::vector<Point>* pointsIn(Outline& outline) {
    if (auto* polygon = std::get_if<Polygon>(&outline)) return &polygon->points;
    if (auto* line = std::get_if<Line>(&outline)) return &line->points;
    return nullptr;
}

std::size_t sideCountOf(const Outline& outline, std::size_t corners) {
    return std::holds_alternative<Line>(outline) ? corners - 1 : corners;
}

Rect rectBetween(Point one, Point other) {
    const Box box = Box::between(one, other);
    return {box.left, box.top, box.width(), box.height()};
}

void dragLight(LightGeometry& light, Role role, Point to, double degreeStep) {
    const Point arm = to - light.position;
    const double degrees = std::atan2(arm.y, arm.x) * (180 / std::numbers::pi);
    if (role == Role::Radius)
        light.radius = static_cast<float>(std::clamp(std::round(length(arm)), 1.0, limits::reach));
    if (role == Role::Angle) light.angle = static_cast<float>(std::fmod(roundedTo(degrees, degreeStep) + 360, 360));
    if (role != Role::Spread) return;
    const double spread = 2 * std::abs(std::remainder(degrees - light.angle, 360));
    light.spread = static_cast<float>(std::max(roundedTo(spread, degreeStep), degreeStep));
}

/// Corners count clockwise from the top left, and each side follows its corner.
Rect draggedRect(const Rect& rect, const Handle& handle, Point to) {
    const Point opposite = cornersOf(rect)[(handle.index + 2) % 4];
    const Point corner = cornersOf(rect)[handle.index];
    if (handle.role == Role::Side) to = handle.index % 2 == 0 ? Point{corner.x, to.y} : Point{to.x, corner.y};
    const Rect dragged = rectBetween(opposite, to);
    return {dragged.x, dragged.y, std::max(dragged.width, 1.0), std::max(dragged.height, 1.0)};
}

}  // namespace

std::vector<Point> cornersOfOutline(const Outline& outline) {
    if (const auto* circle = std::get_if<Circle>(&outline)) return {circle->center};
    if (const auto* rect = std::get_if<Rect>(&outline)) {
        const auto corners = cornersOf(*rect);
        return {corners.begin(), corners.end()};
    }
    return {pointsOf(outline).begin(), pointsOf(outline).end()};
}

std::vector<Handle> handlesOf(const Geometry& geometry, double minArm) {
    if (const auto* light = std::get_if<LightGeometry>(&geometry)) {
        const auto at = [light](double degrees, double arm) { return light->position + headingOf(degrees) * arm; };
        const double arm = std::clamp(light->radius / 2.0, minArm, 4 * minArm);
        const bool coversRadius = std::abs(arm - light->radius) < minArm * 2 / 3;
        return {{Role::Radius, 0, at(light->angle, light->radius)},
                {Role::Angle, 0, at(light->angle, coversRadius ? light->radius + minArm * 2 / 3 : arm)},
                {Role::Spread, 0, at(light->angle - light->spread / 2, 1.5 * arm)},
                {Role::Spread, 1, at(light->angle + light->spread / 2, 1.5 * arm)}};
    }
    const auto& outline = std::get<Outline>(geometry);
    if (const auto* circle = std::get_if<Circle>(&outline))
        return {{Role::Radius, 0, circle->center + Point{circle->radius, 0}}};
    const std::vector<Point> corners = cornersOfOutline(outline);
    std::vector<Handle> handles;
    for (std::size_t i = 0; i < corners.size(); ++i) handles.push_back({Role::Corner, i, corners[i]});
    for (std::size_t i = 0; i < sideCountOf(outline, corners.size()); ++i)
        handles.push_back({Role::Side, i, (corners[i] + corners[(i + 1) % corners.size()]) * 0.5});
    return handles;
}

Geometry withHandleAt(Geometry geometry, const Handle& handle, Point to, double degreeStep) {
    if (auto* light = std::get_if<LightGeometry>(&geometry)) {
        dragLight(*light, handle.role, to, degreeStep);
        return geometry;
    }
    auto& outline = std::get<Outline>(geometry);
    if (auto* circle = std::get_if<Circle>(&outline)) {
        circle->radius = std::max(std::round(length(to - circle->center)), 1.0);
    } else if (auto* rect = std::get_if<Rect>(&outline)) {
        *rect = draggedRect(*rect, handle, to);
    } else if (std::vector<Point>& points = *pointsIn(outline); handle.role == Role::Corner) {
        points[handle.index] = to;
    } else {
        points.insert(points.begin() + static_cast<std::ptrdiff_t>(handle.index) + 1, to);
    }
    return geometry;
}

std::optional<Geometry> withoutCorner(Geometry geometry, std::size_t corner) {
    auto* outline = std::get_if<Outline>(&geometry);
    std::vector<Point>* points = outline ? pointsIn(*outline) : nullptr;
    if (!points) return std::nullopt;
    points->erase(points->begin() + static_cast<std::ptrdiff_t>(corner));
    return isValid(*outline) ? std::optional(std::move(geometry)) : std::nullopt;
}

Geometry movedBy(Geometry geometry, Point offset) {
    if (auto* light = std::get_if<LightGeometry>(&geometry)) {
        light->position = light->position + offset;
    } else {
        translate(std::get<Outline>(geometry), offset);
    }
    return geometry;
}

std::optional<Outline> outlineThrough(const Outline& like, std::span<const Point> points) {
    std::vector<Point> distinct(points.begin(), points.end());
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    if (distinct.size() < 2) return std::nullopt;
    if (std::holds_alternative<Line>(like)) return Line{std::move(distinct)};
    if (std::holds_alternative<Circle>(like))
        return Circle{points.front(), std::max(std::round(length(points.back() - points.front())), 1.0)};
    if (std::holds_alternative<Rect>(like)) {
        const Rect rect = rectBetween(points.front(), points.back());
        return rect.width > 0 && rect.height > 0 ? std::optional<Outline>(rect) : std::nullopt;
    }
    if (distinct.back() == distinct.front()) distinct.pop_back();
    return distinct.size() < 3 ? std::nullopt : std::optional<Outline>(Polygon{std::move(distinct)});
}

double distanceTo(const Geometry& geometry, Point point) {
    if (const auto* light = std::get_if<LightGeometry>(&geometry)) return length(point - light->position);
    const auto& outline = std::get<Outline>(geometry);
    if (const auto* circle = std::get_if<Circle>(&outline))
        return std::abs(length(point - circle->center) - circle->radius);
    const std::vector<Point> corners = cornersOfOutline(outline);
    double distance = HUGE_VAL;
    for (std::size_t i = 0; i < sideCountOf(outline, corners.size()); ++i) {
        const Point nearest = nearestOnSegment(point, corners[i], corners[(i + 1) % corners.size()]);
        distance = std::min(distance, length(nearest - point));
    }
    return distance;
}

Box extentOfGeometry(const Geometry& geometry) {
    const auto* light = std::get_if<LightGeometry>(&geometry);
    return light ? Box::around(light->position, 0) : extentOf(std::get<Outline>(geometry));
}

Point snapped(Point point, const Level& level, std::span<const Item> ignored, double reach, double grid) {
    Point best{roundedTo(point.x, grid), roundedTo(point.y, grid)};
    const auto search = [&](const auto& things, ItemKind kind) {
        for (Item item{kind}; item.index < things.size(); ++item.index) {
            const Outline& outline = things[item.index].outline;
            if (length(extentOf(outline).offsetFrom(point)) > reach) continue;
            if (std::binary_search(ignored.begin(), ignored.end(), item)) continue;
            for (const Point corner : cornersOfOutline(outline)) {
                if (length(corner - point) > reach) continue;
                reach = length(corner - point);
                best = corner;
            }
        }
    };
    search(level.walls, ItemKind::Wall);
    search(level.areas, ItemKind::Area);
    search(level.zones, ItemKind::Zone);
    return best;
}

}  // namespace lightbake::live
