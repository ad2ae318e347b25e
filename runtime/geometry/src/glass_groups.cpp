#include "glass_groups.hpp"

#include <numeric>
#include <optional>

#include "edge_tree.hpp"

namespace lightbake::geometry {
namespace {

bool areInContact(const Edge& one, const Edge& other) {
    return crosses(one, other.from, other.to) ||
           std::min({distanceTo(one, other.from), distanceTo(one, other.to), distanceTo(other, one.from),
                     distanceTo(other, one.to)}) <= glassContact;
}

class GlassGrouper {
public:
    explicit GlassGrouper(std::span<const Obstacle> obstacles)
        : m_obstacles(obstacles), m_parents(obstacles.size()), m_trees(obstacles.size()) {
        std::iota(m_parents.begin(), m_parents.end(), 0U);
    }

    std::uint32_t rootOf(std::uint32_t id) {
        while (m_parents[id] != id) id = m_parents[id] = m_parents[m_parents[id]];
        return id;
    }

    void joinIfTouching(std::uint32_t one, std::uint32_t other) {
        const auto [lower, higher] = std::minmax({rootOf(one), rootOf(other)});
        if (lower == higher || m_obstacles[one].extrusion != m_obstacles[other].extrusion) return;
        if (m_obstacles[one].points.size() > m_obstacles[other].points.size()) std::swap(one, other);
        if (holds(one, other) || holds(other, one) || outlinesMeet(one, other)) m_parents[higher] = lower;
    }

private:
    const EdgeTree& treeOf(std::uint32_t id) {
        if (!m_trees[id]) {
            std::vector<Edge> edges;
            m_obstacles[id].forEachEdge([&](const Edge& edge) { edges.push_back(edge); });
            m_trees[id].emplace(std::move(edges));
        }
        return *m_trees[id];
    }

    bool holds(std::uint32_t outer, std::uint32_t inner) {
        return treeOf(outer).windingAt(m_obstacles[inner].points.front()) != 0;
    }

    bool outlinesMeet(std::uint32_t smaller, std::uint32_t larger) {
        bool meet = false;
        m_obstacles[smaller].forEachEdge([&](const Edge& edge) {
            m_near.clear();
            if (!meet) treeOf(larger).find(edge.box().grown(glassContact), m_near);
            for (const Edge& other : m_near) meet = meet || areInContact(edge, other);
        });
        return meet;
    }

    std::span<const Obstacle> m_obstacles;
    std::vector<std::uint32_t> m_parents;  ///< A union-find forest.
    std::vector<std::optional<EdgeTree>> m_trees;
    std::vector<Edge> m_near;
};

}  // namespace

std::vector<std::uint32_t> groupGlass(std::span<const Obstacle> obstacles, const BoxIndex& index) {
    GlassGrouper grouper(obstacles);
    std::vector<std::uint32_t> found;
    for (std::uint32_t id = 0; id < obstacles.size(); ++id) {
        if (!obstacles[id].extrusion.tint) continue;
        index.find(Box::holding(obstacles[id].points).grown(glassContact), found);
        for (const std::uint32_t other : found) {
            if (other < id) grouper.joinIfTouching(id, other);
        }
    }
    std::vector<std::uint32_t> groups(obstacles.size());
    for (std::uint32_t id = 0; id < obstacles.size(); ++id) groups[id] = grouper.rootOf(id);
    return groups;
}

}  // namespace lightbake::geometry
