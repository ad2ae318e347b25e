// A visibility polygon: the nearest edge in every direction from a point.
//
// Directions are split into four quarters, like the faces of a cube map. In a quarter a direction is (1, t), with t
// from -1 to 1, and the inverse of the depth at which it meets an edge is linear in t. So the nearest edges are the
// upper envelope of line segments, which divide and conquer finds in O(n log n) time, crossing edges included. It needs
// no angles, no rays to either side of a corner and no ordered set, and two edges that share a corner share its t
// exactly, so no light slips between them.
#pragma once

#include <array>
#include <lightbake/geometry/walls.hpp>
#include <span>
#include <vector>

namespace lightbake::geometry {

/// Quarters go clockwise from the one that looks along +x, and so does t.
inline Point directionOf(int quarter, double t) {
    const std::array<Point, 4> directions{{{1, t}, {-t, 1}, {-1, -t}, {t, -1}}};
    return directions[quarter];
}

class Horizon {
public:
    enum class Target {
        Fronts,  ///< What stops light.
        Faces,   ///< The same, but a solid wins over a line that lies along it.
        Backs,   ///< Where a ray leaves the first solid that it meets.
    };

    /// An edge as it looks in one quarter: its inverse depth is `base + t * slope`.
    struct Profile {
        double base = 0;
        double slope = 0;
        int edge = -1;  ///< Negative for no edge.

        [[nodiscard]] double nearness(double t) const { return base + t * slope; }
    };

    /// Directions from where the last piece ended, or -1, to `end`.
    struct Piece {
        double end;
        int profile;
    };

    /// `origin` is on the lattice. Keeps its memory from one call to the next.
    void build(std::span<const Edge> edges, Point origin, Target target);

    /// The same for parallel rays along the unit vector `way`, in quarter 0. A point's t is `cross(way, point)` over
    /// `halfWidth`, and its nearness is `-dot(way, point)`. Lines yield to solids.
    void buildParallel(std::span<const Edge> edges, Point way, double halfWidth, Target target);

    [[nodiscard]] std::span<const Piece> piecesOf(int quarter) const { return m_quarters[quarter].pieces; }
    [[nodiscard]] const Profile& profileOf(const Piece& piece) const { return m_profiles[piece.profile]; }

private:
    /// Envelopes laid end to end, each of which runs to t = 1.
    struct Quarter {
        std::vector<Piece> pieces;
        int envelopes = 0;
    };

    void clear();
    void addProfile(Quarter& quarter, double from, double to, const Profile& profile);
    void addEdge(int index, Point start, Point end, double area);
    void mergeAll(Quarter& quarter);
    Piece* merge(const Piece*& first, const Piece* second, Piece* merged) const;

    std::vector<Profile> m_profiles;
    std::array<Quarter, 4> m_quarters;
    std::vector<Piece> m_spare;
};

}  // namespace lightbake::geometry
