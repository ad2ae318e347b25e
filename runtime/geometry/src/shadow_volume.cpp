#include "shadow_volume.hpp"

#include <algorithm>
#include <cmath>

namespace lightbake::geometry {
namespace {

/// Volumes are this many pixels too wide, so that rounding opens no crack between two.
constexpr double volumeMargin = 1e-3;

/// Farther than any two points of a level are apart.
constexpr double beyondLevel = 1e7;

/// Turns the rows of a source off the axes and diagonals that walls mostly follow, along which they would make bands.
constexpr double gridTurn = 27;

/// The function that is `value` at `anchor`.
Linear linearOf(Point slope, Point anchor, double value) {
    return {slope, value - dot(slope, anchor)};
}

Linear widened(Linear function) {
    function.offset += volumeMargin * (std::abs(function.slope.x) + std::abs(function.slope.y));
    return function;
}

}  // namespace

RayBundle RayBundle::toLamp(Point position, double height, double radius, double surface, const SourceGrid& grid) {
    const bool isLevel = surface >= height;
    RayBundle rays{{position, isLevel ? 1 : height - surface}, 1, std::min(surface, height), isLevel};
    if (!(radius > 1e-3)) return rays;
    static const Point heading = headingOf(gridTurn);
    rays.grid = &grid;
    rays.u = {heading * radius};
    rays.v = {Point{-heading.y, heading.x} * radius};
    rays.rimWeight = 1;
    rays.spread = radius;
    return rays;
}

RayBundle RayBundle::toSun(Point toward, double elevation, double radius, double surface, const SourceGrid* grid) {
    const bool isLevel = elevation == 0;
    RayBundle rays{{toward * std::cos(elevation), isLevel ? 1 : std::sin(elevation)}, 0, surface, isLevel, grid};
    if (!grid) return rays;
    const Point aside{-toward.y, toward.x};
    rays.centerWeight = std::cos(radius);
    rays.rimWeight = std::sin(radius);
    if (isLevel) {
        rays.u = {aside};
        rays.spread = std::min(std::tan(radius), 2.0);
        return rays;
    }
    static const Point turn = headingOf(gridTurn);
    const Direction upward{toward * -std::sin(elevation), std::cos(elevation)};
    rays.u = {aside * turn.x + upward.flat * turn.y, upward.up * turn.y};
    rays.v = {upward.flat * turn.x - aside * turn.y, upward.up * turn.x};
    rays.spread = std::sin(radius) / std::sin(elevation - radius);
    return rays;
}

Box RayBundle::sweep(const Box& box, double top) const {
    const double whole = convergence > 0 ? 1 : beyondLevel;
    const double share = isLevel ? whole : std::clamp((top - surface) / center.up, 0.0, whole);
    const Point first{box.left, box.top};
    const Point last{box.right, box.bottom};
    return box
        .joined(
            Box::between(first + toCenterFrom(first) * share, last + toCenterFrom(last) * share).grown(spread * share))
        .grown(0.01);
}

// The best ray's test is convex in the point, and the worst ray's is concave, so the corners decide.
Cover ShadowVolume::coverOf(const Box& box, const RayBundle& rays) const {
    bool isWhole = true;
    for (const VolumePlane& plane : usedPlanes()) {
        bool isTouched = false;
        for (const Point corner :
             {Point{box.left, box.top}, {box.right, box.top}, {box.left, box.bottom}, {box.right, box.bottom}}) {
            const double center = plane.center.at(corner) * rays.centerWeight;
            const double rim = length({plane.u.at(corner), plane.v.at(corner)}) * rays.rimWeight;
            isTouched = isTouched || center + rim >= 0;
            isWhole = isWhole && center - rim >= 0;
            if (isTouched && !isWhole) break;
        }
        if (!isTouched) return Cover::None;
    }
    return isWhole ? Cover::Whole : Cover::Part;
}

void VolumeFinder::start(const RayBundle& rays, const Box& box) {
    m_rays = rays;
    m_box = box;
    m_count = 0;
}

std::optional<VolumeFinder::Rise> VolumeFinder::riseThrough(double bottom, double top, bool isSheet) const {
    const double surface = m_rays.surface;
    const double last = m_rays.convergence > 0 ? m_rays.center.up : HUGE_VAL;
    if (m_rays.isLevel) return bottom <= surface && surface <= top ? std::optional(Rise{0, last}) : std::nullopt;
    const Rise rise{std::max(bottom - surface, 0.0), std::min(top - surface, last)};
    return rise.low < rise.high || (isSheet && top >= surface) ? std::optional(rise) : std::nullopt;
}

void VolumeFinder::addPrism(const Prism& prism, float endlessTop, ShadowVolume::Role role) {
    const Extrusion shape = prism.extrusion.cappedAt(endlessTop);
    m_glass = prism.glass;
    m_tint = shape.tint.value_or(Tint());
    shape.forEachSlab([&](float bottom, float top, bool isGlass) {
        const std::optional<Rise> rise = riseThrough(bottom, top, shape.isSheet);
        const Box swept = rise ? m_rays.sweep(m_box, top) : Box();
        if (!swept.touches(prism.bounds)) return;
        m_role = isGlass && role != ShadowVolume::Role::United ? ShadowVolume::Role::Glass : role;
        m_edges.clear();
        if (!shape.isSheet) prism.edges.find(swept, m_edges);
        for (const Edge& edge : m_edges) {
            if (edge.kind != Edge::Kind::Buried) addSide(edge.from, edge.to, *rise);
            if (edge.kind == Edge::Kind::Thin) addSide(edge.to, edge.from, *rise);
        }
        // No ray starts inside or under an opaque slab that stands on the floor.
        if ((bottom == 0 && !isGlass) || role == ShadowVolume::Role::United) return;
        prism.inside.forEachNear(swept, [&](const Trapezoid& piece) {
            if (piece.bounds.touches(swept)) addUnderside(piece, rise->low);
        });
    });
}

void VolumeFinder::addOutline(std::span<const Point> chain, bool isSolid, double top, const Tint& tint) {
    const std::optional<Rise> rise = riseThrough(0, top, false);
    if (!rise) return;
    m_role = ShadowVolume::Role::Glass;
    m_glass = 0;
    m_tint = tint;
    const bool isClockwise = isSolid && signedAreaOf(chain) > 0;
    for (std::size_t i = 1; i < chain.size(); ++i) {
        if (chain[i - 1] == chain[i]) continue;
        if (isClockwise || !isSolid) addSide(chain[i - 1], chain[i], *rise);
        if (!isClockwise) addSide(chain[i], chain[i - 1], *rise);
    }
}

ShadowVolume* VolumeFinder::newVolume(Point one, Point other, Rise rise) {
    Box bounds;
    if (!m_rays.grid) {
        for (const double risen : {rise.low, rise.high}) {
            const double left = m_rays.center.up - (m_rays.convergence > 0 ? risen : 0);
            const double stretch = risen < left * beyondLevel ? risen / left : beyondLevel * 1024;
            bounds = bounds.joined(
                Box::between(one - m_rays.toCenterFrom(one) * stretch, other - m_rays.toCenterFrom(other) * stretch));
        }
        bounds = bounds.grown(4 * volumeMargin);
        if (!bounds.touches(m_box)) return nullptr;
    }
    if (m_count == m_volumes.size()) m_volumes.emplace_back();
    ShadowVolume& volume = m_volumes[m_count++];
    volume.role = m_role;
    volume.glass = m_role == ShadowVolume::Role::Glass ? m_glass : 0;
    volume.tint = m_tint;
    volume.bounds = bounds;
    volume.count = 0;
    return &volume;
}

void VolumeFinder::cutAtCorner(ShadowVolume& volume, Point corner, double sign) const {
    const auto passing = [&](Point way) { return linearOf(Point{-way.y, way.x} * sign, corner, 0); };
    // Two sides part the samples at their corner exactly, and a margin would catch some in line with a side.
    const Linear center = passing(m_rays.toCenterFrom(corner));
    volume.planes[volume.count++] = {m_rays.grid ? center : widened(center), passing(m_rays.u.flat),
                                     passing(m_rays.v.flat)};
}

void VolumeFinder::cutAtLine(ShadowVolume& volume, Point anchor, Point normal, double rise) const {
    const auto beyond = [&](Point way, double up) { return linearOf(normal * up, anchor, rise * dot(normal, way)); };
    const Linear center = beyond(m_rays.toCenterFrom(anchor), m_rays.center.up - rise * m_rays.convergence);
    volume.planes[volume.count++] = {widened(center), beyond(m_rays.u.flat, m_rays.u.up),
                                     beyond(m_rays.v.flat, m_rays.v.up)};
}

void VolumeFinder::addSide(Point from, Point to, Rise rise) {
    const Point inward{from.y - to.y, to.x - from.x};
    const double onward = dot(inward, m_rays.toCenterFrom(from));
    const double aside = m_rays.grid ? length({dot(inward, m_rays.u.flat), dot(inward, m_rays.v.flat)}) : 0;
    if (onward * m_rays.centerWeight + aside * m_rays.rimWeight <= 1e-9) return;
    ShadowVolume* const volume = newVolume(from, to, rise);
    if (!volume) return;
    cutAtCorner(*volume, to, 1);
    cutAtCorner(*volume, from, -1);
    cutAtLine(*volume, from, inward * -1, 0);
    if (rise.high != HUGE_VAL) cutAtLine(*volume, from, inward, rise.high);
    if (rise.low > 0) cutAtLine(*volume, from, inward * -1, rise.low);
}

void VolumeFinder::addUnderside(const Trapezoid& piece, double rise) {
    const Point first{piece.bounds.left, piece.bounds.top};
    const Point last{piece.bounds.right, piece.bounds.bottom};
    ShadowVolume* const volume = newVolume(first, last, {rise, rise});
    if (!volume) return;
    cutAtLine(*volume, first, {0, 1}, rise);
    cutAtLine(*volume, last, {0, -1}, rise);
    cutAtLine(*volume, piece.left.anchor, {1, -piece.left.slope}, rise);
    cutAtLine(*volume, piece.right.anchor, {-1, piece.right.slope}, rise);
}

Volumes VolumeFinder::sorted() {
    m_sorted.clear();
    for (std::size_t index = 0; index < m_count; ++index) m_sorted.push_back(&m_volumes[index]);
    const auto keyOf = [](const ShadowVolume* volume) { return std::pair(volume->role, volume->glass); };
    if (!std::ranges::is_sorted(m_sorted, {}, keyOf)) std::ranges::sort(m_sorted, {}, keyOf);
    return m_sorted;
}

}  // namespace lightbake::geometry
