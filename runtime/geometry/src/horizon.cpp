#include "horizon.hpp"

#include <cassert>
#include <lightbake/geometry/lattice.hpp>

namespace lightbake::geometry {
namespace {

constexpr int noProfile = 0;

int quarterOf(Point offset) {
    if (offset.x + offset.y > 0) return offset.y < offset.x ? 0 : 1;
    if (offset.x + offset.y == 0) return offset.x > 0 ? 0 : 2;
    return offset.y > offset.x ? 2 : 3;
}

/// Turns a vector so that the quarter looks along +x.
Point turnedTo(int quarter, Point v) {
    const std::array<Point, 4> turns{{v, {v.y, -v.x}, {-v.x, -v.y}, {-v.y, v.x}}};
    return turns[quarter];
}

double slopeIn(int quarter, Point offset) {
    const Point turned = turnedTo(quarter, offset);
    return turned.y / turned.x;
}

}  // namespace

void Horizon::build(std::span<const Edge> edges, Point origin, Target target) {
    assert(origin == snapped(origin));
    clear();
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const Edge& edge = edges[i];
        const Point from = edge.from - origin;
        const Point to = edge.to - origin;
        const double area = cross(from, to);
        const bool fronts = target != Target::Backs;
        const bool turned = edge.kind == (fronts ? Edge::Kind::Thin : Edge::Kind::Solid) && area > 0;
        if (!turned && !(fronts && area < 0)) continue;
        // Push these back slightly: rounding could put them in front of a solid's edge, and leave its face dark.
        const bool yields =
            edge.kind == Edge::Kind::Buried || (edge.kind == Edge::Kind::Thin && target == Target::Faces);
        const double setback = yields ? (std::abs(to.x - from.x) + std::abs(to.y - from.y)) / latticePerPixel : 0;
        addEdge(static_cast<int>(i), turned ? from : to, turned ? to : from, std::abs(area) + setback);
    }
    for (Quarter& quarter : m_quarters) mergeAll(quarter);
}

void Horizon::buildParallel(std::span<const Edge> edges, Point way, double halfWidth, Target target) {
    clear();
    // Snapped, so that an edge along the rays has no width, and leaves no gap.
    const auto placeOf = [&](Point point) { return snapped(cross(way, point), 4096) / halfWidth; };
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const Edge& edge = edges[i];
        const double from = placeOf(edge.from);
        const double to = placeOf(edge.to);
        const bool isThin = edge.kind == Edge::Kind::Thin;
        const bool counts = target == Target::Backs ? !isThin && from < to : isThin ? from != to : from > to;
        if (!counts || edge.kind == Edge::Kind::Buried) continue;
        const double slope = dot(way, edge.from - edge.to) / (to - from);
        const double base = -dot(way, edge.from) - (isThin ? 1 / latticePerPixel : 0) - from * slope;
        addProfile(m_quarters[0], std::min(from, to), std::max(from, to), {base, slope, static_cast<int>(i)});
    }
    mergeAll(m_quarters[0]);
}

void Horizon::clear() {
    m_profiles.assign(1, {});
    for (Quarter& quarter : m_quarters) {
        quarter.pieces.clear();
        quarter.envelopes = 0;
    }
}

void Horizon::addProfile(Quarter& quarter, double from, double to, const Profile& profile) {
    if (from > -1) quarter.pieces.push_back({from, noProfile});
    quarter.pieces.push_back({to, static_cast<int>(m_profiles.size())});
    if (to < 1) quarter.pieces.push_back({1, noProfile});
    m_profiles.push_back(profile);
    ++quarter.envelopes;
}

void Horizon::addEdge(int index, Point start, Point end, double area) {
    const Point along = (end - start) * (1 / area);
    const int last = quarterOf(end);
    int quarter = quarterOf(start);
    for (double from = slopeIn(quarter, start);; quarter = (quarter + 1) % 4, from = -1) {
        const double to = quarter == last ? slopeIn(quarter, end) : 1;
        if (from < to) {
            const Point turned = turnedTo(quarter, along);
            addProfile(m_quarters[quarter], from, to, {turned.y, -turned.x, index});
        }
        if (quarter == last) return;
    }
}

void Horizon::mergeAll(Quarter& quarter) {
    if (quarter.envelopes == 0) quarter.pieces.push_back({1, noProfile});
    for (; quarter.envelopes > 1; quarter.envelopes = (quarter.envelopes + 1) / 2) {
        const std::size_t size = quarter.pieces.size();
        if (m_spare.size() < 2 * size) m_spare.resize(2 * size);
        const Piece* next = quarter.pieces.data();
        const Piece* const end = next + size;
        Piece* merged = m_spare.data();
        for (int pair = 0; pair < quarter.envelopes / 2; ++pair) {
            const Piece* second = next;
            while (second->end < 1) ++second;
            merged = merge(next, second + 1, merged);
        }
        quarter.pieces.assign(m_spare.data(), std::copy(next, end, merged));
    }
}

/// Leaves `first` just past the second envelope, and returns the end of the merged one.
Horizon::Piece* Horizon::merge(const Piece*& first, const Piece* second, Piece* merged) const {
    int lastProfile = -1;
    const auto append = [&](double end, int profile) {
        merged -= profile == lastProfile;
        *merged++ = {end, profile};
        lastProfile = profile;
    };
    for (double from = -1; from < 1;) {
        const double to = std::min(first->end, second->end);
        const int one = first->profile;
        const int other = second->profile;
        if (one == noProfile || other == noProfile) {
            append(to, one + other);
        } else {
            const double leadAtFrom = m_profiles[one].nearness(from) - m_profiles[other].nearness(from);
            const double leadAtTo = m_profiles[one].nearness(to) - m_profiles[other].nearness(to);
            const double share = leadAtFrom * leadAtTo < 0 ? leadAtFrom / (leadAtFrom - leadAtTo) : 0;
            const double crossing = from + (to - from) * share;
            // Edges that only meet at an end must not be taken to cross just short of it.
            if (crossing > from + 1e-13 && crossing < to - 1e-13) {
                append(crossing, leadAtFrom > 0 ? one : other);
                append(to, leadAtFrom > 0 ? other : one);
            } else {
                append(to, leadAtFrom + leadAtTo >= 0 ? one : other);
            }
        }
        first += first->end == to;
        second += second->end == to;
        from = to;
    }
    first = second;
    return merged;
}

}  // namespace lightbake::geometry
