#include "skyline.hpp"

#include <algorithm>

#include "convex_shape.hpp"
#include "horizon.hpp"

namespace lightbake::geometry {
namespace {

/// How far a solid goes on past the floor.
constexpr double extensionLength = 0x1p17;

/// Wider than any walls lie, extended or not.
constexpr double skyHalfWidth = 0x1p23;

/// `from` and `to` are corners of the floor, in clockwise order.
void extendPastSide(const Walls& walls, Point from, Point to, std::vector<Edge>& edges) {
    const double side = length(to - from);
    const Point along = (to - from) * (1 / side);
    const Point outward{along.y, -along.x};
    const Edge probe{from - outward * 0.01, to - outward * 0.01};
    std::vector<Edge> close;
    walls.edgesIn(probe.box(), close);
    std::vector<double> cuts{0, side};
    for (const Edge& edge : close) {
        if (edge.kind == Edge::Kind::Solid && crosses(edge, probe.from, probe.to))
            cuts.push_back(cross(edge.from - probe.from, edge.to - edge.from) / cross(along, edge.to - edge.from));
    }
    std::ranges::sort(cuts);
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        if (cuts[i - 1] == cuts[i] || !walls.isSolid(probe.from + along * ((cuts[i - 1] + cuts[i]) / 2))) continue;
        const Point first = probe.from + along * (cuts[i - 1] > 0 ? cuts[i - 1] : -extensionLength);
        const Point last = probe.from + along * (cuts[i] < side ? cuts[i] : side + extensionLength);
        const Point away = outward * extensionLength;
        edges.insert(edges.end(), {{first, first + away}, {first + away, last + away}, {last + away, last}});
    }
}

}  // namespace

std::vector<Edge> edgesInSideView(const Walls& walls) {
    std::vector<Edge> edges;
    walls.edgesIn(walls.extent(), edges);
    const Box& floor = walls.floor();
    if (floor.empty()) return edges;
    const std::array<Point, 4> corners = cornersOf({floor.left, floor.top, floor.width(), floor.height()});
    for (std::size_t i = 0; i < corners.size(); ++i)
        extendPastSide(walls, corners[i], corners[(i + 1) % corners.size()], edges);
    return edges;
}

Skyline::Skyline(std::span<const Edge> edges, Point way, double faceDepth) : m_way(way), m_faceDepth(faceDepth) {
    thread_local Horizon fronts;
    thread_local Horizon backs;
    fronts.buildParallel(edges, way, skyHalfWidth, Horizon::Target::Faces);
    backs.buildParallel(faceDepth > 0 ? edges : edges.first(0), way, skyHalfWidth, Horizon::Target::Backs);
    const auto depthOf = [](const Horizon::Profile& profile) {
        return profile.edge < 0 ? Depth() : Depth{-profile.base, -profile.slope / skyHalfWidth};
    };
    const Horizon::Piece* front = fronts.piecesOf(0).data();
    const Horizon::Piece* back = backs.piecesOf(0).data();
    for (double end = -1; end < 1;) {
        end = std::min(front->end, back->end);
        const Horizon::Profile& entry = fronts.profileOf(*front);
        const bool hasFace = faceDepth > 0 && entry.edge >= 0 && edges[entry.edge].kind == Edge::Kind::Solid;
        m_strips.push_back({end * skyHalfWidth, depthOf(entry), depthOf(backs.profileOf(*back)), hasFace});
        front += front->end == end;
        back += back->end == end;
    }
}

Cover Skyline::fill(const Region& region, Runs& runs) const {
    const Box box = region.box();
    const double halfAcross = (std::abs(m_way.y) * box.width() + std::abs(m_way.x) * box.height()) / 2;
    const double halfAlong = (std::abs(m_way.x) * box.width() + std::abs(m_way.y) * box.height()) / 2;
    const double first = cross(m_way, box.middle()) - halfAcross;
    const double last = first + 2 * halfAcross;
    const double nearest = dot(m_way, box.middle()) - halfAlong;

    runs.clear();
    std::optional<double> clearFrom;  // Strips that reach past the region are filled as one.
    double begin = first;
    for (auto strip = std::ranges::upper_bound(m_strips, first, {}, &Strip::end);
         strip != m_strips.end() && begin < last; ++strip) {
        const auto [least, most] = std::minmax({strip->entry.at(begin), strip->entry.at(std::min(strip->end, last))});
        if (least > nearest + 2 * halfAlong) {
            clearFrom = clearFrom.value_or(begin);
        } else {
            if (clearFrom) fillStrip({begin}, *std::exchange(clearFrom, std::nullopt), region, runs);
            if (most + m_faceDepth >= nearest) fillStrip(*strip, begin, region, runs);
        }
        begin = strip->end;
    }
    if (clearFrom == first) return Cover::Whole;
    if (clearFrom) fillStrip({last}, *clearFrom, region, runs);
    return runs.runs.empty() ? Cover::None : Cover::Part;
}

void Skyline::fillStrip(const Strip& strip, double begin, const Region& region, Runs& runs) const {
    const Point across{-m_way.y, m_way.x};
    // Keeps what is past a depth for a `sign` of 1, and what is before it for -1.
    const auto cutAt = [&](ConvexShape& shape, const Depth& depth, double extra, double sign) {
        if (depth.base != HUGE_VAL)
            shape.cut(across * strip.end + m_way * (depth.at(strip.end) + extra),
                      (across + m_way * depth.slope) * -sign);
    };
    // Only the rows in which the strip crosses the region's columns.
    const Box box = region.box();
    const auto rowsOf = [&](double place) {
        return std::minmax({(place + m_way.y * box.left) / m_way.x, (place + m_way.y * box.right) / m_way.x});
    };
    ConvexShape open = std::abs(m_way.x) < 0.01
                           ? ConvexShape(-HUGE_VAL, HUGE_VAL)
                           : ConvexShape(std::min(rowsOf(begin).first, rowsOf(strip.end).first) - 1,
                                         std::max(rowsOf(begin).second, rowsOf(strip.end).second) + 1);
    open.cut(across * begin, m_way);
    open.cut(across * strip.end, m_way * -1);
    ConvexShape face = open;
    cutAt(open, strip.entry, 0, -1);
    open.forEachSpan(region, [&](int row, int from, int to) { runs.runs.push_back({row, from, to}); });
    if (!strip.hasFace) return;
    cutAt(face, strip.entry, 0, 1);
    cutAt(face, strip.entry, m_faceDepth, -1);
    cutAt(face, strip.exit, 0, -1);
    face.forEachSpan(region, [&](int row, int from, int to) {
        runs.runs.push_back({row, from, to, runs.used});
        float* shares = runs.takeShares(to - from);
        for (int column = from; column < to; ++column) {
            const Point center{region.centerOf(column), region.centerOf(row)};
            const double inside = dot(m_way, center) - strip.entry.at(cross(m_way, center));
            *shares++ = static_cast<float>(std::clamp(1 - inside / m_faceDepth, 0.0, 1.0));
        }
    });
}

}  // namespace lightbake::geometry
