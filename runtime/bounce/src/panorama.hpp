// What an eye sees all round it, as a depth buffer over directions. A direction is a "turn" from 0 to 4, which runs
// clockwise from +x along the square |x| + |y| = 1, so that it needs no trigonometry.
#pragma once

#include <cmath>
#include <cstdint>
#include <lightbake/point.hpp>
#include <vector>

namespace lightbake::bounce {

/// Edges that cross no other, as planes for vector code. Each plane is padded with 0 to a multiple of `padding`.
struct EdgePlanes {
    static constexpr std::size_t padding = 16;

    std::vector<float> fromX;
    std::vector<float> fromY;
    std::vector<float> toX;
    std::vector<float> toY;
};

struct Panorama {
    /// The count of an even one.
    static constexpr int evenRays = 512;

    int count = 0;
    std::vector<float> turns;  ///< Ray `i` is in the middle of `turns[i]` and `turns[i + 1]`.
    std::vector<float> rayX;
    std::vector<float> rayY;
    std::vector<float> nearness;      ///< The ray ends at its direction over this.
    std::vector<std::int32_t> edges;  ///< What each ray meets, or -1.
};

[[nodiscard]] inline Point directionOfTurn(double turn) {
    const double x = std::abs(turn - 2) - 1;
    return {x, std::copysign(1 - std::abs(x), 2 - turn)};
}

/// Each looks at the edges that face the eye from within `range`. This casts one ray between every two of their ends,
/// which is exact. Its time grows with the square of their number.
void lookExactly(const EdgePlanes& edges, Point eye, Panorama& panorama);

/// This casts `evenRays`, at even steps of turn.
void lookEvenly(const EdgePlanes& edges, Point eye, Panorama& panorama);

}  // namespace lightbake::bounce
