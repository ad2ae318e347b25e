#pragma once

#include <lightbake/light.hpp>
#include <lightbake/text.hpp>
#include <lightbake/wall.hpp>
#include <string>
#include <string_view>

/// How messages spell numbers and name things.
namespace lightbake::check {

/// With no more than `decimals` digits after the point, and no zeros at the end.
[[nodiscard]] std::string spelled(double number, int decimals = 2);
[[nodiscard]] std::string spelled(Point point);

/// `light "hall"`, or `the light at 420,310` if it has no id.
[[nodiscard]] std::string nameOf(const Light& light);
[[nodiscard]] std::string nameOf(const Wall& wall);
[[nodiscard]] std::string nameOf(const Zone& zone);

/// A rectangle's corner, a circle's centre, or the first of some points.
[[nodiscard]] Point startOf(const Outline& outline);

}  // namespace lightbake::check
