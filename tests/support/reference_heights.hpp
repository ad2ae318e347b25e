// The height model as its manual states it: a ray caster in three dimensions, against every wall. It shares no code
// with the product. Glass with one `id` counts as one.
#pragma once

#include <array>
#include <lightbake/level.hpp>

namespace lightbake::test {

using Rgb = std::array<double, 3>;

/// What passes from the pixel at `at` to a lamp in the open, whose walls have no faces. A soft one takes `samples`.
[[nodiscard]] Rgb referenceLampSight(const Level& level, const Light& light, Point at, int samples,
                                     bool isFloor = false);

/// The same for a sun from above.
[[nodiscard]] Rgb referenceSunSight(const Level& level, Point at, int samples, bool isFloor = false);

/// For a sun in the plane. The caller extends the solids at the level's edge.
[[nodiscard]] Rgb referenceSideSight(const Level& level, Point at, int samples);

}  // namespace lightbake::test
