// Occlusion culling for a soft source. A path of walls hides from all of the source whatever is farther than all of
// the path, and in a direction that lies between the penumbrae of two of its points.
#pragma once

#include <array>
#include <span>

#include "chains.hpp"
#include "source_part.hpp"

namespace lightbake::geometry {

/// For each direction from a source's centre, a distance past which none of its light gets. It errs on the far side.
class UmbraMap {
public:
    /// Light is taken to get `faceDepth` into a wall, and never past `reach`.
    void build(const Chains& chains, Point center, double radius, double faceDepth, double reach);

    [[nodiscard]] bool hides(Point point) const {
        const Point away = point - m_disc.center;
        const double depth = m_depths[static_cast<int>(binAt(away)) % bins];
        return dot(away, away) > depth * depth;
    }

    [[nodiscard]] bool hides(const Edge& edge) const;

    /// It may hide some point of the edge.
    [[nodiscard]] bool mayHide(const Edge& edge) const;

    /// How much farther, at most, light that passes `point` gets.
    [[nodiscard]] double reachPast(Point point) const;

    /// Holds all that is not hidden.
    [[nodiscard]] Box bounds() const;

private:
    static constexpr int bins = 512;

    /// A stretch of a path, which hides the bins from `first` to `last`. They count on past a full turn.
    struct Screen {
        double first;
        double last;
        double depth;
    };

    /// A pseudo-angle, from 0 to `bins`, clockwise from +x.
    static double binAt(Point direction) {
        const double share = direction.x / (std::abs(direction.x) + std::abs(direction.y) + 1e-30);
        return (direction.y >= 0 ? 1 - share : 3 + share) * (bins / 4.0);
    }

    /// The bins from one pseudo-angle to another, the short way round.
    static double turnBetween(double from, double to, bool clockwise);

    void tracePath(std::span<const Point> points, std::vector<Screen>& screens) const;
    void addScreen(const Screen& screen);
    [[nodiscard]] Cone coneOf(const Edge& edge) const;
    /// The least and the greatest.
    [[nodiscard]] std::pair<double, double> depthsIn(const Cone& cone) const;

    SourcePart m_disc;
    std::array<float, bins> m_depths{};
};

}  // namespace lightbake::geometry
