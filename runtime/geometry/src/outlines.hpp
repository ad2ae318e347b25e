#pragma once

#include <lightbake/geometry/coverage.hpp>
#include <vector>

namespace lightbake::geometry {

/// A line that is not level, by a point and its run over rise. Whatever shares a line finds it in this one way, so
/// neighbouring outlines leave no cell out and take none twice.
struct Slant {
    Point anchor;
    double slope = 0;

    static Slant through(Point anchor, Point direction) { return {anchor, direction.x / direction.y}; }
    [[nodiscard]] double xAt(double y) const { return anchor.x + (y - anchor.y) * slope; }
};

/// Going right over it, between `top` and `bottom`, `weight` more points of the source come into sight.
struct Side {
    double top = 0;
    double bottom = 0;
    Slant slant;
    int weight = 0;
};

/// The part of a solid that one point of the source lights between two rays.
struct Face {
    Box bounds;
    Point origin;
    Point firstRay;
    Point lastRay;
    int entry = 0;  ///< An index into `Outlines::edges`.
    int exit = -1;  ///< The same, or negative if the solid goes on out of reach.
};

/// The sum of what each point of a source sees.
struct Outlines {
    static constexpr std::size_t bundleSize = 32;

    Point origin;
    Box bounds;
    Box dependsOn;
    bool unobstructed = false;
    double faceDepth = 0;
    int points = 1;  ///< The weight at which all of the source is seen.
    int facePoints = 1;
    std::vector<Side> sides;
    std::vector<Box> bundles;  ///< Each holds `bundleSize` sides in a row.
    std::vector<Face> faces;
    std::vector<Edge> edges;  ///< Kept only for `faces`.
};

/// Reuses the memory of `outlines`.
void castOutlines(const Walls& walls, const Viewpoint& viewpoint, Outlines& outlines);

/// Each appends the cells of `region` that are seen: in the open, and inside solids.
void fillOpenSpace(const Outlines& outlines, Region region, Runs& runs);
void fillFaces(const Outlines& outlines, const Region& region, Runs& runs);

}  // namespace lightbake::geometry
