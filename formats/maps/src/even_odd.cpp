#include "even_odd.hpp"

#include <algorithm>
#include <clipper.hpp>
#include <cmath>

#include "map_node.hpp"

namespace lightbake::maps {
namespace {

using ClipperLib::IntPoint;
using ClipperLib::Path;

constexpr double stepsPerPixel = 1000;  // As `rounded` rounds. A product of two lengths then fits in 64 bits.
constexpr std::uint64_t maxEdgePairs = 1ULL << 30;
constexpr std::uint64_t maxSelfCrossings = 100'000;  // Beyond this, Clipper slows down sharply.

int sideOf(IntPoint from, IntPoint to, IntPoint point) {
    const ClipperLib::cInt cross = (to.X - from.X) * (point.Y - from.Y) - (to.Y - from.Y) * (point.X - from.X);
    return (cross > 0 ? 1 : 0) - (cross < 0 ? 1 : 0);
}

struct SweptEdge {
    IntPoint top;
    IntPoint bottom;
    std::size_t index;

    /// For edges that share some y.
    [[nodiscard]] bool touches(const SweptEdge& other) const {
        return std::min(top.X, bottom.X) <= std::max(other.top.X, other.bottom.X) &&
               std::min(other.top.X, other.bottom.X) <= std::max(top.X, bottom.X) &&
               sideOf(top, bottom, other.top) * sideOf(top, bottom, other.bottom) <= 0 &&
               sideOf(other.top, other.bottom, top) * sideOf(other.top, other.bottom, bottom) <= 0;
    }
};

/// A ring's edges from the top down, which is how Clipper sweeps them too.
class EdgeSweep {
public:
    explicit EdgeSweep(const Path& ring) {
        m_edges.reserve(ring.size());
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const IntPoint next = ring[(i + 1) % ring.size()];
            m_edges.push_back(ring[i].Y <= next.Y ? SweptEdge{ring[i], next, i} : SweptEdge{next, ring[i], i});
        }
        std::ranges::sort(m_edges, {}, topOf);
        for (auto edge = m_edges.begin(); edge != m_edges.end(); ++edge)
            m_pairs +=
                static_cast<std::uint64_t>(std::ranges::upper_bound(m_edges, edge->bottom.Y, {}, topOf) - edge - 1);
    }

    /// The number of edge pairs that overlap in y, which bounds the work of a sweep.
    [[nodiscard]] std::uint64_t pairs() const { return m_pairs; }

    /// Counts pairs of non-adjacent edges that touch. Stops soon after `limit`.
    [[nodiscard]] std::uint64_t countCrossings(std::uint64_t limit) const {
        std::uint64_t crossings = 0;
        for (auto edge = m_edges.begin(); edge != m_edges.end() && crossings <= limit; ++edge) {
            for (auto other = edge + 1; other != m_edges.end() && other->top.Y <= edge->bottom.Y; ++other) {
                const std::size_t apart = std::max(edge->index, other->index) - std::min(edge->index, other->index);
                if (apart > 1 && apart + 1 < m_edges.size() && edge->touches(*other)) ++crossings;
            }
        }
        return crossings;
    }

private:
    static ClipperLib::cInt topOf(const SweptEdge& edge) { return edge.top.Y; }

