#include "path_tracer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>

#include "support/reference_light.hpp"

namespace lightbake::test {
namespace {

using Channels = std::array<double, 3>;

struct TracedSide {
    Point from;
    Point to;
    Color color;
};

struct TracedHit {
    Point point;    ///< Just in front of the wall.
    double facing;  ///< The bearing of the wall's normal.
    double distance;
    Color color;
};

std::vector<TracedSide> tracedSidesOf(const Level& level) {
    std::vector<TracedSide> sides;
    for (const Wall& wall : level.walls) {
        std::vector<Point> points;
        if (const auto* rect = std::get_if<Rect>(&wall.outline)) {
            const double right = rect->x + rect->width;
            const double bottom = rect->y + rect->height;
            points = {{rect->x, rect->y}, {right, rect->y}, {right, bottom}, {rect->x, bottom}, {rect->x, rect->y}};
        } else if (const auto* polygon = std::get_if<Polygon>(&wall.outline)) {
            points = polygon->points;
            points.push_back(polygon->points.front());
        } else {
            points = std::get<Line>(wall.outline).points;
        }
        for (std::size_t i = 1; i < points.size(); ++i) sides.push_back({points[i - 1], points[i], wall.color});
    }
    return sides;
}

std::optional<TracedHit> firstHit(const std::vector<TracedSide>& sides, Point from, double bearing) {
    const double dx = std::cos(bearing);
    const double dy = std::sin(bearing);
    std::optional<TracedHit> nearest;
    for (const TracedSide& side : sides) {
        const double ex = side.to.x - side.from.x;
        const double ey = side.to.y - side.from.y;
        const double turn = dx * ey - dy * ex;
        const double distance = ((side.from.x - from.x) * ey - (side.from.y - from.y) * ex) / turn;
        const double along = ((side.from.x - from.x) * dy - (side.from.y - from.y) * dx) / turn;
        if (!(distance > 0 && along >= 0 && along <= 1) || (nearest && distance > nearest->distance)) continue;
        const double before = distance - 0.01;
        nearest = {{from.x + dx * before, from.y + dy * before},
                   turn > 0 ? std::atan2(ex, -ey) : std::atan2(-ex, ey),
                   distance,
                   side.color};
    }
    return nearest;
}

/// What comes from a hit that `light` falls on.
Channels thrownBack(const Level& level, const TracedHit& hit, const Channels& light) {
    const double fade = std::pow(std::max(0.0, 1 - std::pow(hit.distance / 384, 4)), 2);
    const double share = fade * level.settings.bounce * hit.color.a;
    return {light[0] * hit.color.r * share, light[1] * hit.color.g * share, light[2] * hit.color.b * share};
}

}  // namespace

Color tracedBounce(const Level& level, Point at, int rays) {
    // `referenceLight` moves a point to its pixel's centre, which may be inside the wall, so sight is asked apart.
    Level alone{.settings = {.ambient = {0, 0, 0, 1}}};
    const auto direct = [&](Point point) {
        alone.lights.clear();
        for (const Light& light : level.lights) {
            if (referenceSight(level.walls, light.position, point) > 0) alone.lights.push_back(light);
        }
        const Color light = referenceLight(alone, point);
        return Channels{light.r, light.g, light.b};
    };
    const std::vector<TracedSide> sides = tracedSidesOf(level);
    constexpr double pi = std::numbers::pi;
    Channels sum{};
    for (int ray = 0; ray < rays; ++ray) {
        const auto first = firstHit(sides, at, 2 * pi * (ray + 0.37) / rays);
        if (!first) continue;
        Channels light = direct(first->point);
        // Steps of the golden ratio spread the second rays evenly over the half circle in front of the wall.
        const double aside = std::fmod(0.25 + ray * std::numbers::phi, 1) - 0.5;
        if (const auto second = firstHit(sides, first->point, first->facing + pi * aside)) {
            const Channels more = thrownBack(level, *second, direct(second->point));
            for (int channel = 0; channel < 3; ++channel) light[channel] += more[channel];
        }
        const Channels arriving = thrownBack(level, *first, light);
        for (int channel = 0; channel < 3; ++channel) sum[channel] += arriving[channel] * 2 / rays;
    }
    const auto capped = [&](int channel) { return static_cast<float>(std::min(sum[channel], 1.0)); };
    return {capped(0), capped(1), capped(2), 1};
}

}  // namespace lightbake::test
