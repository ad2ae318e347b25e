#pragma once

#include <lightbake/geometry/walls.hpp>
#include <span>
#include <vector>

namespace lightbake::geometry {

/// A BVH over the edges of one square of the world. Each node is bounded by a slab along its longest edge as well as by
/// a box, since the boxes of long slanted edges overlap.
class EdgeTree {
public:
    explicit EdgeTree(std::vector<Edge> edges = {});

    /// Each appends the edges that touch the shape, in a deterministic order.
    void find(const Box& area, std::vector<Edge>& found) const;
    void find(const Edge& segment, std::vector<Edge>& found) const;

    /// The winding number of the solids' outlines at the point.
    [[nodiscard]] int windingAt(Point point) const { return windingIn(m_nodes.front(), point); }

private:
    /// From `y` to the next step, a horizontal line crosses a node's edges with this net winding (down is positive).
    struct Step {
        double y = 0;
        int winding = 0;
    };

    struct Node {
        std::size_t first = 0;
        std::size_t count = 0;
        std::size_t children = 0;  ///< The index of the first of two children, or 0 in a leaf.
        Box box;
        Point normal;  ///< The slab's normal, with x >= 0.
        double low = std::numeric_limits<double>::infinity();
        double high = -std::numeric_limits<double>::infinity();
        std::vector<Step> steps;  ///< Only in some large nodes.

        [[nodiscard]] bool slabMeets(double from, double to) const { return to >= low && from <= high; }
    };

    [[nodiscard]] std::span<const Edge> edgesOf(const Node& node) const {
        return std::span(m_edges).subspan(node.first, node.count);
    }

    void build(std::size_t index, int depth);
    [[nodiscard]] static std::vector<Step> stepsOf(std::span<const Edge> edges);
    [[nodiscard]] int windingIn(const Node& node, Point point) const;

    template <typename Reaches, typename Touches>
    void search(const Node& node, const Reaches& reaches, const Touches& touches, std::vector<Edge>& found) const;

    std::vector<Edge> m_edges;
    std::vector<Node> m_nodes;
};

}  // namespace lightbake::geometry
