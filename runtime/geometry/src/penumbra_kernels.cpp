// The SIMD kernels of soft shadows, with a cell in each lane.
#include "penumbra_kernels.hpp"

#include <lightbake/geometry/source_shape.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "penumbra_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <lightbake/geometry/float_lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace lightbake::geometry::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

/// The offsets from a point to the cells of a row. Lanes count from the point's own column, so that a cell's offset
/// rounds alike in every region.
struct Offsets {
    int home;
    Point toHome;
    double step;

    Offsets() = default;
    HWY_INLINE Offsets(const Region& cells, Point origin)
        : home(static_cast<int>(origin.x / cells.step)),
          toHome(nudgedCenterOf(cells, home) - origin),
          step(cells.step) {}

    [[nodiscard]] HWY_INLINE Floats xsFrom(int column) const {
        return hn::MulAdd(hn::Add(hn::Iota(Tag(), 0), all(column - home)), all(step), all(toHome.x));
    }
};

/// A convex polygon as cells see it. A ray's place in it is the sine of its angle from the nearest point.
struct PolygonView {
    Stored nearestX;  ///< A unit vector from that point, with `nearestY`.
    Stored nearestY;
    Stored squaredDistance;
    Stored first;
    Stored span;

    /// `x` and `y` are the cells' offsets from the point that the corners are counted from.
    HWY_INLINE void look(const FloatPolygon& corners, Floats x, Floats y) {
        Floats awayX = x;
        Floats awayY = y;
        lanes::HWY_NAMESPACE::offsetFromPolygon(corners, awayX, awayY);
        squaredDistance.set(hn::MulAdd(awayX, awayX, hn::Mul(awayY, awayY)));
        const Floats scale = inverseRootOf(hn::Add(squaredDistance.get(), all(1e-24)));
        nearestX.set(hn::Mul(awayX, scale));
        nearestY.set(hn::Mul(awayY, scale));
        Floats least = all(0);
        Floats greatest = all(0);
        for (const FloatPolygon::Side& corner : corners.sides) {
            const Floats place = placeOf(hn::Sub(x, all(corner.x)), hn::Sub(y, all(corner.y)));
            least = hn::Min(least, place);
            greatest = hn::Max(greatest, place);
        }
        first.set(least);
        span.set(hn::IfThenElse(hn::Gt(squaredDistance.get(), all(0)), hn::Sub(greatest, least), all(2)));
    }

    [[nodiscard]] HWY_INLINE Floats placeOf(Floats x, Floats y) const {
        return hn::Mul(hn::MulSub(nearestX.get(), y, hn::Mul(nearestY.get(), x)),
                       inverseRootOf(hn::MulAdd(x, x, hn::MulAdd(y, y, all(1e-24)))));
    }
};

/// `view` is only read for a part that favours its nearest point.
HWY_INLINE Floats sharesBeforeRays(const SourcePart& part, const PolygonView& view, Point point, Floats x, Floats y) {
    if (part.nearestOf)
        return clamped(hn::Div(hn::Sub(view.placeOf(x, y), view.first.get()), hn::Add(view.span.get(), all(1e-24))), 0,
                       1);
    const Point toCenter = part.center - point;
    const Floats offset = crossOf(x, y, toCenter);
    const Floats squared = hn::MulAdd(x, x, hn::MulAdd(y, y, all(1e-24)));
    if (part.corners.empty()) return discShare(hn::Div(offset, hn::Mul(all(part.radius), hn::Sqrt(squared))));
    // The shoelace formula about a point of the ray, over the part of each side that comes before the ray.
    Floats fans = all(0);
    Floats chords = all(0);
    Point from = part.corners.back();
    Floats start = hn::Add(crossOf(x, y, from), offset);
    for (const Point to : part.corners) {
        const Floats end = hn::Add(crossOf(x, y, to), offset);
        const Floats span = hn::Add(hn::Add(hn::Abs(start), hn::Abs(end)), all(1e-24));
        const Floats twiceKept = hn::Add(all(1), hn::Div(hn::Add(start, end), span));
        fans = hn::MulAdd(twiceKept, all(cross(from, to)), fans);
        chords = hn::MulAdd(twiceKept, dotOf(x, y, to - from), chords);
        from = to;
        start = end;
    }
    return hn::Mul(hn::NegMulAdd(chords, hn::Div(offset, squared), fans), all(0.25 / part.area));
}

