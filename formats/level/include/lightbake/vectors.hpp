#pragma once

#include <algorithm>
#include <cmath>
#include <lightbake/point.hpp>
#include <numbers>
#include <span>

namespace lightbake {

inline double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` is clockwise of `a` on screen.
inline double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

/// Positive for a ring that runs clockwise on screen.
template <typename Points>
double signedAreaOf(const Points& ring) {
    double twice = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) twice += cross(ring[i > 0 ? i - 1 : ring.size() - 1], ring[i]);
    return twice / 2;
}

inline double length(Point v) {
    return std::sqrt(dot(v, v));
}

/// The unit vector of an angle in degrees, clockwise from +x.
inline Point headingOf(double degrees) {
    constexpr double pi = 3.141592653589793;  // Games include this as C++17, which has no std::numbers.
    const double radians = degrees * (pi / 180);
    return degrees == 0 ? Point{1, 0} : Point{std::cos(radians), std::sin(radians)};
}

inline Point nearestOnSegment(Point point, Point from, Point to) {
    const Point along = to - from;
    const double squared = dot(along, along);
    return squared == 0 ? from : from + along * std::clamp(dot(point - from, along) / squared, 0.0, 1.0);
}

}  // namespace lightbake
