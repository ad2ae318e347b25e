#include "mark_outlines.hpp"

#include <algorithm>
#include <cmath>
#include <lightbake/lighting/area_shape.hpp>
#include <lightbake/outline_points.hpp>

namespace lightbake::overlay {

std::vector<Point> ellipseArc(Point center, Point along, Point across, double half) {
    const double radius = std::max(length(along), length(across));
    const auto steps = static_cast<int>(std::clamp(half * 1.6 * std::sqrt(radius), 12.0, 4096.0));
    std::vector<Point> points;
    points.reserve(steps + 3);
    for (int step = 0; step <= steps; ++step) {
        const double t = half * (2.0 * step / steps - 1);
        points.push_back(center + along * std::cos(t) + across * std::sin(t));
    }
    return points;
}

std::vector<Point> outlineOfReach(const lighting::Pose& pose, const Viewport& viewport) {
    const Point center = viewport.toPicture(pose.center);
    const Point along = headingOf(pose.angle) * (pose.radius * viewport.zoom);
    const Point across = Point{-along.y, along.x} * pose.stretch;
    if (pose.shape == Shape::Laser || pose.shape == Shape::Beam) {
        const Point tip = center + along;
        const Point back = along * std::min(8 / std::max(length(along), 1.0), 0.3);
        const Point barb = Point{-back.y, back.x} * 0.5;
        return {center, tip, tip - back + barb, tip, tip - back - barb};
    }
    if (pose.spread < 360) {
        const Point rim = headingOf(pose.spread / 2);
        std::vector<Point> cone = ellipseArc(center, along, across, std::atan2(rim.y, rim.x * pose.stretch));
        cone.insert(cone.end(), {center, cone.front()});
        return cone;
    }
    if (pose.shape != Shape::Image) return ellipseArc(center, along, across);
    const Point first = center - along - across;
    return {first, center + along - across, center + along + across, center - along + across, first};
}

std::vector<Outline> bordersOf(const Outline& outline) {
    std::vector<Point> ring(pointsOf(outline).begin(), pointsOf(outline).end());
    if (!ring.empty()) ring.push_back(ring.front());
    const std::vector<bool> slits = lighting::findSlits(ring);
    if (std::ranges::find(slits, true) == slits.end()) return {outline};
    std::vector<Outline> borders;
    for (std::size_t i = 0; i < slits.size(); ++i) {
        if (slits[i]) continue;
        if (i == 0 || slits[i - 1]) borders.emplace_back(Line{{ring[i]}});
        std::get<Line>(borders.back()).points.push_back(ring[i + 1]);
    }
    return borders;
}

}  // namespace lightbake::overlay
