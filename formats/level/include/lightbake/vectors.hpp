#pragma once

#include <algorithm>
#include <cmath>
#include <lightbake/point.hpp>
#include <numbers>

namespace lightbake {

inline double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` is clockwise of `a` on screen.
inline double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

inline double length(Point v) {
    return std::sqrt(dot(v, v));
}

/// The unit vector of an angle in degrees, clockwise from +x.
inline Point headingOf(double degrees) {
    const double radians = degrees * (std::numbers::pi / 180);
    return degrees == 0 ? Point{1, 0} : Point{std::cos(radians), std::sin(radians)};
}

inline Point nearestOnSegment(Point point, Point from, Point to) {
    const Point along = to - from;
    const double squared = dot(along, along);
    return squared == 0 ? from : from + along * std::clamp(dot(point - from, along) / squared, 0.0, 1.0);
}

}  // namespace lightbake
