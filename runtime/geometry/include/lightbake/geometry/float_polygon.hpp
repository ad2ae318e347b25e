#pragma once

#include <lightbake/point.hpp>
#include <span>
#include <vector>

namespace lightbake::geometry {

/// A clockwise convex polygon, a segment or a point, with all that vector code needs of it worked out once.
struct FloatPolygon {
    struct Side {
        float x = 0;  ///< Of its start.
        float y = 0;
        float alongX = 0;
        float alongY = 0;
        float perSquaredLength = 0;
    };

    FloatPolygon() = default;
    explicit FloatPolygon(std::span<const Point> corners);

    std::vector<Side> sides;

    /// A segment and a point count as rectangles. Their length runs along the unit vector `axis`.
    bool isRectangle = false;
    float middleX = 0;
    float middleY = 0;
    float axisX = 1;
    float axisY = 0;
    float halfLength = 0;
    float halfWidth = 0;
};

}  // namespace lightbake::geometry
