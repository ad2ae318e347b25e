#include "convex_cuts.hpp"

#include <deque>

namespace lightbake::geometry {
namespace {

/// An edge no deeper in a polygon than this lies along its side.
constexpr double cutTolerance = 1.0 / 128;

struct CutLine {
    Point anchor;
    Point direction;
};

/// The edge that parts the polygon most evenly. Among many, an upright or level line through the middle one, which
/// keeps the work at n log n.
CutLine bestCutOf(const ConvexPolygon& polygon, std::vector<Edge>& edges, bool mayCutAnywhere) {
    constexpr std::size_t fewEdges = 32;
    const double area = signedAreaOf(polygon);
    const auto smallerSideOf = [&](const CutLine& line) {
        const double kept = signedAreaOf(clipped(polygon, line.anchor, line.direction));
        return std::min(kept, area - kept);
    };
    if (mayCutAnywhere && edges.size() > fewEdges) {
        const Box box = Box::holding(polygon);
        const Point across = box.width() > box.height() ? Point{1, 0} : Point{0, 1};
        const auto middle = edges.begin() + std::ssize(edges) / 2;
        std::ranges::nth_element(edges, middle, {}, [&](const Edge& edge) { return dot(edge.from, across); });
        const CutLine line{middle->from, {across.y, across.x}};
        if (smallerSideOf(line) > area / 64) return line;
        if (smallerSideOf({box.middle(), line.direction}) > area / 64 && area > 1)
            return {box.middle(), line.direction};
    }
    CutLine best;
    double largest = -HUGE_VAL;
    for (std::size_t i = 0; i < edges.size(); i += 1 + edges.size() / (2 * fewEdges)) {
        const CutLine line{edges[i].from, edges[i].to - edges[i].from};
        if (const double smaller = smallerSideOf(line); smaller > largest) {
            largest = smaller;
            best = line;
        }
    }
    return best;
}

void cutIntoStrips(const ConvexPolygon& polygon, Point along, double side,
                   const std::function<void(const ConvexPolygon&)>& visit) {
    const auto [first, last] = std::ranges::minmax(polygon, {}, [&](Point corner) { return dot(corner, along); });
    const double span = dot(last - first, along);
    const int count = std::max(1, static_cast<int>(std::ceil(span / side - 1e-6)));
    const Point across{-along.y, along.x};
    ConvexPolygon rest = polygon;
    for (int strip = 1; strip < count; ++strip) {
        const Point anchor = first + along * (span * strip / count);
        if (const ConvexPolygon part = clipped(rest, anchor, across); !part.empty()) visit(part);
        rest = clipped(rest, anchor, across * -1);
    }
    if (!rest.empty()) visit(rest);
}

}  // namespace

ConvexPolygon clipped(std::span<const Point> polygon, Point anchor, Point direction) {
    ConvexPolygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Point from = polygon[i > 0 ? i - 1 : polygon.size() - 1];
        const Point to = polygon[i];
        const double before = cross(direction, from - anchor);
        const double after = cross(direction, to - anchor);
        if (before * after < 0) kept.push_back(from + (to - from) * (before / (before - after)));
        if (after >= 0) kept.push_back(to);
    }
    // A side of next to no length has no direction to speak of.
    const auto coincide = [](Point a, Point b) { return length(a - b) < 1e-6; };
    kept.erase(std::unique(kept.begin(), kept.end(), coincide), kept.end());
    if (kept.size() > 1 && coincide(kept.front(), kept.back())) kept.pop_back();
    if (kept.size() < 3) kept.clear();
    return kept;
}

ConvexPolygon inset(const ConvexPolygon& polygon, double margin) {
    ConvexPolygon kept = polygon;
    Point from = polygon.back();
    for (const Point to : polygon) {
        const Point along = to - from;
        kept = clipped(kept, from + Point{-along.y, along.x} * (margin / length(along)), along);
        from = to;
    }
    return kept;
}

