#pragma once

#include <lightbake/lighting/pose.hpp>
#include <numbers>
#include <vector>

#include "overlay/marks.hpp"

/// The polylines that marks are drawn along.
namespace lightbake::overlay {

/// Part of the ellipse `center + along * cos(t) + across * sin(t)`, for `t` within `half` of 0, true to a fifth of a
/// pixel.
[[nodiscard]] std::vector<Point> ellipseArc(Point center, Point along, Point across, double half = std::numbers::pi);

/// Where a light ends, in the picture. For a laser or a beam it is an arrow.
[[nodiscard]] std::vector<Point> outlineOfReach(const lighting::Pose& pose, const Viewport& viewport);

/// The outline without the slits that join its holes and pieces.
[[nodiscard]] std::vector<Outline> bordersOf(const Outline& outline);

}  // namespace lightbake::overlay
