#include "edge_tree.hpp"

#include <array>

#include "culling.hpp"

namespace lightbake::geometry {
namespace {

constexpr std::size_t maxInLeaf = 32;
constexpr double slabMargin = 1e-6;

/// The four split keys: twice the midpoint, and the direction. Edges that are close in all four lie side by side.
inline std::array<double, 4> splitKeysOf(const Edge& edge) {
    const Point along = edge.to - edge.from;
    const double turn = std::copysign(1, along.x + along.y);
    return {edge.from.x + edge.to.x, edge.from.y + edge.to.y, along.x * turn, along.y * turn};
}

/// Partitions the edges at the middle of the key with the widest range. Returns the size of the first half.
std::size_t split(std::span<Edge> edges) {
    std::array<double, 4> low = splitKeysOf(edges.front());
    std::array<double, 4> high = low;
    for (const Edge& edge : edges) {
        const std::array<double, 4> keys = splitKeysOf(edge);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            low[i] = std::min(low[i], keys[i]);
            high[i] = std::max(high[i], keys[i]);
        }
    }
    const int widest = std::ranges::max(std::array{0, 1, 2, 3}, {}, [&](int i) { return high[i] - low[i]; });
    const double middle = (low[widest] + high[widest]) / 2;
    // Stable, so that edges come out in one order under every standard library.
    return std::stable_partition(edges.begin(), edges.end(),
                                 [&](const Edge& edge) { return splitKeysOf(edge)[widest] < middle; }) -
           edges.begin();
}

}  // namespace

EdgeTree::EdgeTree(std::vector<Edge> edges) : m_edges(std::move(edges)), m_nodes{{0, m_edges.size()}} {
    if (!m_edges.empty()) build(0, 0);
}

void EdgeTree::build(std::size_t index, int depth) {
    Node& node = m_nodes[index];
    const std::span<Edge> edges = std::span(m_edges).subspan(node.first, node.count);
    const Edge longest = std::ranges::max(edges, {}, [](const Edge& e) { return dot(e.to - e.from, e.to - e.from); });
    const Point along = longest.to - longest.from;
    node.normal = Point{along.y, -along.x} * (std::copysign(1, along.y) / length(along));
    for (const Edge& edge : edges) {
        node.box = node.box.joined(edge.box());
        node.low =
            std::min({node.low, dot(node.normal, edge.from) - slabMargin, dot(node.normal, edge.to) - slabMargin});
        node.high =
            std::max({node.high, dot(node.normal, edge.from) + slabMargin, dot(node.normal, edge.to) + slabMargin});
    }
    if (edges.size() <= maxInLeaf) return;
    // Steps at every depth would take more memory than the edges do.
    if (depth % 3 == 2 && edges.size() > 16 * maxInLeaf) node.steps = stepsOf(edges);

    const std::size_t half = split(edges);
    if (half == 0) return;  // They are all the same line.
    const std::size_t first = node.first;
    const std::size_t children = node.children = m_nodes.size();
    m_nodes.push_back({first, half});
    m_nodes.push_back({first + half, edges.size() - half});
    build(children, depth + 1);
    build(children + 1, depth + 1);
}

std::vector<EdgeTree::Step> EdgeTree::stepsOf(std::span<const Edge> edges) {
    std::vector<Step> changes;
    for (const Edge& edge : edges) {
        if (edge.kind != Edge::Kind::Thin) changes.insert(changes.end(), {{edge.from.y, 1}, {edge.to.y, -1}});
    }
    std::ranges::sort(changes, {}, &Step::y);
    std::vector<Step> steps{{-std::numeric_limits<double>::infinity(), 0}};
    int winding = 0;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        winding += changes[i].winding;
        const bool isLastHere = i + 1 == changes.size() || changes[i + 1].y != changes[i].y;
        if (isLastHere && winding != steps.back().winding) steps.push_back({changes[i].y, winding});
    }
    return steps;
}

template <typename Reaches, typename Touches>
void EdgeTree::search(const Node& node, const Reaches& reaches, const Touches& touches,
                      std::vector<Edge>& found) const {
    if (!reaches(node)) return;
    if (node.children == 0) {
        std::ranges::copy_if(edgesOf(node), std::back_inserter(found), touches);
        return;
    }
    search(m_nodes[node.children], reaches, touches, found);
    search(m_nodes[node.children + 1], reaches, touches, found);
}

void EdgeTree::find(const Box& area, std::vector<Edge>& found) const {
    const auto reaches = [&](const Node& node) {
        if (!node.box.touches(area)) return false;
        const double middle = dot(node.normal, area.middle());
        const double spread = (node.normal.x * area.width() + std::abs(node.normal.y) * area.height()) / 2;
        return node.slabMeets(middle - spread, middle + spread);
    };
    search(
        m_nodes.front(), reaches, [&](const Edge& edge) { return passesThrough(edge, area); }, found);
}

void EdgeTree::find(const Edge& segment, std::vector<Edge>& found) const {
    const auto reaches = [&](const Node& node) {
        const double start = dot(node.normal, segment.from);
        const double end = dot(node.normal, segment.to);
        return node.slabMeets(std::min(start, end), std::max(start, end)) &&
               passesThrough(segment, node.box.grown(slabMargin));
    };
    search(
        m_nodes.front(), reaches, [&](const Edge& edge) { return crosses(edge, segment.from, segment.to); }, found);
}

/// Counts the edges to the right of the point.
int EdgeTree::windingIn(const Node& node, Point point) const {
    const double height = dot(node.normal, point);
    if (!(point.y >= node.box.top && point.y < node.box.bottom) || point.x > node.box.right || height > node.high)
        return 0;
    if (!node.steps.empty() && (point.x < node.box.left || height < node.low)) {
        return std::prev(std::ranges::upper_bound(node.steps, point.y, {}, &Step::y))->winding;
    }
    if (node.children != 0)
        return windingIn(m_nodes[node.children], point) + windingIn(m_nodes[node.children + 1], point);
    int winding = 0;
    for (const Edge& edge : edgesOf(node)) {
        if ((edge.from.y <= point.y) == (edge.to.y <= point.y) || edge.kind == Edge::Kind::Thin) continue;
        const int down = edge.to.y > edge.from.y ? 1 : -1;
        if (cross(edge.to - edge.from, point - edge.from) * down > 0) winding += down;
    }
    return winding;
}

}  // namespace lightbake::geometry
