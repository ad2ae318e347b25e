#pragma once

#include <lightbake/geometry/edge.hpp>
#include <tuple>

#include "sifting.hpp"

namespace lightbake::geometry {

/// Identifies the infinite line through an edge on the lattice: (is steep, slope, intercept). Each number is one exact
/// quotient, rounded once, so edges of one square have equal keys exactly when they are collinear. For much longer
/// edges, rounding may err either way.
using Carrier = std::tuple<bool, double, double>;

inline Carrier carrierOf(const Edge& edge) {
    const Point along = edge.to - edge.from;
    const bool steep = std::abs(along.y) > std::abs(along.x);
    const double run = steep ? along.y : along.x;
    return {steep, (steep ? along.x : along.y) / run, cross(along, edge.from) / run};
}

/// An edge directed from its lexicographically smaller end.
struct CarriedEdge {
    Carrier carrier;
    Edge edge;
    bool turned;

    explicit CarriedEdge(const Edge& given)
        : carrier(carrierOf(given)), edge(given), turned(rankOf(given.to) < rankOf(given.from)) {
        if (turned) std::swap(edge.from, edge.to);
    }

    /// Groups collinear edges, in order along their line.
    bool operator<(const CarriedEdge& other) const {
        return carrier != other.carrier ? carrier < other.carrier : rankOf(edge.from) < rankOf(other.edge.from);
    }
};

}  // namespace lightbake::geometry
