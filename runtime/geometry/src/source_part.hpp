// A soft source is the part of a disc that its centre sees. It is split into convex parts with no wall inside, because
// a ray meets such a part in one chord, which is either all seen or all hidden. What a point sees of a part is then a
// question of directions alone.
#pragma once

#include <lightbake/geometry/edge.hpp>
#include <lightbake/geometry/float_polygon.hpp>
#include <lightbake/wall.hpp>
#include <optional>
#include <span>
#include <vector>

namespace lightbake::geometry {

/// The directions clockwise from `first` to `last`, which are less than half a turn apart. Neither is a unit vector.
struct Cone {
    Point first;
    Point last;
};

/// The ellipse with a shape's centroid and second moments.
struct Ellipse {
    Point center;
    double xx = 0;  ///< Its half width across a unit vector x, y is the root of `xx y^2 - 2 xy x y + yy x^2`.
    double xy = 0;
    double yy = 0;
    double clearance = 0;  ///< From this far off, it stands for the shape.
};

/// A disc, or a convex polygon. Seen from a point outside it, its rays are in clockwise order of where they head.
struct SourcePart {
    Point center;  ///< Inside it, and off the lattice, so that it is in line with no wall.
    double radius = 0;
    std::span<const Point> corners;  ///< Clockwise offsets from `center`. A disc has none.
    double area = 0;
    double weight = 1;  ///< Its share of the source. The weights of a source sum to exactly 1, even as floats.
    Ellipse ellipse;

    /// If it is set, a ray counts by the cosine of its angle from the nearest point of these corners. Otherwise it
    /// counts by its chord.
    std::optional<FloatPolygon> nearestOf;

    /// The directions in which its light passes `point`.
    [[nodiscard]] Cone coneAt(Point point) const {
        const Point away = point - center;
        if (!corners.empty()) return polygonConeAt(away);
        const Point ahead = away * std::sqrt(std::max(dot(away, away) - radius * radius, 0.0));
        const Point aside = Point{-away.y, away.x} * radius;
        return {ahead - aside, ahead + aside};
    }

private:
    [[nodiscard]] Cone polygonConeAt(Point away) const;
};

struct Source {
    std::vector<SourcePart> parts;
    std::vector<Point> corners;  ///< What the parts point into.
    Circle clearDisc;            ///< As `Coverage::clearDisc`.
};

/// Replaces `source` with what `center` sees of the disc round it, less slivers. A disc that is too small, or too
/// hemmed in, has no parts. With `corners`, as in `Viewpoint`, those take the place of the disc.
void splitSource(std::span<const Edge> edges, Point center, double radius, std::span<const Point> corners,
                 Source& source);

}  // namespace lightbake::geometry
