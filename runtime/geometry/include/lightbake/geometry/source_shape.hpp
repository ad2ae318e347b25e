// A light's `source` as convex pieces. Those give the distance to it, and once they are cut to size and round the
// walls, each casts its shadows as a soft light does.
#pragma once

#include <lightbake/geometry/box_index.hpp>
#include <lightbake/geometry/float_polygon.hpp>
#include <lightbake/geometry/walls.hpp>
#include <lightbake/region.hpp>
#include <lightbake/shared_outline.hpp>
#include <span>
#include <vector>

namespace lightbake::geometry {

/// A clockwise convex polygon, or with fewer corners a segment or a point.
using ConvexPolygon = std::vector<Point>;

[[nodiscard]] Point meanOf(std::span<const Point> corners);

/// From the polygon's nearest point to `point`: 0,0 inside it.
[[nodiscard]] Point offsetFromPolygon(std::span<const Point> corners, Point point);

/// In the light's own frame.
class SourceShape {
public:
    struct Piece {
        ConvexPolygon corners;
        Box bounds;  ///< With the rounding.
        FloatPolygon inFloats;
    };

    explicit SourceShape(const Outline& outline);

    /// Lasts as long as the outline.
    [[nodiscard]] static const SourceShape& of(const SharedOutline& outline);

    [[nodiscard]] std::span<const Piece> pieces() const { return m_pieces; }

    /// The source reaches this far past its pieces: a circle is a point and its radius.
    [[nodiscard]] double rounding() const { return m_rounding; }
    [[nodiscard]] const Box& bounds() const { return m_bounds; }

    /// The farthest that it gets from 0,0.
    [[nodiscard]] double extent() const { return m_extent; }

    /// Replaces `pieces` with the indices of those whose bounds touch `area`, in ascending order.
    void find(const Box& area, std::vector<std::uint32_t>& pieces) const { m_index.find(area, pieces); }

    /// From its nearest point to `point`. Exact within `reach` of it, and no shorter than that elsewhere.
    [[nodiscard]] Point offsetTo(Point point, double reach) const;

    struct Emitters {
        std::vector<ConvexPolygon> polygons;  ///< In the world. Each has an area.
        std::vector<ConvexPolygon> buried;    ///< What is left out, but for slivers.
        bool areWhole = true;                 ///< No wall has buried a part of the source.
    };

    /// Places the source, and cuts it into polygons of at most about `size` a side, with no wall inside. What lies in
    /// a solid is left out, unless it is all of the source or a whole stretch of a line, which then shine as torches
    /// do.
    [[nodiscard]] Emitters emitters(Point center, Point heading, double size, const Walls& walls) const;

    /// About how many there would be, with no walls.
    [[nodiscard]] double emitterCount(double size) const;

private:
    void add(ConvexPolygon corners);
    [[nodiscard]] double sideFor(double size) const;

    std::vector<Piece> m_pieces;
    BoxIndex m_index;
    double m_rounding = 0;
    Box m_bounds;
    double m_extent = 0;
};

/// Writes how much an emitter counts for each of the cells, which are one row, and up to a vector more: the angle that
/// it fills, over the square of its distance, fading to 0 at `reach`. `corners` are offsets from `center`.
void weighEmitter(const FloatPolygon& corners, Point center, double reach, const Region& cells, float* weights);

}  // namespace lightbake::geometry
