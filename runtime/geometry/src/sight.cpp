#include <lightbake/geometry/sight.hpp>

#include "horizon.hpp"

namespace lightbake::geometry {

void findVisibleSegments(std::span<const Edge> edges, Point eye, std::vector<VisibleSegment>& segments) {
    thread_local Horizon scratch;
    Horizon& horizon = scratch;
    horizon.build(edges, eye, Horizon::Target::Fronts);
    segments.clear();
    int previous = -1;
    for (int quarter = 0; quarter < 4; ++quarter) {
        double start = -1;
        for (const Horizon::Piece& piece : horizon.piecesOf(quarter)) {
            const Horizon::Profile& profile = horizon.profileOf(piece);
            if (profile.edge >= 0) {
                const auto hit = [&](double t) { return directionOf(quarter, t) * (1 / profile.nearness(t)); };
                if (profile.edge != previous) segments.push_back({profile.edge, hit(start)});
                segments.back().last = hit(piece.end);
            }
            previous = profile.edge;
            start = piece.end;
        }
    }
}

}  // namespace lightbake::geometry
