#pragma once

#include <lightbake/geometry/walls.hpp>
#include <span>
#include <vector>

namespace lightbake::geometry {

/// The edges of one square of the world, halved until few are left, so that a search costs about what it finds. Each
/// part is bounded by a slab along its longest edge as well as by a box, since long slanted edges share their boxes.
class EdgeTree {
public:
    explicit EdgeTree(std::vector<Edge> edges = {});

    /// Each appends the edges that touch it, always in the same order.
    void find(const Box& area, std::vector<Edge>& found) const;
    void find(const Edge& segment, std::vector<Edge>& found) const;

    /// How often the outlines of solids go round the point.
    [[nodiscard]] int windingAt(Point point) const { return windingIn(m_parts.front(), point); }

private:
    /// From `y` down to the next step, a level line crosses a part's edges this many more times downwards than upwards.
    struct Step {
        double y = 0;
        int winding = 0;
    };

    struct Part {
        std::size_t first = 0;
        std::size_t count = 0;
        std::size_t halves = 0;  ///< The first of two, or 0 if it has none.
        Box box;
        Point normal;  ///< Of the slab. Never to the left.
        double low = std::numeric_limits<double>::infinity();
        double high = -std::numeric_limits<double>::infinity();
        std::vector<Step> steps;  ///< Only in some of the large parts.

        [[nodiscard]] bool slabMeets(double least, double most) const { return most >= low && least <= high; }
    };

    [[nodiscard]] std::span<const Edge> edgesOf(const Part& part) const {
        return std::span(m_edges).subspan(part.first, part.count);
    }

    void build(std::size_t index, int depth);
    [[nodiscard]] static std::vector<Step> stepsOf(std::span<const Edge> edges);
    [[nodiscard]] int windingIn(const Part& part, Point point) const;

    template <typename Reaches, typename Touches>
    void search(const Part& part, const Reaches& reaches, const Touches& touches, std::vector<Edge>& found) const;

    std::vector<Edge> m_edges;
    std::vector<Part> m_parts;
};

}  // namespace lightbake::geometry
