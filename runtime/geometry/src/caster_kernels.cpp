// The SIMD kernels that shade cells behind a caster, with a cell in each lane. Offsets are from the source's centre.
#include <lightbake/geometry/casters.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "caster_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <lightbake/geometry/float_lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace lightbake::geometry::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

/// A circle hides what lies between the two tangents to it from the cell.
template <bool isSoft>
class CircleShade {
public:
    HWY_INLINE explicit CircleShade(const CasterShadow& shadow)
        : m_x(static_cast<float>(shadow.caster->circle.center.x - shadow.source.x)),
          m_y(static_cast<float>(shadow.caster->circle.center.y - shadow.source.y)),
          m_radius(static_cast<float>(shadow.caster->circle.radius)),
          m_softness(static_cast<float>(shadow.softness)) {}

    [[nodiscard]] HWY_INLINE Floats hiddenAt(Floats x, float y) const {
        const Floats awayX = hn::Sub(x, all(m_x));
        const float awayY = y - m_y;
        const Floats squared = hn::MulAdd(awayX, awayX, all(awayY * awayY));
        const Floats tangentSquared = hn::Sub(squared, all(m_radius * m_radius));
        const Floats aside = hn::Abs(hn::MulSub(x, all(m_y), all(y * m_x)));
        const Floats ahead = hn::MulAdd(x, awayX, all(y * awayY));
        const Floats tangent = hn::Sqrt(atLeastZero(tangentSquared));
        // How far each tangent misses the centre, times `squared`.
        const Floats inner = hn::MulSub(aside, tangent, hn::Mul(ahead, all(m_radius)));
        const auto isOutside = hn::Gt(tangentSquared, all(0));
        if constexpr (!isSoft) return hn::IfThenElseZero(hn::And(isOutside, hn::Lt(inner, all(0))), all(1));

        const Floats outer = hn::MulAdd(aside, tangent, hn::Mul(ahead, all(m_radius)));
        const Floats scale = hn::Div(all(1), hn::MulAdd(squared, all(m_softness), all(1e-20)));
        const Floats forward = hn::Mul(ahead, tangent);
        const Floats turned = hn::Mul(aside, all(m_radius));
        const Floats last = hn::IfThenElse(hn::Gt(forward, turned), discShare(hn::Mul(outer, scale)), all(1));
        const Floats hidden = atLeastZero(hn::Sub(last, discShare(hn::Mul(inner, scale))));
        return hn::IfThenElseZero(hn::And(isOutside, hn::Gt(forward, hn::Neg(turned))), hidden);
    }

private:
    float m_x;
    float m_y;
    float m_radius;
    float m_softness;
};

/// An outline is connected, so what it hides from a cell is one span of directions, even if it is concave. This follows
/// the outline's position across the source: it gains 2 each time that the outline passes right in front, and stands
/// still where it is not in front. The span is from the least position to the greatest.
template <bool isSoft>
class OutlineShade {
public:
    HWY_INLINE explicit OutlineShade(const CasterShadow& shadow)
        : m_isSolid(shadow.caster->isSolid), m_perRadius(isSoft ? static_cast<float>(1 / shadow.softness) : 0) {
        thread_local std::vector<Corner> corners;
        corners.clear();
        Point last = shadow.caster->points.front() - shadow.source;
        for (const Point point : shadow.caster->points) {
            const Point corner = point - shadow.source;
            const Point along = (corner - last) * (cross(corner - last, corner) < 0 ? -1 : 1);
            corners.push_back({static_cast<float>(corner.x), static_cast<float>(corner.y), static_cast<float>(along.x),
                               static_cast<float>(along.y)});
            last = corner;
        }
        m_corners = corners;
    }

    [[nodiscard]] HWY_INLINE Floats hiddenAt(Floats x, float y) const {
        Floats least = all(1e9);
        Floats greatest = all(-1e9);
        Floats passes = all(0);  // Doubled.
        Floats lastSide = all(0);
        for (const Corner corner : m_corners) {
            const Floats awayX = hn::Sub(x, all(corner.x));
            const float awayY = y - corner.y;
            const Floats aside = hn::MulSub(x, all(corner.y), all(y * corner.x));
            const Floats side = hn::IfThenElse(hn::Lt(aside, all(0)), all(-1), all(1));
            const auto isBehindEdge = hn::Gt(all(corner.alongX * awayY), hn::Mul(awayX, all(corner.alongY)));
            passes = hn::Add(passes, hn::IfThenElseZero(isBehindEdge, hn::Sub(side, lastSide)));
            lastSide = side;
            Floats position = passes;
            if constexpr (isSoft) {
                const Floats distance = hn::Sqrt(hn::MulAdd(awayX, awayX, all(awayY * awayY + 1e-20F)));
                const Floats miss = clamped(hn::Div(hn::Mul(aside, all(m_perRadius)), distance), -1, 1);
                const auto isPast = hn::Gt(hn::MulAdd(awayX, all(corner.x), all(awayY * corner.y)), all(0));
                position = hn::Add(position, hn::IfThenElseZero(isPast, hn::Sub(miss, side)));
            }
            least = hn::Min(least, position);
            greatest = hn::Max(greatest, position);
        }
        const Floats span = isSoft ? hn::Sub(shareAt(greatest), shareAt(least)) : hn::Sub(greatest, least);
        // A solid's outline passes as often one way as the other, unless the cell is inside it.
        return hn::IfThenElseZero(hn::Eq(m_isSolid ? passes : all(0), all(0)), clamped(span, 0, 1));
    }

private:
    struct Corner {
        float x;
        float y;
        float alongX;  ///< The edge that ends here, with the source in front of it.
        float alongY;
    };

