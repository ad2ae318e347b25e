// Highway compiles this once for each target, so the guard toggles.
#if defined(LIGHTBAKE_FLOAT_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef LIGHTBAKE_FLOAT_LANES
#undef LIGHTBAKE_FLOAT_LANES
#else
#define LIGHTBAKE_FLOAT_LANES
#endif

#include <hwy/highway.h>

#include <lightbake/geometry/float_polygon.hpp>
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

/// To about 1e-5, and several times as fast as a root and a division.
HWY_INLINE Floats inverseRootOf(Floats value) {
    const Floats guess = hn::ApproximateReciprocalSqrt(value);
    return hn::Mul(guess, hn::NegMulAdd(hn::Mul(value, all(0.5F)), hn::Mul(guess, guess), all(1.5F)));
}

/// Replaces `x` and `y` with the offset from the rectangle's middle, along it and across it.
HWY_INLINE void toFrameOf(const geometry::FloatPolygon& rectangle, Floats& x, Floats& y) {
    const Floats fromX = hn::Sub(x, all(rectangle.middleX));
    const Floats fromY = hn::Sub(y, all(rectangle.middleY));
    x = hn::MulAdd(fromX, all(rectangle.axisX), hn::Mul(fromY, all(rectangle.axisY)));
    y = hn::NegMulAdd(fromX, all(rectangle.axisY), hn::Mul(fromY, all(rectangle.axisX)));
}

/// Replaces `x` and `y` with the offset from the rectangle's nearest point.
HWY_INLINE void offsetFromRectangle(const geometry::FloatPolygon& rectangle, Floats& x, Floats& y) {
    toFrameOf(rectangle, x, y);
    const Floats along = hn::Sub(x, clamped(x, -rectangle.halfLength, rectangle.halfLength));
    const Floats across = hn::Sub(y, clamped(y, -rectangle.halfWidth, rectangle.halfWidth));
    // Adding 0 makes 0 of -0, which has a direction.
    x = hn::NegMulAdd(across, all(rectangle.axisY), hn::MulAdd(along, all(rectangle.axisX), all(0)));
    y = hn::MulAdd(along, all(rectangle.axisY), hn::MulAdd(across, all(rectangle.axisX), all(0)));
}

/// The same for any convex polygon with an area.
HWY_INLINE void offsetFromPolygon(const geometry::FloatPolygon& polygon, Floats& x, Floats& y) {
    Floats nearestX = x;
    Floats nearestY = y;
    Floats least = all(1e30);
    Floats depth = all(1);
    for (const geometry::FloatPolygon::Side& side : polygon.sides) {
        const Floats alongX = all(side.alongX);
        const Floats alongY = all(side.alongY);
        const Floats fromX = hn::Sub(x, all(side.x));
        const Floats fromY = hn::Sub(y, all(side.y));
        const Floats share =
            clamped(hn::Mul(hn::MulAdd(fromX, alongX, hn::Mul(fromY, alongY)), all(side.perSquaredLength)), 0, 1);
        const Floats offsetX = hn::NegMulAdd(share, alongX, fromX);
        const Floats offsetY = hn::NegMulAdd(share, alongY, fromY);
        const Floats squared = hn::MulAdd(offsetX, offsetX, hn::Mul(offsetY, offsetY));
        const auto isNearer = hn::Lt(squared, least);
        nearestX = hn::IfThenElse(isNearer, offsetX, nearestX);
        nearestY = hn::IfThenElse(isNearer, offsetY, nearestY);
        least = hn::Min(least, squared);
        depth = hn::Min(depth, hn::MulSub(fromY, alongX, hn::Mul(fromX, alongY)));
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
