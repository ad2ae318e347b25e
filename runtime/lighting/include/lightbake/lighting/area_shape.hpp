#pragma once

#include <cstddef>
#include <lightbake/geometry/edge.hpp>
#include <lightbake/region.hpp>
#include <lightbake/wall.hpp>
#include <span>
#include <vector>

namespace lightbake::lighting {

class LightRows;

/// For each edge between the points, whether it is part of a slit, which runs there and back again to join a hole or
/// another piece. A slit is no border.
[[nodiscard]] std::vector<bool> findSlits(std::span<const Point> points);

/// The share that an area has of each point: min(1, depth inside its outline / feather).
///
/// The edges are kept in a BVH whose nodes are chains of consecutive edges. A chain that misses a box adds as much to
/// the winding number there as its chord does, so the work for a box follows the edges that are near it.
class AreaShape {
public:
    using Cover = geometry::Cover;

    AreaShape() = default;
    AreaShape(const Outline& outline, float feather);

    [[nodiscard]] const Box& bounds() const { return m_bounds; }

    /// `None` only if its share is 0 all over the box, and `Whole` only if it is 1.
    [[nodiscard]] Cover coverOf(const Box& box) const;

    /// Moves each cell of `rows`, which cover `region`, towards `color` by its share.
    void paint(Color color, const Region& region, LightRows& rows) const;

private:
    /// The edges from `m_points[begin]` to `m_points[end]`. With more than one it has a node.
    struct Chain {
        std::size_t begin = 0;
        std::size_t end = 0;
        std::size_t node = 0;

        [[nodiscard]] bool isEdge() const { return end - begin == 1; }
        [[nodiscard]] std::size_t middle() const { return (begin + end) / 2; }
        [[nodiscard]] Chain firstHalf() const { return {begin, middle(), node + 1}; }
        [[nodiscard]] Chain secondHalf() const { return {middle(), end, node + middle() - begin}; }
    };

    struct Node {
        Box box;
        bool isStraight = false;  ///< Its chord gives the same shares, to an eighth of an 8-bit level.
    };

    struct Crossing;
    struct Span;
    struct NearEdges;

    [[nodiscard]] Chain whole() const { return {0, m_points.size() - 1, 0}; }
    [[nodiscard]] Box boxOf(const Chain& chain) const;
    Box build(const Chain& chain);

    /// Conservative: false only if no edge is within `margin` of the box.
    [[nodiscard]] bool comesNear(const Chain& chain, const Box& box, double margin) const;
    [[nodiscard]] int windingAt(const Chain& chain, Point point) const;
    void findCrossings(const Chain& chain, const Region& cells, std::vector<Crossing>& crossings) const;
    void findNearEdges(const Chain& chain, NearEdges& near) const;

    /// The runs of `cells` whose centres are inside. Valid until the thread's next call.
    [[nodiscard]] const std::vector<Span>& spansIn(const Region& cells) const;

    /// `cells` lie in one row of blocks.
    void paintFeathered(Color color, const Region& cells, const Region& region, LightRows& rows) const;

    std::vector<Point> m_points;  ///< The first is repeated at the end.
    std::vector<bool> m_slits;
    std::vector<Node> m_nodes;  ///< In preorder.
    Box m_bounds;
    double m_feather = 0;
};

}  // namespace lightbake::lighting