    [[nodiscard]] static HWY_INLINE Floats shareAt(Floats position) {
        const Floats whole = hn::Floor(hn::Mul(position, all(0.5)));
        return hn::Add(whole, discShare(hn::Sub(position, hn::MulAdd(whole, all(2), all(1)))));
    }

    bool m_isSolid;
    float m_perRadius;
    std::span<const Corner> m_corners;
};

template <typename Shade>
HWY_INLINE void applyWith(const CasterShadow shadow, const Region region, Runs& runs) {
    const Shade shade(shadow);
    // Lanes count from the source's own column, so that a cell's offset rounds alike in every region.
    const int home = Region::at(shadow.source, region.step).x;
    const double homeX = region.centerOf(home) - shadow.source.x;
    std::array<double, 3> columnsPerDepth{};
    for (std::size_t i = 0; i < 3; ++i) {
        const double normalX = shadow.hull[i].normal.x;
        columnsPerDepth[i] = 1 / (region.step * (std::abs(normalX) > 1e-12 ? normalX : 1e-12));
    }
    for (Run& run : runs.runs) {
        if (run.row < region.y || run.row >= region.bottom() || run.end <= region.x || run.begin >= region.right())
            continue;
        const double y = region.centerOf(run.row) - shadow.source.y;
        double from = run.begin - home;
        double to = run.end - home;
        for (std::size_t i = 0; i < 3; ++i) {
            const CasterShadow::HalfPlane& plane = shadow.hull[i];
            const double border = (plane.offset - 1e-3 - dot(plane.normal, {homeX, y})) * columnsPerDepth[i];
            from = columnsPerDepth[i] > 0 ? std::max(from, border) : from;
            to = columnsPerDepth[i] > 0 ? to : std::min(to, border + 1);
        }
        if (!(from < to)) continue;
        if (run.shares == Run::whole) {
            run.shares = runs.used;
            float* const ones = runs.takeShares(run.end - run.begin);
            for (int i = 0; i < run.end - run.begin; i += laneCount()) hn::StoreU(all(1), Tag(), ones + i);
        }
        float* const shares = runs.shares.data() + run.shares;
        const int end = home + static_cast<int>(std::floor(to));
        for (int column = home + static_cast<int>(std::floor(from)); column < end; column += laneCount()) {
            const Floats columns = hn::Add(hn::Iota(Tag(), 0), all(column - home));
            const Floats hidden =
                shade.hiddenAt(hn::MulAdd(columns, all(region.step), all(homeX)), static_cast<float>(y));
            const Floats taken = hn::IfThenElseZero(hn::Lt(columns, all(end - home)), hidden);
            float* const at = shares + (column - run.begin);
            hn::StoreU(hn::Mul(hn::LoadU(Tag(), at), hn::NegMulAdd(taken, all(shadow.strength), all(1))), Tag(), at);
        }
    }
}

void applyShadow(const CasterShadow& shadow, const Region& cells, Runs& runs) {
    const Region region = Region::within(shadow.boundsIn(cells.box()), cells.step);
    if (region.empty()) return;
    const bool isSoft = shadow.softness > 1e-3;
    if (shadow.caster->points.empty()) {
        if (isSoft) return applyWith<CircleShade<true>>(shadow, region, runs);
        return applyWith<CircleShade<false>>(shadow, region, runs);
    }
    if (isSoft) return applyWith<OutlineShade<true>>(shadow, region, runs);
    applyWith<OutlineShade<false>>(shadow, region, runs);
}

}  // namespace lightbake::geometry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::geometry {

HWY_EXPORT(applyShadow);

void applyShadow(const CasterShadow& shadow, const Region& region, Runs& runs) {
    HWY_DYNAMIC_DISPATCH(applyShadow)(shadow, region, runs);
}

}  // namespace lightbake::geometry
#endif
