#pragma once

#include <lightbake/point.hpp>

namespace lightbake {

/// Maps a point to `origin + xAxis * x + yAxis * y`.
struct Affine {
    Point xAxis{1, 0};
    Point yAxis{0, 1};
    Point origin;

    [[nodiscard]] static Affine moved(Point by) { return {{1, 0}, {0, 1}, by}; }
    [[nodiscard]] static Affine scaled(double x, double y) { return {{x, 0}, {0, y}, {}}; }

    /// Clockwise about 0,0, and exact for quarter turns.
    [[nodiscard]] static Affine turned(double degrees);

    bool operator==(const Affine&) const = default;
    [[nodiscard]] Point operator()(Point p) const { return origin + xAxis * p.x + yAxis * p.y; }
    /// Without the translation, for offsets and directions.
    [[nodiscard]] Affine linear() const { return {xAxis, yAxis, {}}; }
    [[nodiscard]] Affine then(const Affine& next) const;
    [[nodiscard]] double determinant() const { return xAxis.x * yAxis.y - xAxis.y * yAxis.x; }

    /// The determinant must not be 0.
    [[nodiscard]] Affine inverse() const;
};

}  // namespace lightbake
