// The SIMD kernels of soft shadows, with a cell in each lane.
#include "penumbra_kernels.hpp"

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

HWY_INLINE Floats sharesBeforeRays(const SourcePart& part, Point point, Floats x, Floats y) {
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

float shareBefore(const SourcePart& part, Point point, Point direction) {
    return hn::GetLane(sharesBeforeRays(part, point, all(direction.x), all(direction.y)));
}

void sharesBefore(const SourcePart& part, Point corner, const Region& cells, float* shares) {
    const Offsets offsets(cells, corner);
    for (int i = 0; i < cells.width; i += laneCount()) {
        hn::StoreU(sharesBeforeRays(part, corner, offsets.xsFrom(cells.x + i), all(offsets.toHome.y)), Tag(),
                   shares + i);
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
    for (int x = 0; x < cells.width; x += laneCount()) {
        for (std::size_t i = 0; i < wedges.size(); ++i) {
            grazes[i].set(sharesBeforeRays(*penumbra.part, wedges[i]->corner, offsets[i].xsFrom(cells.x + x),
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
HWY_EXPORT(shareInOpen);
HWY_EXPORT(shareLoneFace);

float shareBefore(const SourcePart& part, Point point, Point direction) {
    return HWY_DYNAMIC_DISPATCH(shareBefore)(part, point, direction);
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
