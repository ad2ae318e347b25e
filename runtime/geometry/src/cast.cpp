// Turns horizons into visibility polygons.
#include <lightbake/geometry/lattice.hpp>
#include <tuple>

#include "horizon.hpp"
#include "outlines.hpp"
#include "reuse.hpp"

namespace lightbake::geometry {
namespace {

class OutlineTracer {
public:
    void cast(const Walls& walls, const Viewpoint& viewpoint, Outlines& outlines) {
        m_sides.clear();
        m_faces.clear();
        m_seen = {};
        const double deepest = viewpoint.reach + viewpoint.faceDepth;
        outlines.origin = snapped(walls.castingPoint(viewpoint.center, deepest, viewpoint.facing));
        outlines.faceDepth = viewpoint.faceDepth;
        outlines.unobstructed = outlines.isSoft = false;
        double reach = deepest + 1;
        if (!walls.isSolid(outlines.origin)) {
            reach = std::max(viewpoint.reach, length(outlines.origin - viewpoint.center) + viewpoint.softness) + 1;
            gatherEdges(walls, viewpoint.center, reach);
            outlines.unobstructed = m_edges.empty();
            const Box fence = Box::around(snapped(viewpoint.center), std::ceil(reach) + 1);
            if (outlines.unobstructed) {
                m_sides.push_back({fence.top, fence.bottom, {{fence.left, 0}}, 1});
                m_seen = fence;
            } else if (!castSoft(viewpoint, reach, outlines)) {
                addBoundingEdges(fence);
                traceHard(outlines.origin, viewpoint.faceDepth);
            }
        }
        outlines.dependsOn = Box::around(viewpoint.center, reach);
        const Box seen = outlines.isSoft ? outlines.soft->umbra.bounds() : m_seen.grown(viewpoint.faceDepth);
        outlines.bounds = seen.clipped(Box::around(viewpoint.center, viewpoint.reach));
        // Sorted by their tops, many sides form tight bundles, and a fill skips most of them.
        constexpr std::size_t worthSorting = 2048;
        if (m_sides.size() > worthSorting) std::ranges::sort(m_sides, {}, &Side::top);
        outlines.sides.assign(m_sides, [](const Side& side) { return side.reach(); });
        copyTo(outlines.faces, m_faces);
        if (!m_faces.empty()) copyTo(outlines.edges, m_edges);
    }

private:
    /// Going down an edge, the weight of its side changes here.
    struct Mark {
        int edge;
        double y;
        int change;
    };

    void gatherEdges(const Walls& walls, Point center, double reach) {
        m_edges.clear();
        walls.edgesIn(Box::around(center, reach), m_edges);
        std::erase_if(m_edges, [&](const Edge& edge) {
            // Fast path without a division: most edges start in reach.
            if (dot(edge.from - center, edge.from - center) < reach * reach) return false;
            const Point away = nearestOnSegment(center, edge.from, edge.to) - center;
            return dot(away, away) > reach * reach;
        });
        m_anyThin =
            std::any_of(m_edges.begin(), m_edges.end(), [](const Edge& e) { return e.kind == Edge::Kind::Thin; });
    }

    /// Adds a bounding box, so that every ray hits an edge.
    void addBoundingEdges(const Box& box) {
        const std::array<Point, 4> corners{
            {{box.left, box.top}, {box.left, box.bottom}, {box.right, box.bottom}, {box.right, box.top}}};
        for (int i = 0; i < 4; ++i) m_edges.push_back({corners[i], corners[(i + 1) % 4], Edge::Kind::Buried});
    }

    /// A wall out of reach can reorder the edges in reach, or lengthen a level or upright one. The last bits of a soft
    /// shadow depend on both, and a cached one must equal a fresh one.
    void standardiseEdges(Point center, double reach) {
        const Box box = Box::around(snapped(center), snapped(reach) - 0.5);
        for (Edge& edge : m_edges) {
            const bool isLevel = edge.from.y == edge.to.y;
            const bool isUpright = edge.from.x == edge.to.x;
            for (Point* end : {&edge.from, &edge.to}) {
                if (isLevel) end->x = std::clamp(end->x, box.left, box.right);
                if (isUpright) end->y = std::clamp(end->y, box.top, box.bottom);
            }
        }
        std::erase_if(m_edges, [](const Edge& edge) { return edge.from == edge.to; });
        std::sort(m_edges.begin(), m_edges.end(), [](const Edge& a, const Edge& b) {
            return std::tie(a.from.x, a.from.y, a.to.x, a.to.y, a.kind) <
                   std::tie(b.from.x, b.from.y, b.to.x, b.to.y, b.kind);
        });
    }

    /// Fails if the source is no more than a point.
    bool castSoft(const Viewpoint& viewpoint, double reach, Outlines& outlines) {
        if (!(viewpoint.softness > 0)) return false;
        standardiseEdges(viewpoint.center, reach);
        if (!outlines.soft) outlines.soft = std::make_unique<SoftShadows>();
        splitSource(m_edges, outlines.origin, viewpoint.softness, viewpoint.corners, outlines.soft->source);
        outlines.isSoft = !outlines.soft->source.parts.empty();
        if (outlines.isSoft) castSoftShadows(m_edges, outlines.origin, viewpoint, *outlines.soft);
        return outlines.isSoft;
    }

