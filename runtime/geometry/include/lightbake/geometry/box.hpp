#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace lightbake::geometry {

struct Vec {
    double x = 0;
    double y = 0;

    bool operator==(const Vec&) const = default;
    Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
    Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
    Vec operator*(double factor) const { return {x * factor, y * factor}; }
};

inline double dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` is clockwise of `a` on screen.
inline double cross(Vec a, Vec b) {
    return a.x * b.y - a.y * b.x;
}

inline double length(Vec v) {
    return std::sqrt(dot(v, v));
}

inline Vec nearestOnSegment(Vec point, Vec from, Vec to) {
    const Vec along = to - from;
    const double squared = dot(along, along);
    return squared == 0 ? from : from + along * std::clamp(dot(point - from, along) / squared, 0.0, 1.0);
}

/// An upright rectangle that holds its own border. The default one is empty.
struct Box {
    double left = std::numeric_limits<double>::infinity();
    double top = std::numeric_limits<double>::infinity();
    double right = -std::numeric_limits<double>::infinity();
    double bottom = -std::numeric_limits<double>::infinity();

    static Box around(Vec center, double reach) {
        return {center.x - reach, center.y - reach, center.x + reach, center.y + reach};
    }
    static Box between(Vec a, Vec b) { return around(a, 0).joined(around(b, 0)); }

    bool operator==(const Box&) const = default;
    [[nodiscard]] bool empty() const { return !(left <= right && top <= bottom); }
    [[nodiscard]] double width() const { return right - left; }
    [[nodiscard]] double height() const { return bottom - top; }
    [[nodiscard]] bool touches(const Box& other) const {
        return left <= other.right && other.left <= right && top <= other.bottom && other.top <= bottom;
    }
    [[nodiscard]] Box grown(double margin) const {
        return {left - margin, top - margin, right + margin, bottom + margin};
    }
    [[nodiscard]] Box joined(const Box& other) const {
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    [[nodiscard]] Box clipped(const Box& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
};

}  // namespace lightbake::geometry
