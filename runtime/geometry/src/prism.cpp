#include "prism.hpp"

#include <algorithm>

namespace lightbake::geometry {
namespace {

struct SweptSide {
    Side side;
    double x = 0;                        ///< In the middle of the current band.
    const SweptSide* partner = nullptr;  ///< The right side of the last trapezoid that this was the left of.
    std::size_t trapezoid = 0;
};

/// A trapezoidal decomposition, by a sweep. A trapezoid goes on for as long as it has the same two sides.
std::vector<Trapezoid> trapezoidsOf(const std::vector<Edge>& edges) {
    std::vector<SweptSide> sides;
    std::vector<double> levels;
    for (const Edge& edge : edges) {
        if (edge.kind == Edge::Kind::Thin || edge.from.y == edge.to.y) continue;
        const auto [top, bottom] = std::minmax(edge.from.y, edge.to.y);
        sides.push_back({{top, bottom, Slant::through(edge.from, edge.to - edge.from), edge.from.y == top ? 1 : -1}});
        levels.insert(levels.end(), {top, bottom});
    }
    std::ranges::sort(sides, {}, [](const SweptSide& swept) { return swept.side.top; });
    std::ranges::sort(levels);
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());

    std::vector<Trapezoid> trapezoids;
    std::vector<SweptSide*> active;
    auto next = sides.begin();
    for (std::size_t level = 1; level < levels.size(); ++level) {
        const double top = levels[level - 1];
        const double bottom = levels[level];
        std::erase_if(active, [&](const SweptSide* swept) { return swept->side.bottom <= top; });
        for (; next != sides.end() && next->side.top <= top; ++next) active.push_back(&*next);
        for (SweptSide* swept : active) swept->x = swept->side.slant.xAt((top + bottom) / 2);
        if (!std::ranges::is_sorted(active, {}, &SweptSide::x)) std::ranges::sort(active, {}, &SweptSide::x);
        SweptSide* left = nullptr;
        int winding = 0;
        for (SweptSide* right : active) {
            if (winding == 0) left = right;
            winding += right->side.weight;
            if (winding != 0) continue;
            if (left->partner != right || trapezoids[left->trapezoid].bounds.bottom != top) {
                left->partner = right;
                left->trapezoid = trapezoids.size();
                trapezoids.push_back({{left->side.slant.xAt(top), top, right->side.slant.xAt(top), top},
                                      left->side.slant,
                                      right->side.slant});
            }
            Trapezoid& piece = trapezoids[left->trapezoid];
            piece.bounds = piece.bounds.joined({piece.left.xAt(bottom), bottom, piece.right.xAt(bottom), bottom});
        }
    }
    return trapezoids;
}

}  // namespace

Prism::Prism(const Extrusion& shared, std::uint32_t glassId, std::vector<Edge> outline)
    : extrusion(shared), glass(glassId) {
    for (const Edge& edge : outline) bounds = bounds.joined(edge.box());
    inside.assign(trapezoidsOf(outline), [](const Trapezoid& piece) { return piece.bounds; });
    edges = EdgeTree(std::move(outline));
}

bool Prism::touches(const Box& area) const {
    thread_local std::vector<Edge> found;
    found.clear();
    edges.find(area, found);
    return !found.empty() || edges.windingAt(area.middle()) != 0;
}

}  // namespace lightbake::geometry
