#include "chains.hpp"

#include <bit>
#include <lightbake/geometry/lattice.hpp>

#include "culling.hpp"

namespace lightbake::geometry {

void Chains::link(std::span<const Edge> edges, const Box& exact) {
    findLinks(edges);
    joinAcrossSquares(edges);
    m_points.clear();
    m_chains.clear();
    for (const bool rings : {false, true}) {
        for (int i = 0; i < std::ssize(edges); ++i) {
            if (edges[i].kind == Edge::Kind::Buried || m_links[i].isWalked || m_links[i].hasPrevious != rings) continue;
            const std::size_t first = m_points.size();
            walk(edges, i);
            if (edges[i].kind == Edge::Kind::Solid) fillNotches(first, exact);
            m_chains.push_back({first, m_points.size() - first, edges[i].kind});
        }
    }
}

void Chains::findLinks(std::span<const Edge> edges) {
    m_table.assign(std::bit_ceil(2 * edges.size() + 1), -1);
    m_links.assign(edges.size(), {});
    const std::size_t mask = m_table.size() - 1;
    const auto slotOf = [&](Point point) {
        const auto bits = [](double at) {
            return static_cast<std::uint64_t>(static_cast<std::int64_t>(at * latticePerPixel));
        };
        return ((bits(point.x) * 0x9e3779b97f4a7c15 + bits(point.y) * 0xc2b2ae3d27d4eb4f) >> 36) & mask;
    };
    for (int i = 0; i < std::ssize(edges); ++i) {
        if (edges[i].kind == Edge::Kind::Buried) continue;
        std::size_t slot = slotOf(edges[i].from);
        while (m_table[slot] >= 0) slot = (slot + 1) & mask;
        m_table[slot] = i;
    }
    for (int i = 0; i < std::ssize(edges); ++i) {
        for (std::size_t slot = slotOf(edges[i].to); m_table[slot] >= 0; slot = (slot + 1) & mask) {
            const int next = m_table[slot];
            if (edges[next].from != edges[i].to || edges[next].kind != edges[i].kind || m_links[next].hasPrevious)
                continue;
            m_links[i].next = next;
            m_links[next].hasPrevious = true;
            break;
        }
    }
}

/// A solid's edge that runs over two squares of the world comes as two that overlap. The first is made to end where
/// the second starts.
void Chains::joinAcrossSquares(std::span<const Edge> edges) {
    constexpr double searched = 4;
    constexpr double rounding = 1.5 / latticePerPixel;
    m_loose.clear();
    for (int i = 0; i < std::ssize(edges); ++i) {
        if (edges[i].kind == Edge::Kind::Solid && !m_links[i].hasPrevious) m_loose.push_back(i);
    }
    std::ranges::sort(m_loose, {}, [&](int i) { return std::pair(sortKeyOf(edges[i].from), i); });
    for (int i = 0; i < std::ssize(edges); ++i) {
        const Edge& edge = edges[i];
        if (edge.kind != Edge::Kind::Solid || m_links[i].next >= 0) continue;
        auto next = std::ranges::lower_bound(m_loose, edge.to.x - searched, {}, [&](int j) { return edges[j].from.x; });
        for (; next != m_loose.end() && edges[*next].from.x <= edge.to.x + searched; ++next) {
            const Edge& other = edges[*next];
            if (std::abs(other.from.y - edge.to.y) > searched || m_links[*next].hasPrevious) continue;
            if (dot(other.from - edge.from, other.to - other.from) <= 0) continue;
            if (distanceTo(edge, other.from) > rounding || distanceTo(other, edge.to) > rounding) continue;
            m_links[i].next = *next;
            m_links[*next].hasPrevious = true;
            break;
        }
    }
}

void Chains::walk(std::span<const Edge> edges, int start) {
    m_points.push_back(edges[start].from);
    for (int i = start; i >= 0 && !m_links[i].isWalked; i = m_links[i].next) {
        m_links[i].isWalked = true;
        m_points.push_back(m_links[i].next >= 0 ? edges[m_links[i].next].from : edges[i].to);
    }
}

/// Snapping makes a finely traced outline jagged, and each tooth would be a silhouette. Filling only adds to a solid,
/// so it opens no gap.
void Chains::fillNotches(std::size_t first, const Box& exact) {
    constexpr double maxDepth = 0.02;
    constexpr double maxWidth = 2;
    const Box kept = exact.grown(maxWidth + 1);
    const std::span<Point> points = std::span(m_points).subspan(first);
    m_filled.resize(std::max(m_filled.size(), points.size()));
    std::size_t count = 1;
    for (const Point point : points.subspan(1)) {
        double filled = 0;
        for (; count > 1; --count) {
            const Point along = point - points[count - 2];
            const Point toMiddle = points[count - 1] - points[count - 2];
            const double squared = dot(along, along);
            if (squared > maxWidth * maxWidth || cross(along, toMiddle) < 0 || kept.touches(Box::around(point, 0)))
                break;
            if (dot(along, toMiddle) <= 0 || dot(along, toMiddle) >= squared) break;
            const double depth = cross(along, toMiddle) / std::sqrt(squared) + std::max(filled, m_filled[count - 1]);
            if (depth > maxDepth) break;
            filled = depth;
        }
        m_filled[count] = filled;
        points[count++] = point;
    }
    m_points.resize(first + count);
}

}  // namespace lightbake::geometry