HWY_INLINE void lookFrom(const Region& cells, int column, const SourcePart& part, PolygonView& view) {
    if (!part.nearestOf) return;
    const Offsets offsets(cells, part.center);
    view.look(*part.nearestOf, offsets.xsFrom(column), all(offsets.toHome.y));
}

float shareBefore(const SourcePart& part, Point cell, Point direction) {
    PolygonView view;
    if (part.nearestOf) view.look(*part.nearestOf, all(cell.x - part.center.x), all(cell.y - part.center.y));
    return hn::GetLane(sharesBeforeRays(part, view, cell, all(direction.x), all(direction.y)));
}

void sharesBefore(const SourcePart& part, Point corner, const Region& cells, float* shares) {
    const Offsets offsets(cells, corner);
    PolygonView view;
    for (int i = 0; i < cells.width; i += laneCount()) {
        lookFrom(cells, cells.x + i, part, view);
        hn::StoreU(sharesBeforeRays(part, view, corner, offsets.xsFrom(cells.x + i), all(offsets.toHome.y)), Tag(),
                   shares + i);
    }
}

void weighEmitter(const FloatPolygon& corners, Point center, double reach, const Region& cells, float* weights) {
    constexpr double nearest = 0.1;  // Keeps the weight finite inside it.
    const Offsets offsets(cells, center);
    PolygonView view;
    for (int i = 0; i < cells.width; i += laneCount()) {
        view.look(corners, offsets.xsFrom(cells.x + i), all(offsets.toHome.y));
        const Floats squared = view.squaredDistance.get();
        const Floats fade = atLeastZero(hn::NegMulAdd(squared, all(1 / (reach * reach)), all(1)));
        hn::StoreU(hn::Div(hn::Mul(view.span.get(), fade), hn::Add(squared, all(nearest * nearest))), Tag(),
                   weights + i);
    }
}

/// Each graze where the count leaves 0 adds the share before it, and each where it returns to 0 takes that away.
void shareInOpen(const Penumbra& penumbra, const Region& cells, float* shares) {
    const std::span<const Wedge* const> wedges = penumbra.wedges;
    std::array<Offsets, maxOpenWedges> offsets;
    std::array<float, maxOpenWedges> changes;
    int lastCount = penumbra.count;
    for (std::size_t i = 0; i < wedges.size(); ++i) {
        offsets[i] = {cells, wedges[i]->corner};
        changes[i] = static_cast<float>(wedges[i]->change);
        lastCount += wedges[i]->change;
    }
    std::array<Stored, maxOpenWedges> grazes;
    PolygonView view;
    for (int x = 0; x < cells.width; x += laneCount()) {
        lookFrom(cells, cells.x + x, *penumbra.part, view);
        for (std::size_t i = 0; i < wedges.size(); ++i) {
            grazes[i].set(sharesBeforeRays(*penumbra.part, view, wedges[i]->corner, offsets[i].xsFrom(cells.x + x),
                                           all(offsets[i].toHome.y)));
        }
        Floats seen = all(lastCount == 0);
        for (std::size_t i = 0; i < wedges.size(); ++i) {
            const Floats graze = grazes[i].get();
            Floats count = all(penumbra.count + std::min(wedges[i]->change, 0));
            for (std::size_t other = 0; other < i; ++other)
                count = hn::Add(count, hn::IfThenElseZero(hn::Le(grazes[other].get(), graze), all(changes[other])));
            for (std::size_t other = i + 1; other < wedges.size(); ++other)
                count = hn::Add(count, hn::IfThenElseZero(hn::Lt(grazes[other].get(), graze), all(changes[other])));
            seen = hn::MulAdd(hn::IfThenElseZero(hn::Eq(count, all(0)), graze), all(changes[i]), seen);
        }
        hn::StoreU(hn::IfThenElseZero(hn::Gt(seen, all(faintest)), hn::Min(seen, all(1))), Tag(), shares + x);
    }
}

