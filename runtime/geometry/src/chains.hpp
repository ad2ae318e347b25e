#pragma once

#include <cstdint>
#include <lightbake/geometry/edge.hpp>
#include <span>
#include <vector>

namespace lightbake::geometry {

/// Edges joined end to start into paths. Buried edges are left out.
class Chains {
public:
    /// Notches of solids that are too shallow to see are filled in, away from `exact`. Keeps its memory from one call
    /// to the next.
    void link(std::span<const Edge> edges, const Box& exact);

    /// Calls `visit(points, kind)` for each path. A ring ends with its first point.
    template <typename Visit>
    void forEach(const Visit& visit) const {
        for (const Chain& chain : m_chains) visit(std::span(m_points).subspan(chain.first, chain.count), chain.kind);
    }

private:
    struct Chain {
        std::size_t first;
        std::size_t count;
        Edge::Kind kind;
    };

    struct Link {
        int next = -1;
        bool hasPrevious = false;
        bool isWalked = false;
    };

    void findLinks(std::span<const Edge> edges);
    void joinAcrossSquares(std::span<const Edge> edges);
    void walk(std::span<const Edge> edges, int start);
    void fillNotches(std::size_t first, const Box& exact);

    std::vector<int> m_table;  ///< Edges by where they start, with linear probing.
    std::vector<Link> m_links;
    std::vector<int> m_loose;
    std::vector<Point> m_points;
    std::vector<double> m_filled;  ///< How deep a notch the edge to each point of a path covers.
    std::vector<Chain> m_chains;
};

}  // namespace lightbake::geometry
