#pragma once

#include <cmath>
#include <lightbake/inequality.hpp>
#include <lightbake/limits.hpp>

namespace lightbake {

/// A position, an offset or a direction, in world pixels. The origin is top left, and y points down.
struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point& other) const { return x == other.x && y == other.y; }
    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(double factor) const { return {x * factor, y * factor}; }
};

/// False for a NaN.
[[nodiscard]] inline bool isWithinLimits(Point point) {
    return std::abs(point.x) <= limits::coordinate && std::abs(point.y) <= limits::coordinate;
}

}  // namespace lightbake
