#include "source_part.hpp"

#include <lightbake/geometry/lattice.hpp>
#include <lightbake/geometry/sight.hpp>
#include <numbers>

#include "convex_cuts.hpp"
#include "reuse.hpp"

namespace lightbake::geometry {
namespace {

constexpr Point offLattice{0.000'071'828'182'8, 0.000'031'415'926'5};
constexpr int rimCorners = 20;
constexpr std::size_t maxParts = 256;

// As shares of the source: what a part may lose to become convex, what the smallest parts that are left out may come
// to, and what counts as nothing.
constexpr double maxLoss = 0.003;
constexpr double maxLeftOut = 0.01;
constexpr double negligibleShare = 0.0001;

/// `corners` are offsets from `center`.
Ellipse ellipseOf(Point center, std::span<const Point> corners) {
    const double area = signedAreaOf(corners);
    Point mean;
    Ellipse ellipse;
    Point from = corners.back();
    for (const Point to : corners) {
        const double share = cross(from, to) / (2 * area);
        const Point sum = from + to;
        mean = mean + sum * (share / 3);
        ellipse.xx += share / 3 * (from.x * from.x + to.x * to.x + sum.x * sum.x);
        ellipse.xy += share / 3 * (from.x * from.y + to.x * to.y + sum.x * sum.y);
        ellipse.yy += share / 3 * (from.y * from.y + to.y * to.y + sum.y * sum.y);
        from = to;
    }
    ellipse.center = center + mean;
    ellipse.xx -= 4 * mean.x * mean.x;
    ellipse.xy -= 4 * mean.x * mean.y;
    ellipse.yy -= 4 * mean.y * mean.y;
    for (const Point corner : corners) ellipse.clearance = std::max(ellipse.clearance, 1.5 * length(corner - mean));
    return ellipse;
}

/// Approximate convex decomposition (Lien and Amato, 2006) of a polygon that is star-shaped about 0,0.
class SourceSplitter {
public:
    void split(std::span<const Edge> edges, Point center, std::span<const Point> rim, Source& source) {
        traceRing(edges, center, rim);
        m_total = signedAreaOf(m_ring);
        m_corners.clear();
        m_parts.clear();
        if (const std::size_t notch = tryAsOnePart(m_ring); notch != 0) {
            m_ring.pop_back();
            std::rotate(m_ring.begin(), m_ring.begin() + static_cast<std::ptrdiff_t>(notch), m_ring.end());
            m_ring.push_back(m_ring.front());
            const std::size_t opposite = insertOppositeOfStart();
            splitFan(0, opposite);
            splitFan(opposite, m_ring.size() - 1);
        }
        store(center, source);
    }

private:
    struct Part {
        std::size_t first;
        std::size_t count;
        double area;
    };

    /// The ring starts and ends at its farthest corner, which is on its convex hull.
    void traceRing(std::span<const Edge> edges, Point center, std::span<const Point> rim) {
        m_edges.clear();
        for (const Edge& edge : edges) m_edges.push_back({edge.from - center, edge.to - center, edge.kind});
        for (std::size_t i = 0; i < rim.size(); ++i) m_edges.push_back({rim[(i + 1) % rim.size()], rim[i]});
        findVisibleSegments(m_edges, {}, m_segments);
        m_ring.clear();
        for (const VisibleSegment& segment : m_segments) {
            if (m_ring.empty() || length(segment.first - m_ring.back()) > 1e-7) m_ring.push_back(segment.first);
            m_ring.push_back(segment.last);
        }
        const auto farthest = std::ranges::max_element(m_ring, {}, [](Point p) { return dot(p, p); });
        std::rotate(m_ring.begin(), farthest, m_ring.end());
        m_ring.push_back(m_ring.front());
    }

    std::size_t insertOppositeOfStart() {
        const Point start = m_ring.front();
        const auto sideOf = [&](std::size_t i) { return cross(start, m_ring[i]); };
        std::size_t next = 1;
        // Rounding may put a corner that is in line with the start on either side of it.
        while (next + 1 < m_ring.size() && !(sideOf(next) < 0 && sideOf(next - 1) >= 0 &&
                                             cross(m_ring[next - 1], m_ring[next]) > 1e-12 * m_total)) {
            ++next;
        }
        const double share = sideOf(next - 1) > 0 ? sideOf(next - 1) / (sideOf(next - 1) - sideOf(next)) : 0;
        const Point opposite = m_ring[next - 1] + (m_ring[next] - m_ring[next - 1]) * std::min(share, 1.0);
        m_ring.insert(m_ring.begin() + static_cast<std::ptrdiff_t>(next), opposite);
        return next;
    }

