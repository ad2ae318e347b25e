#pragma once

#include <lightbake/geometry/coverage.hpp>
#include <memory>
#include <vector>

#include "soft_shadows.hpp"

namespace lightbake::geometry {

/// The part of a solid that a hard light reaches between two rays.
struct Face {
    Box bounds;
    Point origin;
    Point firstRay;
    Point lastRay;
    int entry = 0;  ///< An index into `Outlines::edges`.
    int exit = -1;  ///< The same, or negative if the solid goes on out of reach.
};

/// A hard light's visibility polygon and lit faces, or a soft light's shadows.
struct Outlines {
    Point origin;
    Box bounds;
    Box dependsOn;
    bool unobstructed = false;
    double faceDepth = 0;
    Bundled<Side> sides;  ///< Their weights sum to 1 where the light is seen.
    std::vector<Face> faces;
    std::vector<Edge> edges;  ///< Kept only for `faces`.
    bool isSoft = false;      ///< `soft` takes the place of the sides and faces.
    std::unique_ptr<SoftShadows> soft;
};

/// Reuses the memory of `outlines`.
void castOutlines(const Walls& walls, const Viewpoint& viewpoint, Outlines& outlines);

/// Each appends the visible cells of `region`: in open space, and inside solids.
void fillOpenSpace(const Outlines& outlines, Region region, Runs& runs);
void fillFaces(const Outlines& outlines, const Region& region, Runs& runs);

}  // namespace lightbake::geometry
