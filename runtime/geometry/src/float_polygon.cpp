#include <lightbake/geometry/float_polygon.hpp>
#include <lightbake/vectors.hpp>

namespace lightbake::geometry {

FloatPolygon::FloatPolygon(std::span<const Point> corners) {
    const auto sideAt = [corners](std::size_t i) {
        return corners[(i + 1) % corners.size()] - corners[i % corners.size()];
    };
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Point along = sideAt(i);
        sides.push_back({static_cast<float>(corners[i].x), static_cast<float>(corners[i].y),
                         static_cast<float>(along.x), static_cast<float>(along.y),
                         static_cast<float>(1 / std::max(dot(along, along), 1e-24))});
    }
    const double first = length(sideAt(0));
    const Point axis = first > 0 ? sideAt(0) * (1 / first) : Point{1, 0};
    constexpr double rounding = 1e-6;
    isRectangle = corners.size() <= 2 || (corners.size() == 4 && length(sideAt(0) + sideAt(2)) < rounding &&
                                          std::abs(dot(axis, sideAt(1))) < rounding);
    axisX = static_cast<float>(axis.x);
    axisY = static_cast<float>(axis.y);
    const Point middle = (corners[0] + corners[corners.size() / 2]) * 0.5;
    middleX = static_cast<float>(middle.x);
    middleY = static_cast<float>(middle.y);
    halfLength = static_cast<float>(first / 2);
    halfWidth = corners.size() > 2 ? static_cast<float>(cross(axis, sideAt(1)) / 2) : 0;
}

}  // namespace lightbake::geometry
