#pragma once

#include <lightbake/geometry/edge.hpp>
#include <tuple>
#include <vector>

#include "culling.hpp"

namespace lightbake::geometry {

/// Identifies the infinite line through an edge on the lattice: (is steep, slope, intercept). Each number is one exact
/// quotient, rounded once, so edges of one square have equal keys exactly when they are collinear. For much longer
/// edges, rounding may err either way.
using LineKey = std::tuple<bool, double, double>;

inline LineKey lineKeyOf(const Edge& edge) {
    const Point along = edge.to - edge.from;
    const bool steep = std::abs(along.y) > std::abs(along.x);
    const double run = steep ? along.y : along.x;
    return {steep, (steep ? along.x : along.y) / run, cross(along, edge.from) / run};
}

/// An edge directed from its lexicographically smaller end.
struct KeyedEdge {
    LineKey line;
    Edge edge;
    bool turned;

    explicit KeyedEdge(const Edge& given)
        : line(lineKeyOf(given)), edge(given), turned(sortKeyOf(given.to) < sortKeyOf(given.from)) {
        if (turned) std::swap(edge.from, edge.to);
    }

    /// Groups collinear edges, in order along their line.
    bool operator<(const KeyedEdge& other) const {
        return line != other.line ? line < other.line : sortKeyOf(edge.from) < sortKeyOf(other.edge.from);
    }
};

/// Merges overlapping collinear thin edges, so that a query does not return all of them. Their points must be on the
/// lattice. Small inputs are left alone, since sorting would cost more than it saves.
void mergeCollinearLines(std::vector<Edge>& edges);

}  // namespace lightbake::geometry
