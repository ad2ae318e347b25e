#include "zones/shaft.hpp"

#include <lightbake/geometry/lattice.hpp>
#include <optional>
#include <vector>

namespace lightbake::check {
namespace {

using geometry::Edge;

/// Covers the snapping of a light's position.
constexpr double shaftMargin = 2 / geometry::latticePerPixel;

/// The part of an edge that lies in a shaft, and whether it ends on the shaft's left and right sides.
struct Piece {
    Edge edge;
    std::array<bool, 2> onSide{};
};

/// The cone that touches two discs. Distances along it start at the first one's centre.
class Shaft {
public:
    Shaft(const Disc& from, const Disc& to)
        : m_start(from.center), m_length(length(to.center - from.center)), m_width(std::max(from.radius, to.radius)) {
        if (m_length > 0) m_along = (to.center - from.center) * (1 / m_length);
        const double sine = (to.radius - from.radius) / m_length;
        if (!(std::abs(sine) < 0.7)) return;
        const double cosine = std::sqrt(1 - sine * sine);
        m_width = from.radius / cosine;
        m_widening = sine / cosine;
    }

    [[nodiscard]] double end() const { return m_length; }

    /// Liang-Barsky clipping to the part of the shaft between two distances.
    [[nodiscard]] std::optional<Piece> clip(const Edge& edge, double near, double far) const {
        const auto depthsOf = [&](Point point) {
            const double along = dot(m_along, point - m_start);
            const double across = cross(m_along, point - m_start);
            const double width = m_width + m_widening * along;
            return std::array{width + across, width - across, along - near, far - along};
        };
        const std::array first = depthsOf(edge.from);
        const std::array last = depthsOf(edge.to);
        Interval kept{0, 1};
        int entry = -1;
        int exit = -1;
        for (int side = 0; side < 4; ++side) {
            if (first[side] < 0 && last[side] < 0) return std::nullopt;
            const double at = first[side] / (first[side] - last[side]);
            if (first[side] < 0 && at >= kept.low) {
                kept.low = at;
                entry = side;
            } else if (last[side] < 0 && at <= kept.high) {
                kept.high = at;
                exit = side;
            }
        }
        if (kept.width() < 0) return std::nullopt;
        const Point way = edge.to - edge.from;
        return Piece{{edge.from + way * kept.low, edge.from + way * kept.high},
                     {entry == 0 || exit == 0, entry == 1 || exit == 1}};
    }

private:
    Point m_start;
    Point m_along{1, 0};
    double m_length;
    double m_width;  ///< From the middle to a side, at the start.
    double m_widening = 0;
};

/// The edge cannot be the first that a ray meets, although it may lie in the shaft.
bool isHarmless(const Edge& edge, const Disc& origins, double softness, const Disc& target) {
    const Point along = (edge.to - edge.from) * (1 / length(edge.to - edge.from));
    const double targetAhead = cross(target.center - edge.from, along);
    if (std::abs(targetAhead) <= target.radius) return false;
    if (edge.kind == Edge::Kind::Solid && targetAhead > 0) return true;
    // A soft source does not reach past an edge that runs right across it.
    const double originAhead = cross(origins.center - edge.from, along);
    const double reach = origins.radius + softness;
    return (targetAhead > 0 ? originAhead : -originAhead) > origins.radius &&
           dot(origins.center - edge.from, along) > reach && dot(edge.to - origins.center, along) > reach;
}

bool piecesTouch(const Edge& one, const Edge& other) {
    constexpr double noGap = 0.9 / geometry::latticePerPixel;
    return crosses(one, other.from, other.to) ||
           std::min({distanceTo(one, other.from), distanceTo(one, other.to), distanceTo(other, one.from),
                     distanceTo(other, one.to)}) < noGap;
}

/// Some chain of the pieces runs from one side of the shaft to the other.
bool spanTheShaft(std::vector<Piece>& pieces) {
    auto reached = std::partition(pieces.begin(), pieces.end(), [](const Piece& piece) { return piece.onSide[0]; });
    for (auto piece = pieces.begin(); piece != reached; ++piece) {
        if (piece->onSide[1]) return true;
        reached = std::partition(reached, pieces.end(),
                                 [&](const Piece& other) { return piecesTouch(piece->edge, other.edge); });
    }
    return false;
}

}  // namespace

Sight sightAlongShaft(const Disc& origins, double softness, const Disc& target, std::span<const Edge> edges) {
    constexpr std::size_t maxPieces = 64;  // Joining them takes quadratic time.
    const Disc from{origins.center, origins.radius + shaftMargin};
    const Disc to{target.center, target.radius + shaftMargin};
    const double sourceRadius = from.radius + softness;
    const Shaft shaft({from.center, sourceRadius}, to);
    thread_local std::vector<Piece> pieces;
    pieces.clear();
    bool isClear = true;
    for (const Edge& edge : edges) {
        if (edge.kind == Edge::Kind::Buried || !shaft.clip(edge, -sourceRadius, shaft.end() + to.radius)) continue;
        isClear = isClear && isHarmless(edge, from, softness, to);
        const std::optional<Piece> between = shaft.clip(edge, sourceRadius, shaft.end() - to.radius);
        if (!between) continue;
        if (between->onSide[0] && between->onSide[1]) return Sight::Blocked;
        if (pieces.size() < maxPieces) pieces.push_back(*between);
    }
    return isClear ? Sight::Clear : spanTheShaft(pieces) ? Sight::Blocked : Sight::Unknown;
}

}  // namespace lightbake::check
