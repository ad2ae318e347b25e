// Turns paths of walls into the sides, wedges and bands that soft_shadows.hpp explains.
#include "soft_shadows.hpp"

namespace lightbake::geometry {
namespace {

/// A ray from a corner. Its anchor is any point of its line, so that it can share a slant with the edge that it
/// extends.
struct Border {
    Point anchor;
    Point direction;
};

/// Narrows a wedge to the directions on one side of an edge: behind it if `side` is 1, and in front if it is -1.
bool narrow(Border& first, Border& last, const Edge& edge, double side) {
    const Point along = (edge.to - edge.from) * side;
    const double atFirst = cross(along, first.direction);
    const double atLast = cross(along, last.direction);
    if (atFirst <= 0 && atLast <= 0) return false;
    if (atFirst <= 0) first = {edge.from, along};
    if (atLast <= 0) last = {edge.from, along * -1};
    return true;
}

/// Holds the points within `reach` of `corner` in these directions.
Box boundsOfSector(Point corner, const Cone& cone, double reach) {
    Box box = Box::around({}, 0);
    const auto add = [&](Point direction) {
        box = box.joined(Box::around(direction * (reach / length(direction)), 0));
    };
    add(cone.first);
    add(cone.last);
    for (const Point axis : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
        if (cross(cone.first, axis) > 0 && cross(axis, cone.last) > 0) add(axis);
    }
    return box.moved(corner);
}

class SoftCaster {
public:
    void cast(std::span<const Edge> edges, Point origin, const Viewpoint& viewpoint, SoftShadows& shadows) {
        m_chains.link(edges, Box::around(origin, viewpoint.softness));
        m_faceDepth = shadows.faceDepth = viewpoint.faceDepth;
        const double reach = viewpoint.reach + length(origin - viewpoint.center) + 1;
        shadows.reach = {viewpoint.center, reach};
        shadows.umbra.build(m_chains, origin, viewpoint.softness, m_faceDepth, reach);
        m_umbra = &shadows.umbra;
        m_paths.clear();
        m_points.clear();
        m_chains.forEach([&](std::span<const Point> points, Edge::Kind kind) { keepUnhidden(points, kind); });

        if (shadows.parts.size() < shadows.source.parts.size()) shadows.parts.resize(shadows.source.parts.size());
        for (std::size_t i = 0; i < shadows.source.parts.size(); ++i)
            castPart(shadows.source.parts[i], shadows.parts[i]);
    }

private:
    static constexpr double farAway = 1e30;

    struct Path {
        std::size_t first;
        std::size_t count;
        Edge::Kind kind;
    };

    void castPart(const SourcePart& part, PartShadows& shadows) {
        m_part = &part;
        m_countAtLeft = 0;
        m_sides.clear();
        m_rays.clear();
        m_wedges.clear();
        m_bands.clear();
        for (const Path& path : m_paths) addPath(std::span(m_points).subspan(path.first, path.count), path.kind);
        // Rays are long, so they are kept out of the bundles of the edges.
        m_sides.insert(m_sides.end(), m_rays.begin(), m_rays.end());
        if (m_countAtLeft != 0) m_sides.push_back({-farAway, farAway, {{-farAway, 0}}, m_countAtLeft});
        shadows.sides.assign(m_sides, [](const Side& side) { return side.reach(); });
        shadows.wedges.assign(m_wedges, [](const Wedge& wedge) { return wedge.bounds; });
        shadows.bands.assign(m_bands, [](const FaceBand& band) { return band.bounds; });
    }

    /// A line is kept both ways round, since it stops light from both sides.
    void keepUnhidden(std::span<const Point> points, Edge::Kind kind) {
        std::size_t start = 0;
        for (std::size_t end = 1; end <= points.size(); ++end) {
            if (end < points.size() && !m_umbra->hides(Edge{points[end - 1], points[end]})) continue;
            const auto kept = points.subspan(start, end - start);
            start = end;
            if (kept.size() < 2) continue;
            m_paths.push_back({m_points.size(), kept.size(), kind});
            m_points.insert(m_points.end(), kept.begin(), kept.end());
            if (kind != Edge::Kind::Thin) continue;
            m_paths.push_back({m_points.size(), kept.size(), kind});
            m_points.insert(m_points.end(), kept.rbegin(), kept.rend());
        }
    }

    void addPath(std::span<const Point> points, Edge::Kind kind) {
        const bool isRing = points.front() == points.back();
        Edge before{points[points.size() - 2], points.back()};
        Cone cone = m_part->coneAt(points.front());
        for (std::size_t i = 1; i < points.size(); ++i) {
            const Edge edge{points[i - 1], points[i], kind};
            const Cone nextCone = m_part->coneAt(edge.to);
            addCorner(edge.from, cone, i > 1 || isRing ? &before : nullptr, &edge);
            if (facesCenter(edge)) addFront(edge);
            if (m_faceDepth > 0 && kind == Edge::Kind::Thin) addBand(edge, cone, nextCone, FaceBand::Crossing::Line);
            if (m_faceDepth > 0 && kind == Edge::Kind::Solid) {
                addBand(edge, cone, nextCone, FaceBand::Crossing::IntoSolid);
                addBand({edge.to, edge.from}, nextCone, cone, FaceBand::Crossing::OutOfSolid);
            }
            before = edge;
            cone = nextCone;
        }
        if (!isRing) addCorner(points.back(), cone, &before, nullptr);
    }

