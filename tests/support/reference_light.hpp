// The lighting model as its manual states it: one point at a time, in doubles, against every wall. It shares no code
// with the product.
#pragma once

#include <array>
#include <cstdint>
#include <lightbake/level.hpp>
#include <span>
#include <vector>

namespace lightbake::test {

/// The picture that every image light of a level is taken to have.
struct ReferenceImage {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;
};

[[nodiscard]] bool insideSolid(std::span<const Wall> walls, Point point);

/// Adds how far along from `from` to `to`, as a share, the outline is met.
void meetOutline(const Outline& outline, Point from, Point to, std::vector<double>& shares);

/// How much of a point source in the open reaches `to`, lit wall faces included.
[[nodiscard]] double referenceSight(std::span<const Wall> walls, Point from, Point to, double faceDepth = 0);

/// Points spread evenly over the part of a disc that its centre sees, out of `count` over all of it.
[[nodiscard]] std::vector<Point> referenceSource(std::span<const Wall> walls, Point center, double radius, int count);

/// How far the point is from the outline of an area, negative outside it.
[[nodiscard]] double referenceDepth(const Outline& outline, Point point);

/// From the nearest point of the light's source.
[[nodiscard]] Point referenceOffset(const Light& light, Point at);

/// The share of a `source` that a point sees past flat walls. It must be a line of short stretches or a small convex
/// shape, with no wall through it.
[[nodiscard]] double referenceSourceSight(std::span<const Wall> walls, const Light& light, Point at);

/// The light at a point, with no animation and no `softness`. In `reveal` it is `1 - cover`.
[[nodiscard]] Color referenceLight(const Level& level, Point at, const ReferenceImage& image = {});

/// The colour, from 0 to 1, of art with the red and green of this normal, under lamps and a sun with no shadows.
[[nodiscard]] std::array<double, 3> referencePixel(const Level& level, Point at, std::array<double, 3> art,
                                                   std::array<int, 2> normal = {128, 128},
                                                   const ReferenceImage& image = {});

}  // namespace lightbake::test