/// Andrew's monotone chain.
ConvexPolygon convexHullOf(std::vector<Point> points) {
    std::ranges::sort(points, {}, [](Point point) { return std::pair(point.x, point.y); });
    ConvexPolygon hull;
    for (int half = 0; half < 2; ++half, std::ranges::reverse(points)) {
        const std::size_t first = hull.size();
        for (const Point point : points) {
            while (hull.size() > first + 1 && cross(hull.back() - hull[hull.size() - 2], point - hull.back()) < 1e-9)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
    }
    return hull;
}

ConvexPolygon simplified(const ConvexPolygon& polygon, double share) {
    const double maxCutOff = share * signedAreaOf(polygon);
    ConvexPolygon kept{polygon.front()};
    double cutOff = 0;
    for (std::size_t i = 1; i < polygon.size(); ++i) {
        const Point before = polygon[i] - kept.back();
        const Point after = polygon[(i + 1) % polygon.size()] - polygon[i];
        cutOff += cross(before, after) / 2;
        if (cutOff < maxCutOff && dot(before, after) > 0) continue;
        kept.push_back(polygon[i]);
        cutOff = 0;
    }
    return kept;
}

Point meanOf(std::span<const Point> corners) {
    Point sum;
    for (const Point corner : corners) sum = sum + corner;
    return sum * (1 / static_cast<double>(corners.size()));
}

bool runsThrough(const Edge& edge, std::span<const Point> polygon, double margin) {
    double enters = 0;
    double leaves = 1;
    Point from = polygon.back();
    for (const Point to : polygon) {
        const Point along = to - from;
        const double atStart = cross(along, edge.from - from) - margin * length(along);
        const double atEnd = cross(along, edge.to - from) - margin * length(along);
        if (atStart <= 0 && atEnd <= 0) return false;
        if (atStart < 0) enters = std::max(enters, atStart / (atStart - atEnd));
        if (atEnd < 0) leaves = std::min(leaves, atStart / (atStart - atEnd));
        from = to;
    }
    return enters < leaves;
}

void cutAlongWalls(const ConvexPolygon& polygon, const Walls& walls, std::size_t maxCuts,
                   const std::function<void(ConvexPolygon, bool)>& visit) {
    // Breadth first, so that the cuts go to the large pieces.
    std::deque<std::pair<ConvexPolygon, std::vector<Edge>>> open(1, {polygon, {}});
    walls.edgesIn(Box::holding(polygon), open.front().second);
    for (; !open.empty(); open.pop_front()) {
        ConvexPolygon& piece = open.front().first;
        std::vector<Edge>& edges = open.front().second;
        std::erase_if(edges, [&](const Edge& edge) {
            return edge.kind == Edge::Kind::Buried || !runsThrough(edge, piece, cutTolerance);
        });
        if (edges.empty() || maxCuts == 0) {
            const bool isSolid = walls.isSolid(meanOf(piece));
            visit(std::move(piece), isSolid);
            continue;
        }
        const CutLine line = bestCutOf(piece, edges, --maxCuts > edges.size());
        for (const double side : {1, -1}) {
            if (ConvexPolygon half = clipped(piece, line.anchor, line.direction * side); !half.empty())
                open.emplace_back(std::move(half), edges);
        }
    }
}

Point grainOf(std::span<const Point> polygon) {
    Point longest;
    Point from = polygon.back();
    for (const Point to : polygon) {
        if (length(to - from) > length(longest) + 1e-6) longest = to - from;
        from = to;
    }
    return longest * (1 / length(longest));
}

void cutToSize(const ConvexPolygon& polygon, double side, const std::function<void(const ConvexPolygon&)>& visit) {
    const Point along = grainOf(polygon);
    cutIntoStrips(polygon, along, side, [&](const ConvexPolygon& strip) {
        cutIntoStrips(strip, {-along.y, along.x}, side, visit);
    });
}

}  // namespace lightbake::geometry