/// Seven rays of a Gauss-Chebyshev rule.
void shareLoneFace(const Ellipse& source, const FaceBand& band, double depth, const Region& cells, float* shares) {
    constexpr std::array<std::pair<double, float>, 4> missesAndWeights{
        {{0, 0.125F}, {0.382683, 0.213388F}, {0.707107, 0.125F}, {0.92388, 0.03661F}}};
    const double halfLength = length(band.to - band.from) / 2;
    const Point along = (band.to - band.from) * (0.5 / halfLength);
    const Floats perDepth = all(std::min(1e9, 1 / depth));
    const Offsets offsets(cells, source.center);
    const Floats y = all(offsets.toHome.y);
    for (int i = 0; i < cells.width; i += laneCount()) {
        const Floats x = offsets.xsFrom(cells.x + i);
        const Floats ahead = crossOf(x, y, along * -1);
        const Floats aside = dotOf(x, y, along);
        const Floats squared = hn::MulAdd(x, x, hn::Mul(y, y));
        const Floats height = hn::Mul(hn::AbsDiff(ahead, all(cross(along, band.from - source.center))), perDepth);
        const Floats lost = hn::Mul(height, squared);
        const Floats spread =
            hn::MulAdd(x, dotOf(x, y, {source.yy, -2 * source.xy}), hn::Mul(hn::Mul(y, y), all(source.xx)));
        const Floats halfWidth = hn::Sqrt(hn::Div(hn::Abs(spread), squared));
        Floats sum = all(0);
        for (const auto& [share, weight] : missesAndWeights) {
            const Floats miss = hn::Mul(halfWidth, all(share));
            const Floats reach = hn::Sqrt(hn::Abs(hn::NegMulAdd(miss, miss, squared)));
            for (const int side : {-1, 1}) {
                const Floats steepness = hn::Abs(hn::MulAdd(hn::Mul(aside, miss), all(side), hn::Mul(ahead, reach)));
                const Floats fade = hn::Sub(all(1), hn::Div(lost, hn::Add(steepness, all(1e-10))));
                sum = hn::MulAdd(atLeastZero(fade), all(weight), sum);
            }
        }
        // Where the edge itself is too far, the rays may cross its line past its end, and bring nothing.
        const Floats fromMiddle = hn::AbsDiff(aside, all(dot(along, band.from - source.center) + halfLength));
        const Floats pastEnd = hn::Mul(atLeastZero(hn::Sub(fromMiddle, all(halfLength))), perDepth);
        const auto isNear = hn::Lt(hn::MulAdd(height, height, hn::Mul(pastEnd, pastEnd)), all(1));
        hn::StoreU(hn::IfThenElseZero(isNear, sum), Tag(), shares + i);
    }
}

}  // namespace lightbake::geometry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::geometry {

HWY_EXPORT(shareBefore);
HWY_EXPORT(sharesBefore);
HWY_EXPORT(weighEmitter);
HWY_EXPORT(shareInOpen);
HWY_EXPORT(shareLoneFace);

float shareBefore(const SourcePart& part, Point cell, Point direction) {
    return HWY_DYNAMIC_DISPATCH(shareBefore)(part, cell, direction);
}

void weighEmitter(const FloatPolygon& corners, Point center, double reach, const Region& cells, float* weights) {
    HWY_DYNAMIC_DISPATCH(weighEmitter)(corners, center, reach, cells, weights);
}

void sharesBefore(const SourcePart& part, Point corner, const Region& cells, float* shares) {
    HWY_DYNAMIC_DISPATCH(sharesBefore)(part, corner, cells, shares);
}

void shareInOpen(const Penumbra& penumbra, const Region& cells, float* shares) {
    HWY_DYNAMIC_DISPATCH(shareInOpen)(penumbra, cells, shares);
}

void shareLoneFace(const Ellipse& source, const FaceBand& band, double depth, const Region& cells, float* shares) {
    HWY_DYNAMIC_DISPATCH(shareLoneFace)(source, band, depth, cells, shares);
}

}  // namespace lightbake::geometry
#endif
