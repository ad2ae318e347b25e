#include "union_outline.hpp"

#include <algorithm>
#include <lightbake/geometry/walls.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/vectors.hpp>
#include <map>
#include <utility>

namespace lightbake::overlay {
namespace {

/// Slanted edges that only touch are rounded apart where the union cuts them, so each solid grows by a hair.
geometry::Obstacle grownSolid(const geometry::Obstacle& solid) {
    std::vector<geometry::Edge> edges;
    solid.forEachEdge([&edges](const geometry::Edge& edge) {
        if (edge.from != edge.to) edges.push_back(edge);
    });
    const auto isSlanted = [](const geometry::Edge& edge) {
        return edge.from.x != edge.to.x && edge.from.y != edge.to.y;
    };
    if (std::ranges::none_of(edges, isSlanted)) return solid;
    const auto normalOf = [](const geometry::Edge& edge) {
        const Point along = edge.to - edge.from;
        return Point{along.y, -along.x} * (1 / length(along));
    };
    const double outward = signedAreaOf(solid.points) > 0 ? 0.02 : -0.02;
    geometry::Obstacle grown;
    Point before = normalOf(edges.back());
    for (const geometry::Edge& edge : edges) {
        const Point after = normalOf(edge);
        // A miter, limited at a spike.
        grown.points.push_back(edge.from + (before + after) * (outward / std::max(1 + dot(before, after), 0.01)));
        before = after;
    }
    return grown;
}

/// Joins edges end to end, so that dashes go on round a curve.
std::vector<std::vector<Point>> chained(const std::vector<geometry::Edge>& edges) {
    std::multimap<std::pair<double, double>, Point> next;
    for (const geometry::Edge& edge : edges) {
        if (edge.kind != geometry::Edge::Kind::Buried) next.emplace(std::pair(edge.from.x, edge.from.y), edge.to);
    }
    std::vector<std::vector<Point>> chains;
    while (!next.empty()) {
        auto link = next.begin();
        std::vector<Point>& chain = chains.emplace_back(1, Point{link->first.first, link->first.second});
        for (; link != next.end(); link = next.find({chain.back().x, chain.back().y})) {
            chain.push_back(link->second);
            next.erase(link);
        }
    }
    return chains;
}

std::vector<std::vector<Point>> ownOutlinesOf(std::span<const geometry::Obstacle> solids) {
    std::vector<std::vector<Point>> outlines;
    for (const geometry::Obstacle& solid : solids) outlines.emplace_back(solid.points).push_back(solid.points.front());
    return outlines;
}

}  // namespace

std::vector<std::vector<Point>> outlineOfUnion(std::span<const geometry::Obstacle> solids, const Box& sight) {
    if (solids.size() < 2) return ownOutlinesOf(solids);
    geometry::Walls walls;
    for (const geometry::Obstacle& solid : solids) walls.add(grownSolid(solid));
    if (walls.crossMoreThan(limits::wallCrossings)) return ownOutlinesOf(solids);
    std::vector<geometry::Edge> edges;
    walls.edgesIn(sight.clipped(walls.extent().grown(1)), edges);
    return chained(edges);
}

}  // namespace lightbake::overlay