    /// The fan from 0,0 over these corners of the ring spans at most half a turn.
    void splitFan(std::size_t first, std::size_t last) {
        m_fan.assign(1, {});
        m_fan.insert(m_fan.end(), &m_ring[first], &m_ring[last] + 1);
        m_fan.emplace_back();
        const std::size_t notch = tryAsOnePart(m_fan);
        if (notch == 0 || last - first < 2) return;
        const std::size_t middle = std::clamp(first + notch - 1, first + 1, last - 1);
        splitFan(first, middle);
        splitFan(middle, last);
    }

    /// Cuts the ring's hull back to the bottom of each notch, and keeps that if it loses little. If it does not, this
    /// returns the corner at the bottom of the deepest notch, and else 0. The ring ends where it starts.
    std::size_t tryAsOnePart(std::span<const Point> ring) {
        const double area = signedAreaOf(ring);
        if (!(area > negligibleShare * m_total)) return 0;
        m_hull.clear();
        for (std::size_t i = 0; i < ring.size(); ++i) {
            while (m_hull.size() > 1 && cross(ring[m_hull.back()] - ring[m_hull[m_hull.size() - 2]],
                                              ring[i] - ring[m_hull.back()]) <= 1e-12 * m_total) {
                m_hull.pop_back();
            }
            m_hull.push_back(i);
        }
        m_polygon.clear();
        for (std::size_t i = 1; i < m_hull.size(); ++i) m_polygon.push_back(ring[m_hull[i]]);
        std::size_t notch = 0;
        double deepest = 0;
        for (std::size_t i = 1; i < m_hull.size(); ++i) {
            const Point from = ring[m_hull[i - 1]];
            const Point along = ring[m_hull[i]] - from;
            const auto under = ring.subspan(m_hull[i - 1], m_hull[i] - m_hull[i - 1]);
            const auto bottom = std::ranges::max_element(under, {}, [&](Point p) { return cross(along, p - from); });
            const double depth = cross(along, *bottom - from) / length(along);
            if (!(depth > 1e-9)) continue;
            clipPolygon(*bottom, along);
            if (depth > deepest) notch = static_cast<std::size_t>(&*bottom - ring.data());
            deepest = std::max(deepest, depth);
        }
        if (area - signedAreaOf(m_polygon) > maxLoss * m_total) return notch;
        keepPolygon();
        return 0;
    }

    /// Keeps what is clockwise of a line.
    void clipPolygon(Point anchor, Point direction) {
        m_clipped.clear();
        for (std::size_t i = 0; i < m_polygon.size(); ++i) {
            const Point from = m_polygon[i > 0 ? i - 1 : m_polygon.size() - 1];
            const Point to = m_polygon[i];
            const double before = cross(direction, from - anchor);
            const double after = cross(direction, to - anchor);
            if ((before < 0) != (after < 0)) m_clipped.push_back(from + (to - from) * (before / (before - after)));
            if (after >= 0) m_clipped.push_back(to);
        }
        m_polygon = m_clipped;
    }

    /// Leaves out the corners that add next to nothing, since each costs time in every cell of a penumbra.
    void keepPolygon() {
        const std::size_t first = m_corners.size();
        for (std::size_t i = 0; i < m_polygon.size(); ++i) {
            const Point corner = m_polygon[i];
            const Point next = m_polygon[(i + 1) % m_polygon.size()];
            if (i == 0 || cross(corner - m_corners.back(), next - corner) > negligibleShare * m_total)
                m_corners.push_back(corner);
        }
        const double area = signedAreaOf(std::span(m_corners).subspan(first));
        if (area > negligibleShare * m_total) m_parts.push_back({first, m_corners.size() - first, area});
    }