    std::vector<SweptEdge> m_edges;
    std::uint64_t m_pairs = 0;
};

Path ringOf(const std::vector<Point>& points, bool transposed) {
    Path ring;
    ring.reserve(points.size());
    for (Point point : points) {
        if (transposed) std::swap(point.x, point.y);
        ring.emplace_back(std::llround(point.x * stepsPerPixel), std::llround(point.y * stepsPerPixel));
    }
    return ring;
}

/// Returns the area, in square pixels.
double fillRing(const Path& ring, ClipperLib::PolyFillType rule, ClipperLib::PolyTree& tree) {
    ClipperLib::Clipper clipper;
    clipper.AddPath(ring, ClipperLib::ptSubject, true);
    clipper.Execute(ClipperLib::ctUnion, tree, rule, rule);
    double area = 0;
    for (const auto* node = tree.GetFirst(); node; node = node->GetNext()) area += ClipperLib::Area(node->Contour);
    return area / (stepsPerPixel * stepsPerPixel);
}

/// Joins an outline and its holes, which wind the other way, into one ring. Each bridge between them is traversed in
/// both directions, so it encloses no area.
std::vector<Point> keyholeRing(const ClipperLib::PolyNode& outline, bool transposed) {
    const auto isLeftOf = [](IntPoint a, IntPoint b) { return std::pair(a.X, a.Y) < std::pair(b.X, b.Y); };
    ClipperLib::Paths rings{outline.Contour};
    for (const ClipperLib::PolyNode* hole : outline.Childs) rings.push_back(hole->Contour);
    for (Path& ring : rings) std::rotate(ring.begin(), std::ranges::min_element(ring, isLeftOf), ring.end());
    std::ranges::stable_sort(rings, isLeftOf, [](const Path& ring) { return ring.front(); });

    std::vector<Point> points;
    const auto add = [&](IntPoint point) {
        if (transposed) std::swap(point.X, point.Y);
        points.push_back({static_cast<double>(point.X) / stepsPerPixel, static_cast<double>(point.Y) / stepsPerPixel});
    };
    for (const Path& ring : rings) {
        std::ranges::for_each(ring, add);
        if (rings.size() > 1) add(ring.front());
    }
    for (std::size_t i = rings.size() - 1; i > 1; --i) add(rings[i - 1].front());
    return points;
}

}  // namespace

std::vector<MapObject> EvenOddFill::solidsOf(const MapObject& shape) {
    // Fewer corners cannot wind twice round anything.
    if (shape.form != Form::Polygon || shape.points->size() < 5) return {shape};
    // A long skyline is slow to sweep from the top, and quick from the left.
    const EdgeSweep fromTop(ringOf(*shape.points, false));
    const EdgeSweep fromLeft(ringOf(*shape.points, true));
    const bool transposed = fromLeft.pairs() < fromTop.pairs();
    const EdgeSweep& sweep = transposed ? fromLeft : fromTop;
    m_edgePairs += sweep.pairs();
    if (m_edgePairs > maxEdgePairs) {
        throw MapError{shape.span,
                       "the edges of the map's polygons lie too thick: more than 2^30 pairs run side by side",
                       "split or simplify the largest", codes::limitExceeded};
    }
    const std::uint64_t crossings = sweep.countCrossings(maxSelfCrossings);
    if (crossings > maxSelfCrossings)
        throw MapError{shape.span, "this polygon crosses itself more than 100,000 times", "simplify it",
                       codes::limitExceeded};
    if (crossings == 0) return {shape};
    m_crossings += crossings;
    if (m_crossings > limits::wallCrossings) {
        throw MapError{shape.span, "the map's polygons cross themselves more than 4,000,000 times", "simplify them",
                       codes::limitExceeded};
    }

    constexpr double negligibleArea = 0.25;
    const Path ring = ringOf(*shape.points, transposed);
    ClipperLib::PolyTree tree;
    const double windingArea = fillRing(ring, ClipperLib::pftNonZero, tree);
    if (windingArea - fillRing(ring, ClipperLib::pftEvenOdd, tree) < negligibleArea) return {shape};

    std::vector<MapObject> solids;
    const auto add = [&](Form form, std::vector<Point> points) {
        MapObject& solid = solids.emplace_back(shape);
        solid.form = form;
        solid.points = std::make_shared<std::vector<Point>>(std::move(points));
    };
    for (const auto* node = tree.GetFirst(); node; node = node->GetNext()) {
        if (!node->IsHole()) add(Form::Polygon, keyholeRing(*node, transposed));
    }
    if (solids.empty()) {
        // It goes round twice, and Tiled shows only its outline.
        std::vector<Point> outline = *shape.points;
        outline.push_back(outline.front());
        add(Form::Polyline, std::move(outline));
    }
    return solids;
}

}  // namespace lightbake::maps
