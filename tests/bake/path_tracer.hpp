// Bounce as the manual states it, by following rays against every wall. It shares no code with the product.
#pragma once

#include <lightbake/level.hpp>

namespace lightbake::test {

/// At a point in the open, from `rays` paths of two bounces each. The walls are rectangles, polygons and lines, and
/// every light and wall of the level counts.
[[nodiscard]] Color tracedBounce(const Level& level, Point at, int rays);

}  // namespace lightbake::test
