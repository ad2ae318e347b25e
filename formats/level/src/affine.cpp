#include <cmath>
#include <lightbake/affine.hpp>
#include <numbers>

namespace lightbake {

Affine Affine::turned(double degrees) {
    const double quarters = std::fmod(degrees, 360) / 90;
    Point axis{std::cos(quarters * std::numbers::pi / 2), std::sin(quarters * std::numbers::pi / 2)};
    if (quarters == std::floor(quarters)) axis = {std::round(axis.x), std::round(axis.y)};
    return {axis, {-axis.y, axis.x}, {}};
}

Affine Affine::then(const Affine& next) const {
    return {next.linear()(xAxis), next.linear()(yAxis), next(origin)};
}

Affine Affine::inverse() const {
    const double area = determinant();
    return moved({-origin.x, -origin.y})
        .then({{yAxis.y / area, -xAxis.y / area}, {-yAxis.x / area, xAxis.x / area}, {}});
}

}  // namespace lightbake