    [[nodiscard]] bool facesCenter(const Edge& edge) const {
        return cross(edge.to - edge.from, edge.from - m_part->center) > 0;
    }

    /// The near side of the edge's shadow from the part's centre. Its rays are added with its corners.
    void addFront(const Edge& edge) {
        addCountAtLeft({edge.to - m_part->center, edge.from - m_part->center}, 1);
        const Point along = edge.to - edge.from;
        if (along.y == 0) return;
        const Box box = edge.box();
        m_sides.push_back({box.top, box.bottom, Slant::through(edge.from, along), along.y > 0 ? -1 : 1});
    }

    /// A shape that opens to the left has no side there. A level ray counts as one that slopes down.
    void addCountAtLeft(const Cone& opening, int weight) {
        if (opening.first.y >= 0 && opening.last.y < 0 && cross(opening.first, opening.last) > 0)
            m_countAtLeft += weight;
    }

    /// Going clockwise round `corner`, the count rises by `rise` at this ray.
    void addRay(Point corner, const Border& ray, int rise) {
        if (rise == 0) return;
        if (ray.direction.y < 0) {
            m_rays.push_back({-farAway, corner.y, Slant::through(ray.anchor, ray.direction), rise});
        } else if (ray.direction.y > 0) {
            m_rays.push_back({corner.y, farAway, Slant::through(ray.anchor, ray.direction), -rise});
        } else if (ray.direction.x < 0) {
            m_rays.push_back({corner.y, farAway, {{-farAway, 0}}, -rise});
        }
    }

    /// At the end of a path, one of the edges is missing.
    void addCorner(Point corner, const Cone& cone, const Edge* before, const Edge* after) {
        const int changeAtCenter = (after && facesCenter(*after) ? 1 : 0) - (before && facesCenter(*before) ? 1 : 0);
        const Border middle{corner, corner - m_part->center};
        for (const int change : {1, -1}) {
            Border first{corner, cone.first};
            Border last{corner, cone.last};
            const Edge* entered = change > 0 ? after : before;
            const Edge* missed = change > 0 ? before : after;
            if (!entered || !narrow(first, last, *entered, 1) || (missed && !narrow(first, last, *missed, -1)))
                continue;
            if (cross(first.direction, last.direction) <= 0 && change != changeAtCenter) continue;
            addWedge(corner, first, last, change);

            // Hard shadows from the centre count the edges on the central ray, but the fill needs those on the first.
            // So where this corner lies between those two rays, its change to the count is subtracted.
            if (change == changeAtCenter) {
                addRay(corner, first, -change);
                addCountAtLeft({first.direction, middle.direction}, -change);
            } else if (cross(last.direction, middle.direction) > 0) {
                addRay(corner, first, -change);
                addRay(corner, last, change);
                addCountAtLeft({first.direction, last.direction}, -change);
            }
        }
    }

    void addWedge(Point corner, const Border& first, const Border& last, int change) {
        const double reach = m_umbra->reachPast(corner);
        if (reach <= 0) return;
        const Box bounds = boundsOfSector(corner, {first.direction, last.direction}, reach + 0.01);
        ConvexShape shape(bounds.top, bounds.bottom);
        shape.cut(first.anchor, first.direction);
        shape.cut(last.anchor, last.direction * -1);
        m_wedges.push_back({bounds.grown(0.001), shape, corner, change});
    }

    void addBand(const Edge& edge, const Cone& atFrom, const Cone& atTo, FaceBand::Crossing crossing) {
        Border first{edge.to, atTo.first};
        Border last{edge.from, atFrom.last};
        Border otherFirst{edge.from, atFrom.first};
        Border otherLast{edge.to, atTo.last};
        if (!narrow(first, otherLast, edge, 1) || !narrow(otherFirst, last, edge, 1)) return;
        const Point along = edge.to - edge.from;
        const Box in = boundsOfSector({}, {first.direction, last.direction}, m_faceDepth).grown(0.001);
        const Box bounds = in.moved(edge.from).joined(in.moved(edge.to));
        ConvexShape shape(bounds.top, bounds.bottom);
        shape.cut(edge.from, along);
        shape.cut(edge.from + Point{-along.y, along.x} * (m_faceDepth / length(along)), along * -1);
        shape.cut(first.anchor, first.direction);
        shape.cut(last.anchor, last.direction * -1);
        m_bands.push_back({bounds, shape, edge.from, edge.to, crossing});
    }

    Chains m_chains;
    std::vector<Path> m_paths;
    std::vector<Point> m_points;
    const UmbraMap* m_umbra = nullptr;
    const SourcePart* m_part = nullptr;
    double m_faceDepth = 0;
    int m_countAtLeft = 0;
    std::vector<Side> m_sides;
    std::vector<Side> m_rays;
    std::vector<Wedge> m_wedges;
    std::vector<FaceBand> m_bands;
};

}  // namespace

std::size_t SoftShadows::bytes() const {
    std::size_t bytes =
        sizeof(SoftShadows) + source.parts.capacity() * sizeof(SourcePart) + source.corners.capacity() * sizeof(Point);
    for (const PartShadows& part : parts)
        bytes += sizeof(PartShadows) + part.sides.bytes() + part.wedges.bytes() + part.bands.bytes();
    return bytes;
}

void castSoftShadows(std::span<const Edge> edges, Point origin, const Viewpoint& viewpoint, SoftShadows& shadows) {
    thread_local SoftCaster caster;
    caster.cast(edges, origin, viewpoint, shadows);
}

}  // namespace lightbake::geometry
