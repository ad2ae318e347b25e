#include "edge_tree.hpp"

#include <array>

#include "sifting.hpp"

namespace lightbake::geometry {
namespace {

constexpr std::size_t maxInLeaf = 32;
constexpr double slabMargin = 1e-6;

/// The four split keys: twice the midpoint, and the direction. Edges that are close in all four lie side by side.
inline std::array<double, 4> traitsOf(const Edge& edge) {
    const Point along = edge.to - edge.from;
    const double turn = std::copysign(1, along.x + along.y);
    return {edge.from.x + edge.to.x, edge.from.y + edge.to.y, along.x * turn, along.y * turn};
}

/// Partitions the edges at the middle of the key with the widest range. Returns the size of the first half.
std::size_t halve(std::span<Edge> edges) {
    std::array<double, 4> least = traitsOf(edges.front());
    std::array<double, 4> most = least;
    for (const Edge& edge : edges) {
        const std::array<double, 4> traits = traitsOf(edge);
        for (std::size_t i = 0; i < traits.size(); ++i) {
            least[i] = std::min(least[i], traits[i]);
            most[i] = std::max(most[i], traits[i]);
        }
    }
    const int widest = std::ranges::max(std::array{0, 1, 2, 3}, {}, [&](int i) { return most[i] - least[i]; });
    const double middle = (least[widest] + most[widest]) / 2;
    // Stable, so that edges come out in one order under every standard library.
    return std::stable_partition(edges.begin(), edges.end(),
                                 [&](const Edge& edge) { return traitsOf(edge)[widest] < middle; }) -
           edges.begin();
}

}  // namespace

EdgeTree::EdgeTree(std::vector<Edge> edges) : m_edges(std::move(edges)), m_parts{{0, m_edges.size()}} {
    if (!m_edges.empty()) build(0, 0);
}

void EdgeTree::build(std::size_t index, int depth) {
    Part& part = m_parts[index];
    const std::span<Edge> edges = std::span(m_edges).subspan(part.first, part.count);
    const Edge longest = std::ranges::max(edges, {}, [](const Edge& e) { return dot(e.to - e.from, e.to - e.from); });
    const Point along = longest.to - longest.from;
    part.normal = Point{along.y, -along.x} * (std::copysign(1, along.y) / length(along));
    for (const Edge& edge : edges) {
        part.box = part.box.joined(edge.box());
        part.low =
            std::min({part.low, dot(part.normal, edge.from) - slabMargin, dot(part.normal, edge.to) - slabMargin});
        part.high =
            std::max({part.high, dot(part.normal, edge.from) + slabMargin, dot(part.normal, edge.to) + slabMargin});
    }
    if (edges.size() <= maxInLeaf) return;
    // Steps at every depth would take more memory than the edges do.
    if (depth % 3 == 2 && edges.size() > 16 * maxInLeaf) part.steps = stepsOf(edges);

    const std::size_t half = halve(edges);
    if (half == 0) return;  // They are all the same line.
    const std::size_t first = part.first;
    const std::size_t halves = part.halves = m_parts.size();
    m_parts.push_back({first, half});
    m_parts.push_back({first + half, edges.size() - half});
    build(halves, depth + 1);
    build(halves + 1, depth + 1);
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
void EdgeTree::search(const Part& part, const Reaches& reaches, const Touches& touches,
                      std::vector<Edge>& found) const {
    if (!reaches(part)) return;
    if (part.halves == 0) {
        std::ranges::copy_if(edgesOf(part), std::back_inserter(found), touches);
        return;
    }
    search(m_parts[part.halves], reaches, touches, found);
    search(m_parts[part.halves + 1], reaches, touches, found);
}

void EdgeTree::find(const Box& area, std::vector<Edge>& found) const {
    const auto reaches = [&](const Part& part) {
        if (!part.box.touches(area)) return false;
        const double middle = dot(part.normal, area.middle());
        const double spread = (part.normal.x * area.width() + std::abs(part.normal.y) * area.height()) / 2;
        return part.slabMeets(middle - spread, middle + spread);
    };
    search(
        m_parts.front(), reaches, [&](const Edge& edge) { return passesThrough(edge, area); }, found);
}

void EdgeTree::find(const Edge& segment, std::vector<Edge>& found) const {
    const auto reaches = [&](const Part& part) {
        const double start = dot(part.normal, segment.from);
        const double end = dot(part.normal, segment.to);
        return part.slabMeets(std::min(start, end), std::max(start, end)) &&
               passesThrough(segment, part.box.grown(slabMargin));
    };
    search(
        m_parts.front(), reaches, [&](const Edge& edge) { return crosses(edge, segment.from, segment.to); }, found);
}

/// Counts the edges to the right of the point.
int EdgeTree::windingIn(const Part& part, Point point) const {
    const double height = dot(part.normal, point);
    if (!(point.y >= part.box.top && point.y < part.box.bottom) || point.x > part.box.right || height > part.high)
        return 0;
    if (!part.steps.empty() && (point.x < part.box.left || height < part.low)) {
        return std::prev(std::ranges::upper_bound(part.steps, point.y, {}, &Step::y))->winding;
    }
    if (part.halves != 0) return windingIn(m_parts[part.halves], point) + windingIn(m_parts[part.halves + 1], point);
    int winding = 0;
    for (const Edge& edge : edgesOf(part)) {
        if ((edge.from.y <= point.y) == (edge.to.y <= point.y) || edge.kind == Edge::Kind::Thin) continue;
        const int down = edge.to.y > edge.from.y ? 1 : -1;
        if (cross(edge.to - edge.from, point - edge.from) * down > 0) winding += down;
    }
    return winding;
}

}  // namespace lightbake::geometry
