#pragma once

#include <lightbake/light.hpp>
#include <lightbake/text.hpp>
#include <lightbake/wall.hpp>
#include <string>

namespace lightbake::check {

/// `light "hall"`, or `the light at 420,310` if it has no id.
[[nodiscard]] std::string nameOf(const Light& light);
[[nodiscard]] std::string nameOf(const Wall& wall);
[[nodiscard]] std::string nameOf(const Area& area);
[[nodiscard]] std::string nameOf(const Zone& zone);

/// A rectangle's corner, a circle's centre, or the first of some points.
[[nodiscard]] Point startOf(const Outline& outline);

}  // namespace lightbake::check
