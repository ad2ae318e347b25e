#pragma once

#include <lightbake/geometry/coverage.hpp>
#include <vector>

namespace lightbake::geometry {

/// A non-horizontal line, as a point and dx/dy. Polygons that share a line evaluate it identically, so they neither
/// miss a cell nor cover one twice.
struct Slant {
    Point anchor;
    double slope = 0;

    static Slant through(Point anchor, Point direction) { return {anchor, direction.x / direction.y}; }
    [[nodiscard]] double xAt(double y) const { return anchor.x + (y - anchor.y) * slope; }
};

/// A weighted polygon edge: crossing it rightwards, between `top` and `bottom`, reveals `weight` more sample points.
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

/// The sum of the visibility polygons of a source's sample points.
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
    std::vector<Box> bundles;  ///< The bounds of each run of `bundleSize` sides.
    std::vector<Face> faces;
    std::vector<Edge> edges;  ///< Kept only for `faces`.
};

/// Reuses the memory of `outlines`.
void castOutlines(const Walls& walls, const Viewpoint& viewpoint, Outlines& outlines);

/// Each appends the visible cells of `region`: in open space, and inside solids.
void fillOpenSpace(const Outlines& outlines, Region region, Runs& runs);
void fillFaces(const Outlines& outlines, const Region& region, Runs& runs);

}  // namespace lightbake::geometry
