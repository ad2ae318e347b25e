#include <lightbake/geometry/casters.hpp>
#include <lightbake/outline_points.hpp>

#include "culling.hpp"
#include "source_part.hpp"

namespace lightbake::geometry {
namespace {

// A shadow fades over about half the caster's thickness, so that a thin door still stops a lamp beside it.
constexpr double minFadeDistance = 4;
constexpr double maxFadeDistance = 16;

void placePoints(const Outline& outline, Point position, Point heading, Caster& caster) {
    const auto place = [&](Point point) {
        return position + heading * point.x + Point{-heading.y, heading.x} * point.y;
    };
    caster.points.clear();
    caster.isSolid = !std::holds_alternative<Line>(outline);
    if (const auto* circle = std::get_if<Circle>(&outline)) {
        caster.circle = {place(circle->center), circle->radius};
        return;
    }
    if (const auto* rect = std::get_if<Rect>(&outline)) {
        for (const Point corner : cornersOf(*rect)) caster.points.push_back(place(corner));
    }
    for (const Point point : pointsOf(outline)) caster.points.push_back(place(point));
    if (caster.isSolid) caster.points.push_back(caster.points.front());
}

/// Twice the area over the perimeter: a circle's radius, or a plank's thickness.
double thicknessOf(const Caster& caster) {
    if (caster.points.empty()) return caster.circle.radius;
    double twiceArea = 0;
    double perimeter = 1e-9;
    for (std::size_t i = 1; i < caster.points.size(); ++i) {
        twiceArea += cross(caster.points[i - 1] - caster.points[0], caster.points[i] - caster.points[0]);
        perimeter += length(caster.points[i] - caster.points[i - 1]);
    }
    return caster.isSolid ? std::abs(twiceArea) / perimeter : 0;
}

/// From the point to the nearest one of the caster, or 0,0 if it is inside.
Point offsetTo(const Caster& caster, Point point) {
    if (caster.points.empty()) {
        const Point way = caster.circle.center - point;
        const double distance = length(way);
        return distance > caster.circle.radius ? way * (1 - caster.circle.radius / distance) : Point{};
    }
    Point nearest = caster.points[0] - point;
    int winding = 0;
    for (std::size_t i = 1; i < caster.points.size(); ++i) {
        const Point from = caster.points[i - 1] - point;
        const Point to = caster.points[i] - point;
        const Point way = nearestOnSegment({}, from, to);
        if (dot(way, way) < dot(nearest, nearest)) nearest = way;
        if ((from.y > 0) != (to.y > 0) && (cross(from, to) > 0) == (to.y > 0)) winding += to.y > 0 ? 1 : -1;
    }
    return caster.isSolid && winding != 0 ? Point{} : nearest;
}

/// Between the tangents that cross from the source to the caster, and past its near side. Everywhere, if the caster
/// wraps round the source.
std::array<CasterShadow::HalfPlane, 3> hullOf(const Caster& caster, Point source, double softness, Point toNearest) {
    const Point ahead = toNearest * (1 / length(toNearest));
    double nearSide = length(toNearest);
    Cone cone{ahead, ahead};
    if (caster.points.empty()) {
        cone = SourcePart{source, softness + caster.circle.radius}.coneAt(caster.circle.center);
    }
    for (const Point point : caster.points) {
        const Cone atPoint = SourcePart{source, softness}.coneAt(point);
        if (dot(atPoint.first, ahead) <= 0 || dot(atPoint.last, ahead) <= 0) return {};
        if (cross(atPoint.first, cone.first) > 0) cone.first = atPoint.first;
        if (cross(cone.last, atPoint.last) > 0) cone.last = atPoint.last;
        nearSide = std::min(nearSide, dot(point - source, ahead));
    }
    // The margin covers the rounding of the kernels.
    constexpr double margin = 0.01;
    const auto clockwiseOf = [](Point way) { return Point{-way.y, way.x} * (1 / length(way)); };
    return {{{ahead, nearSide - margin},
             {clockwiseOf(cone.first), softness - margin},
             {clockwiseOf(cone.last * -1), softness - margin}}};
}

}  // namespace

std::span<const Point> Caster::chain() const {
    if (!points.empty()) return points;
    thread_local std::vector<Point> ring;
    ring.clear();
    appendRing(circle, ring);
    if (!ring.empty()) ring.push_back(ring.front());
    return ring;
}

bool CasterShadow::mayFallOn(const Box& box) const {
    return std::ranges::all_of(hull, [&](const HalfPlane& plane) {
        const Point deepest{plane.normal.x > 0 ? box.right : box.left, plane.normal.y > 0 ? box.bottom : box.top};
        return dot(plane.normal, deepest - source) >= plane.offset;
    });
}

Box CasterShadow::boundsIn(Box box) const {
    box = box.moved(source * -1);
    // Each side is pulled in as far as one half-plane allows. A second round lets them gain from each other.
    for (int round = 0; round < 2; ++round) {
        for (const auto& [normal, offset] : hull) {
            const double restX = offset - normal.y * (normal.y > 0 ? box.bottom : box.top);
            const double restY = offset - normal.x * (normal.x > 0 ? box.right : box.left);
            if (normal.x > 1e-6) box.left = std::max(box.left, restX / normal.x);
            if (normal.x < -1e-6) box.right = std::min(box.right, restX / normal.x);
            if (normal.y > 1e-6) box.top = std::max(box.top, restY / normal.y);
            if (normal.y < -1e-6) box.bottom = std::min(box.bottom, restY / normal.y);
        }
    }
    return box.moved(source);
}

void Casters::set(Id id, const Outline& outline, Point position, double degrees, const Extrusion& extrusion) {
    if (id >= m_casters.size()) m_casters.resize(std::size_t{id} + 1);
    Caster& caster = m_casters[id];
    m_count += caster.revision == 0;
    caster.revision = ++m_lastRevision;
    placePoints(outline, position, headingOf(degrees), caster);
    caster.fadeDistance = std::clamp(thicknessOf(caster), minFadeDistance, maxFadeDistance);
    const bool isCircle = caster.points.empty();
    caster.bounds = isCircle ? Box::around(caster.circle.center, caster.circle.radius) : Box::holding(caster.points);
    caster.top = extrusion.top;
    m_glassCount -= std::exchange(caster.tint, extrusion.tint).has_value();
    m_glassCount += caster.tint.has_value();
    caster.isConvex = isCircle || isConvex(std::span(caster.points).subspan(1));
    if (caster.top != endless) m_tallest = std::max(m_tallest, caster.top);
    m_index.set(id, caster.bounds);
}

void Casters::remove(Id id) {
    m_count -= std::exchange(m_casters[id].revision, 0) != 0;
    m_glassCount -= std::exchange(m_casters[id].tint, std::nullopt).has_value();
    m_index.remove(id);
}

void Casters::findShadows(const Source& source, const Box& area, std::vector<CasterShadow>& shadows) const {
    thread_local std::vector<Id> scratch;
    std::vector<Id>& ids = scratch;
    const Circle& disc = source.disc;
    m_index.find(area.joined(Box::around(disc.center, disc.radius)), ids);
    shadows.clear();
    for (const Id id : ids) {
        if (id == source.leftOut[0] || id == source.leftOut[1]) continue;
        const Caster& caster = m_casters[id];
        const Point toNearest = offsetTo(caster, disc.center);
        double gap = length(toNearest);
        if (disc.center != source.center) gap = std::min(gap, length(offsetTo(caster, source.center)));
        if (gap < 1e-3 || gap > source.reach) continue;
        const double softness = std::min(disc.radius, length(toNearest) * 0.999);
        const auto strength = static_cast<float>(std::min(1.0, gap / caster.fadeDistance));
        const CasterShadow shadow{&caster,  id,       disc.center,
                                  softness, strength, hullOf(caster, disc.center, softness, toNearest)};
        if (shadow.mayFallOn(area)) shadows.push_back(shadow);
    }
}

}  // namespace lightbake::geometry
