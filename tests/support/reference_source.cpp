// The part of `reference_light.hpp` that is about sources.
#include <algorithm>
#include <cmath>
#include <lightbake/outline_points.hpp>
#include <numbers>

#include "support/reference_light.hpp"

namespace lightbake::test {
namespace {

double sizeOf(Point vector) {
    return std::hypot(vector.x, vector.y);
}

Point inWorld(const Light& light, Point offset) {
    const double angle = light.angle * std::numbers::pi / 180;
    return light.position + Point{offset.x * std::cos(angle) - offset.y * std::sin(angle),
                                  offset.x * std::sin(angle) + offset.y * std::cos(angle)};
}

std::vector<Point> pointsInWorld(const Light& light) {
    std::vector<Point> points(pointsOf(*light.source).begin(), pointsOf(*light.source).end());
    if (const auto* rect = std::get_if<Rect>(&*light.source))
        std::ranges::copy(cornersOf(*rect), std::back_inserter(points));
    for (Point& point : points) point = inWorld(light, point);
    return points;
}

Point offsetFromChain(std::vector<Point> points, bool isSolid, Point at) {
    if (const Wall solid{Polygon{points}}; isSolid && insideSolid({&solid, 1}, at)) return {};
    if (isSolid) points.push_back(points.front());
    Point nearest{1e9, 0};
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Point along = points[i] - points[i - 1];
        const Point way = at - points[i - 1];
        const double share = std::clamp((way.x * along.x + way.y * along.y) / std::pow(sizeOf(along), 2), 0.0, 1.0);
        if (sizeOf(way - along * share) < sizeOf(nearest)) nearest = way - along * share;
    }
    return nearest;
}

struct Seen {
    double share = 1;
    double weight = 1e9;
};

/// Casts rays at even steps of the sine of their angle from the nearest point.
Seen sightOf(std::span<const Wall> walls, const std::vector<Point>& corners, Point at, double reach) {
    const Point away = offsetFromChain(corners, true, at);
    const double distance = sizeOf(away);
    if (distance == 0) return {};
    const Point ahead = away * (-1 / distance);
    double least = 0;
    double greatest = 0;
    for (const Point corner : corners) {
        const double sine = (ahead.x * (corner.y - at.y) - ahead.y * (corner.x - at.x)) / sizeOf(corner - at);
        least = std::min(least, sine);
        greatest = std::max(greatest, sine);
    }
    constexpr int rays = 4000;
    const Outline outline = Polygon{corners};
    std::vector<double> hits;
    double seen = 0;
    for (int ray = 0; ray < rays; ++ray) {
        const double sine = std::lerp(least, greatest, (ray + 0.5) / rays);
        const Point way = (ahead * std::sqrt(1 - sine * sine) + Point{-ahead.y, ahead.x} * sine) * 1000;
        hits.clear();
        meetOutline(outline, at, at + way, hits);
        seen += referenceSight(walls, at + way * std::ranges::min(hits), at) / rays;
    }
    return {seen, (greatest - least) * std::max(0.0, 1 - std::pow(distance / reach, 2)) / (distance * distance + 0.01)};
}

/// A source keeps 1/64 px inside its outline, which at a sharp tip is several times that.
std::vector<Point> withinMargin(const std::vector<Point>& corners) {
    std::vector<Point> moved;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        Point back = corners[(i + corners.size() - 1) % corners.size()] - corners[i];
        Point on = corners[(i + 1) % corners.size()] - corners[i];
        back = back * (1 / sizeOf(back));
        on = on * (1 / sizeOf(on));
        moved.push_back(corners[i] + (back + on) * (1 / (64 * std::abs(back.x * on.y - back.y * on.x))));
    }
    return moved;
}

/// Only for a line that bends one way, with no wall in its crook.
bool isGentleBend(const std::vector<Point>& points) {
    const std::vector<Point> chord{points.front(), points.back()};
    return points.size() > 2 && std::ranges::all_of(points, [&](Point point) {
               return sizeOf(offsetFromChain(chord, false, point)) < sizeOf(chord[1] - chord[0]) / 4;
           });
}

}  // namespace

Point referenceOffset(const Light& light, Point at) {
    if (!light.source) return at - light.position;
    if (const auto* circle = std::get_if<Circle>(&*light.source)) {
        const Point way = at - inWorld(light, circle->center);
        return way * std::max(0.0, 1 - circle->radius / sizeOf(way));
    }
    return offsetFromChain(pointsInWorld(light), !std::holds_alternative<Line>(*light.source), at);
}

double referenceSourceSight(std::span<const Wall> walls, const Light& light, Point at) {
    const std::vector<Point> points = pointsInWorld(light);
    const double reach = light.radius * std::max(1.F, light.stretch) + 1;
    if (!std::holds_alternative<Line>(*light.source)) return sightOf(walls, points, at, reach).share;
    if (isGentleBend(points)) return sightOf(walls, withinMargin(points), at, reach).share;
    double seen = 0;
    double weights = 1e-30;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Point along = points[i] - points[i - 1];
        const Point aside = Point{-along.y, along.x} * (0.11 / sizeOf(along));
        const Seen stretch = sightOf(
            walls, {points[i - 1] - aside, points[i] - aside, points[i] + aside, points[i - 1] + aside}, at, reach);
        seen += stretch.share * stretch.weight;
        weights += stretch.weight;
    }
    return seen / weights;
}

}  // namespace lightbake::test
