#pragma once

#include <algorithm>
#include <lightbake/vectors.hpp>
#include <limits>

namespace lightbake {

/// An axis-aligned bounding box, border included. The default one is empty.
struct Box {
    double left = std::numeric_limits<double>::infinity();
    double top = std::numeric_limits<double>::infinity();
    double right = -std::numeric_limits<double>::infinity();
    double bottom = -std::numeric_limits<double>::infinity();

    static Box around(Point center, double reach) {
        return {center.x - reach, center.y - reach, center.x + reach, center.y + reach};
    }
    static Box between(Point a, Point b) { return around(a, 0).joined(around(b, 0)); }
    template <typename Points>
    static Box holding(const Points& points) {
        Box box;
        for (const Point point : points) box = box.joined(around(point, 0));
        return box;
    }

    bool operator==(const Box& other) const {
        return left == other.left && top == other.top && right == other.right && bottom == other.bottom;
    }
    [[nodiscard]] bool empty() const { return !(left <= right && top <= bottom); }
    [[nodiscard]] double width() const { return right - left; }
    [[nodiscard]] double height() const { return bottom - top; }
    [[nodiscard]] Point middle() const { return {(left + right) / 2, (top + bottom) / 2}; }
    /// The offset to the nearest point of the box: 0,0 if the point is inside.
    [[nodiscard]] Point offsetFrom(Point point) const {
        return Point{std::min(std::max(point.x, left), right), std::min(std::max(point.y, top), bottom)} - point;
    }
    [[nodiscard]] bool touches(const Box& other) const {
        return left <= other.right && other.left <= right && top <= other.bottom && other.top <= bottom;
    }
    [[nodiscard]] Box grown(double margin) const {
        return {left - margin, top - margin, right + margin, bottom + margin};
    }
    [[nodiscard]] Box moved(Point by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }
    [[nodiscard]] Box joined(const Box& other) const {
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    [[nodiscard]] Box clipped(const Box& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
};

}  // namespace lightbake