    void store(Point center, Source& source) {
        std::ranges::sort(m_parts, {}, [](const Part& part) { return std::pair(-part.area, part.first); });
        m_parts.resize(std::min(m_parts.size(), maxParts));
        double total = 0;
        for (const Part& part : m_parts) total += part.area;
        for (const double least = total * (1 - maxLeftOut);
             m_parts.size() > 1 && total - m_parts.back().area > least;) {
            total -= m_parts.back().area;
            m_parts.pop_back();
        }
        copyTo(source.corners, m_corners);
        double unshared = 1;
        for (const Part& part : m_parts) {
            // A little smaller, so that no wall touches it.
            constexpr double scale = 0.9995;
            const std::span<Point> corners = std::span(source.corners).subspan(part.first, part.count);
            Point middle;
            double weights = 0;
            for (std::size_t i = 0; i < corners.size(); ++i) {
                const double weight = std::numbers::pi + std::sqrt(static_cast<double>(i));
                middle = middle + corners[i] * weight;
                weights += weight;
            }
            middle = middle * (1 / weights);
            for (Point& corner : corners) corner = (corner - middle) * scale;
            const double weight = snapped(part.area / total, 0x1p20);
            source.parts.push_back(
                {center + middle, 0, corners, signedAreaOf(corners), weight, ellipseOf(center + middle, corners)});
            unshared -= weight;
        }
        if (!source.parts.empty()) source.parts.front().weight += unshared;
    }

    double m_total = 0;
    std::vector<Edge> m_edges;
    std::vector<VisibleSegment> m_segments;
    std::vector<Point> m_ring;
    std::vector<Point> m_fan;
    std::vector<std::size_t> m_hull;
    std::vector<Point> m_polygon;
    std::vector<Point> m_clipped;
    std::vector<Point> m_corners;
    std::vector<Part> m_parts;
};

/// About the centroid, which moves smoothly as a light nears a wall.
Circle clearDiscOf(const Source& source, std::span<const Edge> edges, const Circle& whole) {
    Point centroid;
    for (const SourcePart& part : source.parts)
        centroid = centroid + (part.ellipse.center - whole.center) * part.weight;
    const auto hidesCentroid = [&](const Edge& edge) { return crosses(edge, whole.center, whole.center + centroid); };
    if (std::ranges::any_of(edges, hidesCentroid)) centroid = {};
    Circle disc{whole.center + centroid, whole.radius - length(centroid)};
    for (const Edge& edge : edges) disc.radius = std::min(disc.radius, distanceTo(edge, disc.center));
    return disc;
}

}  // namespace

Cone SourcePart::polygonConeAt(Point away) const {
    Cone cone{away, away};
    for (const Point corner : corners) {
        const Point direction = away - corner;
        if (cross(direction, cone.first) > 0) cone.first = direction;
        if (cross(cone.last, direction) > 0) cone.last = direction;
    }
    return cone;
}

void splitSource(std::span<const Edge> edges, Point center, double radius, std::span<const Point> corners,
                 Source& source) {
    source.parts.clear();
    if (radius * latticePerPixel < 1) return;
    source.clearDisc = {center, radius};
    center = center + offLattice;
    thread_local std::vector<Edge> inside;
    inside.clear();
    const Box box = Box::around(center, radius + 0.001);
    std::ranges::copy_if(edges, std::back_inserter(inside), [&](const Edge& edge) {
        if (edge.kind == Edge::Kind::Buried || !edge.box().touches(box)) return false;
        return corners.empty() ? distanceTo(edge, center) < radius + 0.001
                               : runsThrough({edge.from - center, edge.to - center}, corners, -0.001);
    });
    source.parts.reserve(8);
    thread_local SourceSplitter splitter;
    if (!corners.empty()) {
        if (inside.empty()) {
            source.corners.assign(corners.begin(), corners.end());
            source.parts.push_back({center, 0, source.corners, signedAreaOf(corners), 1, ellipseOf(center, corners)});
        } else {
            splitter.split(inside, center, corners, source);
        }
        for (SourcePart& part : source.parts) part.nearestOf.emplace(part.corners);
    } else if (inside.empty()) {
        source.parts.push_back(
            {.center = center, .radius = radius, .ellipse = {center, radius * radius, 0, radius * radius, radius}});
    } else {
        std::array<Point, rimCorners> rim;
        for (int i = 0; i < rimCorners; ++i) rim[i] = headingOf(360.0 * i / rimCorners) * radius;
        splitter.split(inside, center, rim, source);
        source.clearDisc = clearDiscOf(source, inside, {center, radius});
    }
}

}  // namespace lightbake::geometry
