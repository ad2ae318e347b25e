// What an eye sees all round it, as a depth buffer over directions. A direction is a "turn" from 0 to 4, which runs
// clockwise from +x along the square |x| + |y| = 1, so that it needs no trigonometry.
#pragma once

#include <cmath>
#include <cstdint>
#include <lightbake/point.hpp>
#include <vector>

#include "edge_planes.hpp"

namespace lightbake::bounce {

struct Panorama {
    /// The number of rays that `lookEvenly` casts.
    static constexpr int evenRays = 512;

    int count = 0;
    std::vector<float> turns;  ///< Ray `i` is in the middle of `turns[i]` and `turns[i + 1]`.
    std::vector<float> rayX;
    std::vector<float> rayY;
    std::vector<float> nearness;      ///< The ray ends at its direction over this.
    std::vector<std::int32_t> edges;  ///< What each ray meets, or -1.
};

/// The pieces of edges that an eye sees. Distances run along each edge from its start.
struct SeenEdges {
    int count = 0;
    std::vector<std::int32_t> edges;
    std::vector<float> froms;
    std::vector<float> tos;
    std::vector<float> feet;     ///< Where the edge's line is nearest to the eye.
    std::vector<float> heights;  ///< How near that is.
};

[[nodiscard]] inline Point directionOfTurn(double turn) {
    const double x = std::abs(turn - 2) - 1;
    return {x, std::copysign(1 - std::abs(x), 2 - turn)};
}

/// Each looks at the edges that face the eye from within `range`, and none may cross another. This casts one ray
/// between every two of their ends, which is exact. Its time grows with the square of their number. It leaves out those
/// whose line passes within `minHeight`.
void lookExactly(const EdgePlanes& edges, Point eye, double minHeight, SeenEdges& seen);

/// This casts `evenRays`, at even steps of turn.
void lookEvenly(const EdgePlanes& edges, Point eye, Panorama& panorama);

}  // namespace lightbake::bounce
