#pragma once

#include <lightbake/geometry/lattice.hpp>
#include <optional>

#include "culling.hpp"
#include "penumbra_kernels.hpp"

namespace lightbake::geometry {

inline Point unitOf(Point direction) {
    return direction * (1 / std::sqrt(dot(direction, direction) + 1e-60));
}

/// The light that gets to the cells of a penumbra that are inside a solid. It fades by the length of each ray in the
/// solid, which has no closed form over a source, so this is adaptive quadrature.
class FaceLight {
public:
    FaceLight(const Penumbra& penumbra, double depth) : m_penumbra(penumbra), m_depth(depth) {
        m_tolerance = 0.02 / std::sqrt(penumbra.part->weight);
        for (const FaceBand* band : penumbra.bands) {
            m_maxCount += band->crossing != FaceBand::Crossing::OutOfSolid;
            if (band->crossing == FaceBand::Crossing::Line && pierces(*band)) m_leastUnevenness = 0.7;
        }
    }

    /// Rays that cross more edges than this bring no light.
    [[nodiscard]] int maxCount() const { return m_maxCount; }

    /// Sums the rays in `cone`, which all cross `count` edges. `from` and `to` are the shares of the part that come
    /// before its first and last rays.
    [[nodiscard]] double over(Point cell, int count, const Cone& cone, double from, double to) {
        m_cell = cell;
        m_count = count;
        // The rays at the very ends graze corners, and might fall on either side of them.
        const Point start = unitOf(cone.first);
        const Point end = unitOf(cone.last);
        const Point inwards = (end - start) * 0.0005;
        const Sample first{start, from, fadeAlong(start + inwards)};
        const Sample last{end, to, fadeAlong(end - inwards)};
        constexpr int maxSplits = 10;
        if (m_penumbra.bands.size() > 1) {
            // The bottom of a crack is a peak that even steps might miss.
            if (const std::optional<Point> peak = towardsNearestCorner({start + inwards, end - inwards})) {
                const Sample middle = sampleAt(*peak, fadeAlong(*peak), first, last);
                return between(first, middle, maxSplits) + between(middle, last, maxSplits);
            }
        }
        return between(first, last, maxSplits);
    }

private:
    struct Sample {
        Point direction;
        double share;
        double fade;
    };

    /// Where a line comes out of a solid, the light ends in a step, which only close rays find.
    [[nodiscard]] bool pierces(const FaceBand& line) const {
        return std::ranges::any_of(m_penumbra.bands, [&](const FaceBand* band) {
            return band->crossing == FaceBand::Crossing::IntoSolid &&
                   crosses({band->from, band->to}, line.from, line.to);
        });
    }

    [[nodiscard]] std::optional<Point> towardsNearestCorner(const Cone& cone) const {
        std::optional<Point> nearest;
        for (const FaceBand* band : m_penumbra.bands) {
            const Point way = m_cell - band->from;
            if (cross(cone.first, way) <= 0 || cross(way, cone.last) <= 0) continue;
            if (!nearest ||
                std::pair(dot(way, way), sortKeyOf(way)) < std::pair(dot(*nearest, *nearest), sortKeyOf(*nearest)))
                nearest = way;
        }
        if (!nearest) return std::nullopt;
        return unitOf(*nearest);
    }

    [[nodiscard]] Sample sampleAt(Point direction, double fade, const Sample& first, const Sample& last) const {
        return {direction,
                std::clamp<double>(shareBefore(*m_penumbra.part, m_cell, direction), first.share, last.share), fade};
    }

    [[nodiscard]] double between(const Sample& first, const Sample& last, int splitsLeft) const {
        const Point direction = unitOf(first.direction + last.direction);
        const double fade = fadeAlong(direction);
        const double share = last.share - first.share;
        const double width = (1 - dot(first.direction, last.direction)) / 2;
        const double unevenness = m_leastUnevenness + std::abs(first.fade - fade) + std::abs(last.fade - fade) + width;
        // These weights are exact for a cubic over a disc.
        if (splitsLeft == 0 || unevenness * share < m_tolerance) return share * (first.fade + 6 * fade + last.fade) / 8;
        const Sample middle = sampleAt(direction, fade, first, last);
        return between(first, middle, splitsLeft - 1) + between(middle, last, splitsLeft - 1);
    }

    [[nodiscard]] double fadeAlong(Point direction) const {
        int crossed = 0;
        double inSolid = -1;
        double pastLine = 0;
        for (const FaceBand* band : m_penumbra.bands) {
            if (cross(m_cell - band->from, direction) < 0 || cross(m_cell - band->to, direction) >= 0) continue;
            const Point along = band->to - band->from;
            const double perHeight = 1 / cross(along, direction);
            const double distance = cross(along, m_cell - band->from) * perHeight;
            if (!(distance < m_depth)) continue;
            if (band->crossing == FaceBand::Crossing::OutOfSolid) return 0;
            if (band->crossing == FaceBand::Crossing::IntoSolid) {
                inSolid = std::max(inSolid, distance);
            } else {
                // Rounding may leave a line a hair in front of the face that it lies along.
                pastLine = std::max(pastLine, distance - length(along) * perHeight / latticePerPixel);
            }
            ++crossed;
        }
        // An edge that is farther off stops the ray, and so does a line that is outside the solid.
        return crossed < m_count || pastLine > inSolid ? 0 : 1 - inSolid / m_depth;
    }

    const Penumbra& m_penumbra;
    double m_depth;
    double m_tolerance = 0;
    double m_leastUnevenness = 0;
    int m_maxCount = 0;
    Point m_cell;
    int m_count = 0;
};

}  // namespace lightbake::geometry