    void traceHard(Point origin, double depth) {
        m_fronts.build(m_edges, origin, Horizon::Target::Fronts);
        m_marks.clear();
        m_weightAtTop.assign(m_edges.size(), 0);
        traceOutline(origin);
        addWallSides();
        if (depth <= 0) return;
        if (m_anyThin) m_fronts.build(m_edges, origin, Horizon::Target::Faces);
        traceFaces(origin, depth);
    }

    /// Rounds y, so that two edges agree where they meet and need no ray between them.
    [[nodiscard]] Point hitOf(Point origin, int quarter, double t, const Horizon::Profile& profile) const {
        const Edge& edge = m_edges[profile.edge];
        const Point hit = origin + directionOf(quarter, t) * (1 / profile.nearness(t));
        const Box box = edge.box();
        return {std::clamp(hit.x, box.left, box.right), std::clamp(snapped(hit.y, 0x1p14), box.top, box.bottom)};
    }

    /// Walks the visibility polygon of `origin` clockwise: along an edge, then along a ray to the next edge.
    void traceOutline(Point origin) {
        const Horizon::Profile* last = &m_fronts.profileOf(m_fronts.piecesOf(3).back());
        Point end = hitOf(origin, 3, 1, *last);
        for (int quarter = 0; quarter < 4; ++quarter) {
            double t = -1;
            for (const Horizon::Piece& piece : m_fronts.piecesOf(quarter)) {
                const Horizon::Profile& profile = m_fronts.profileOf(piece);
                if (profile.edge != last->edge) {
                    const Point start = hitOf(origin, quarter, t, profile);
                    mark(last->edge, end.y, 1);
                    mark(profile.edge, start.y, -1);
                    if (start.y != end.y) {
                        m_sides.push_back({std::min(start.y, end.y), std::max(start.y, end.y),
                                           Slant::through(origin, directionOf(quarter, t)), start.y < end.y ? 1 : -1});
                    }
                    m_seen = m_seen.joined(Box::between(start, end));
                }
                t = piece.end;
                end = hitOf(origin, quarter, t, profile);
                last = &profile;
            }
        }
    }

    void mark(int index, double y, int change) {
        const Edge& edge = m_edges[index];
        if (y == std::max(edge.from.y, edge.to.y)) return;
        if (y == std::min(edge.from.y, edge.to.y)) {
            m_weightAtTop[index] += change;
        } else {
            m_marks.push_back({index, y, change});
        }
    }

    /// Adds the visible pieces of each edge.
    void addWallSides() {
        std::sort(m_marks.begin(), m_marks.end(),
                  [](const Mark& a, const Mark& b) { return std::tie(a.edge, a.y) < std::tie(b.edge, b.y); });
        auto next = m_marks.begin();
        for (int index = 0; index < static_cast<int>(m_edges.size()); ++index) {
            const Edge& edge = m_edges[index];
            double top = std::min(edge.from.y, edge.to.y);
            int weight = m_weightAtTop[index];
            const auto reach = [&](double bottom) {
                if (weight != 0 && top < bottom) {
                    m_sides.push_back({top, bottom, Slant::through(edge.from, edge.to - edge.from), weight});
                }
                top = bottom;
            };
            for (; next != m_marks.end() && next->edge == index; ++next) {
                reach(next->y);
                weight += next->change;
            }
            reach(std::max(edge.from.y, edge.to.y));
        }
    }

    void traceFaces(Point origin, double depth) {
        m_backs.build(m_edges, origin, Horizon::Target::Backs);
        for (int quarter = 0; quarter < 4; ++quarter) {
            const Horizon::Piece* front = m_fronts.piecesOf(quarter).data();
            const Horizon::Piece* back = m_backs.piecesOf(quarter).data();
            for (double from = -1; from < 1;) {
                const double to = std::min(front->end, back->end);
                const Horizon::Profile& entry = m_fronts.profileOf(*front);
                if (m_edges[entry.edge].kind == Edge::Kind::Solid) {
                    const Point firstRay = directionOf(quarter, from);
                    const Point lastRay = directionOf(quarter, to);
                    const Box hits =
                        Box::between(hitOf(origin, quarter, from, entry), hitOf(origin, quarter, to, entry));
                    m_seen = m_seen.joined(hits);
                    const Box in = Box::between(firstRay * depth, lastRay * depth).joined(Box::around({}, 0.01));
                    m_faces.push_back(
                        {{hits.left + in.left, hits.top + in.top, hits.right + in.right, hits.bottom + in.bottom},
                         origin,
                         firstRay,
                         lastRay,
                         entry.edge,
                         m_backs.profileOf(*back).edge});
                }
                front += front->end == to;
                back += back->end == to;
                from = to;
            }
        }
    }

    std::vector<Edge> m_edges;
    bool m_anyThin = false;
    Horizon m_fronts;
    Horizon m_backs;
    std::vector<Side> m_sides;
    std::vector<Face> m_faces;
    std::vector<Mark> m_marks;
    std::vector<int> m_weightAtTop;
    Box m_seen;
};

}  // namespace

void castOutlines(const Walls& walls, const Viewpoint& viewpoint, Outlines& outlines) {
    thread_local OutlineTracer tracer;
    tracer.cast(walls, viewpoint, outlines);
}

}  // namespace lightbake::geometry
