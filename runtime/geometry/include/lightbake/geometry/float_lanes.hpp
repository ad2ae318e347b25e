// Highway compiles this once for each target, so the guard toggles.
#if defined(LIGHTBAKE_FLOAT_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef LIGHTBAKE_FLOAT_LANES
#undef LIGHTBAKE_FLOAT_LANES
#else
#define LIGHTBAKE_FLOAT_LANES
#endif

#include <hwy/highway.h>
#include <span>

#include <lightbake/point.hpp>
#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace lightbake::lanes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<Tag>;
using Floats = hn::Vec<Tag>;

template <typename Number>
HWY_INLINE Floats all(Number value) {
    return hn::Set(Tag(), static_cast<float>(value));
}

HWY_INLINE Floats atLeastZero(Floats value) {
    return hn::Max(value, hn::Zero(Tag()));
}

HWY_INLINE Floats clamped(Floats value, float low, float high) {
    return hn::Min(hn::Max(value, all(low)), all(high));
}

HWY_INLINE int laneCount() {
    return static_cast<int>(hn::Lanes(Tag()));
}

HWY_INLINE Floats crossOf(Floats x, Floats y, Point other) {
    return hn::MulSub(x, all(other.y), hn::Mul(y, all(other.x)));
}

HWY_INLINE Floats dotOf(Floats x, Floats y, Point other) {
    return hn::MulAdd(x, all(other.x), hn::Mul(y, all(other.y)));
}

/// |atan2(v, u)| to about 1e-5, by the odd polynomial of Hastings.
HWY_INLINE Floats bearingOf(Floats u, Floats v) {
    const Floats along = hn::Abs(u);
    const Floats across = hn::Abs(v);
    const Floats ratio = hn::Div(hn::Min(along, across), hn::Max(hn::Max(along, across), all(1e-30F)));
    const Floats square = hn::Mul(ratio, ratio);
    Floats angle = hn::MulAdd(square, all(0.0208351F), all(-0.0851330F));
    angle = hn::MulAdd(square, angle, all(0.1801410F));
    angle = hn::MulAdd(square, angle, all(-0.3302995F));
    angle = hn::Mul(ratio, hn::MulAdd(square, angle, all(0.9998660F)));
    angle = hn::IfThenElse(hn::Gt(across, along), hn::Sub(all(std::numbers::pi_v<float> / 2), angle), angle);
    return hn::IfThenElse(hn::Lt(u, hn::Zero(Tag())), hn::Sub(all(std::numbers::pi_v<float>), angle), angle);
}

/// Replaces `x` and `y` with the offset from the nearest point of a clockwise convex polygon, a segment or a point.
HWY_INLINE void offsetFromPolygon(std::span<const Point> corners, Floats& x, Floats& y) {
    Floats nearestX = hn::Sub(x, all(corners.back().x));
    Floats nearestY = hn::Sub(y, all(corners.back().y));
    Floats least = all(1e30);
    Floats depth = all(corners.size() > 2 ? 1 : -1);
    Point from = corners.size() > 2 ? corners.back() : corners.front();
    for (const Point to : corners.subspan(corners.size() > 2 ? 0 : 1)) {
        const Point along = to - from;
        const Floats fromX = hn::Sub(x, all(from.x));
        const Floats fromY = hn::Sub(y, all(from.y));
        const Floats share = clamped(dotOf(fromX, fromY, along * (1 / (along.x * along.x + along.y * along.y))), 0, 1);
        const Floats offsetX = hn::NegMulAdd(share, all(along.x), fromX);
        const Floats offsetY = hn::NegMulAdd(share, all(along.y), fromY);
        const Floats squared = hn::MulAdd(offsetX, offsetX, hn::Mul(offsetY, offsetY));
        const auto isNearer = hn::Lt(squared, least);
        nearestX = hn::IfThenElse(isNearer, offsetX, nearestX);
        nearestY = hn::IfThenElse(isNearer, offsetY, nearestY);
        least = hn::Min(least, squared);
        depth = hn::Min(depth, crossOf(fromX, fromY, along * -1));
        from = to;
    }
    x = hn::IfThenElseZero(hn::Lt(depth, all(0)), nearestX);
    y = hn::IfThenElseZero(hn::Lt(depth, all(0)), nearestY);
}

/// A vector in memory. The vector types themselves cannot be members on every target.
struct Stored {
    alignas(64) float lanes[16];

    [[nodiscard]] HWY_INLINE Floats get() const { return hn::Load(Tag(), lanes); }
    HWY_INLINE void set(Floats value) { hn::Store(value, Tag(), lanes); }
};

/// The share of a unit disc that is on the near side of a line, `offset` past its centre: (acos h - h sqrt(1 - h^2)) /
/// pi for h = -offset, to within 0.0002.
HWY_INLINE Floats discShare(Floats offset) {
    const Floats rest = atLeastZero(hn::Sub(all(1), hn::Abs(offset)));
    const Floats fit = hn::NegMulAdd(rest, hn::MulAdd(rest, all(0.0135F), all(0.0855F)), all(0.599F));
    const Floats segment = hn::Mul(hn::Mul(rest, hn::Sqrt(rest)), fit);
    return hn::IfThenElse(hn::Lt(offset, all(0)), segment, hn::Sub(all(1), segment));
}

}  // namespace lightbake::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
