#pragma once

#include <lightbake/geometry/edge.hpp>
#include <tuple>

#include "sifting.hpp"

namespace lightbake::geometry {

/// The endless line that an edge on the lattice lies on: whether it is steep, its slope, and where it meets the axis.
/// Each number is one exact quotient, rounded once, so the edges of one square have equal carriers just if they are in
/// line. Far longer edges may be told apart though they are in line, or be taken as in line within a rounding.
using Carrier = std::tuple<bool, double, double>;

inline Carrier carrierOf(const Edge& edge) {
    const Point along = edge.to - edge.from;
    const bool steep = std::abs(along.y) > std::abs(along.x);
    const double run = steep ? along.y : along.x;
    return {steep, (steep ? along.x : along.y) / run, cross(along, edge.from) / run};
}

/// An edge from its lesser end.
struct CarriedEdge {
    Carrier carrier;
    Edge edge;
    bool turned;

    explicit CarriedEdge(const Edge& given)
        : carrier(carrierOf(given)), edge(given), turned(rankOf(given.to) < rankOf(given.from)) {
        if (turned) std::swap(edge.from, edge.to);
    }

    /// Edges in line come together, in order along it.
    bool operator<(const CarriedEdge& other) const {
        return carrier != other.carrier ? carrier < other.carrier : rankOf(edge.from) < rankOf(other.edge.from);
    }
};

}  // namespace lightbake::geometry
