#include "line_key.hpp"

namespace lightbake::geometry {

void mergeCollinearLines(std::vector<Edge>& edges) {
    constexpr std::ptrdiff_t few = 256;
    const auto isThin = [](const Edge& edge) { return edge.kind == Edge::Kind::Thin; };
    if (std::ranges::count_if(edges, isThin) <= few) return;
    std::vector<KeyedEdge> keyed;
    for (const Edge& edge : edges) {
        if (isThin(edge)) keyed.emplace_back(edge);
    }
    std::erase_if(edges, isThin);
    std::sort(keyed.begin(), keyed.end());
    for (auto next = keyed.begin(); next != keyed.end();) {
        KeyedEdge run = *next;
        for (++next;
             next != keyed.end() && next->line == run.line && sortKeyOf(next->edge.from) < sortKeyOf(run.edge.to);
             ++next) {
            run.edge.to = std::ranges::max(run.edge.to, next->edge.to, {}, sortKeyOf);
        }
        edges.push_back(run.edge);
    }
}

}  // namespace lightbake::geometry
