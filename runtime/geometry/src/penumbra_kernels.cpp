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
    float firstColumn;
    float step;
    float homeX;
    float y;

    HWY_INLINE static Offsets between(Point origin, const Region& cells) {
        const auto home = static_cast<int>(origin.x / cells.step);
        const Point toHome = nudgedCenterOf(cells, home) - origin;
        return {static_cast<float>(cells.x - home), static_cast<float>(cells.step), static_cast<float>(toHome.x),
                static_cast<float>(toHome.y)};
    }

    /// `indices` count from the row's first cell.
    [[nodiscard]] HWY_INLINE Floats xsOf(Floats indices) const {
        return hn::MulAdd(hn::Add(indices, all(firstColumn)), all(step), all(homeX));
    }
};

HWY_INLINE Floats indicesFrom(int first) {
    return hn::Add(hn::Iota(Tag(), 0), all(first));
}

/// The sine of the angle from `away` to the ray `x`, `y`, times the length of `away`.
HWY_INLINE Floats sineOf(Floats awayX, Floats awayY, Floats x, Floats y) {
    return hn::Mul(hn::MulSub(awayX, y, hn::Mul(awayY, x)),
                   inverseRootOf(hn::MulAdd(x, x, hn::MulAdd(y, y, all(1e-24)))));
}

/// A convex polygon as cells see it. A ray's place in it is the sine of its angle from the nearest point, times the
/// distance to that.
template <bool isRectangle>
struct PolygonView {
    Stored awayX;  ///< From the nearest point, with `awayY`.
    Stored awayY;
    Stored first;
    Stored span;

    /// `x` and `y` are the cells' offsets from the point that the corners are counted from.
    HWY_INLINE void look(const FloatPolygon& polygon, Floats x, Floats y) {
        Floats nearestX = x;
        Floats nearestY = y;
        Floats least = all(0);
        Floats greatest = all(0);
        if constexpr (isRectangle) {
            offsetFromRectangle(polygon, nearestX, nearestY);
            findEnds(polygon, x, y, least, greatest);
        } else {
            lanes::HWY_NAMESPACE::offsetFromPolygon(polygon, nearestX, nearestY);
            for (const FloatPolygon::Side& corner : polygon.sides) {
                const Floats place = sineOf(nearestX, nearestY, hn::Sub(x, all(corner.x)), hn::Sub(y, all(corner.y)));
                least = hn::Min(least, place);
                greatest = hn::Max(greatest, place);
            }
        }
        awayX.set(nearestX);
        awayY.set(nearestY);
        first.set(least);
        span.set(hn::Sub(greatest, least));
    }

    HWY_INLINE void look(const SourcePart& part, Floats x, Floats y) { look(*part.nearestOf, x, y); }

    [[nodiscard]] HWY_INLINE Floats sharesBefore(const SourcePart& /*part*/, Point /*point*/, Floats x,
                                                 Floats y) const {
        const Floats place = sineOf(awayX.get(), awayY.get(), x, y);
        return clamped(hn::Div(hn::Sub(place, first.get()), hn::Add(span.get(), all(1e-24))), 0, 1);
    }

private:
    /// With the cells mirrored into one quarter, two comparisons pick the corners of a rectangle's silhouette.
    HWY_INLINE static void findEnds(const FloatPolygon& rectangle, Floats x, Floats y, Floats& least,
                                    Floats& greatest) {
        toFrameOf(rectangle, x, y);
        const Floats pastEnd = hn::Sub(hn::Abs(x), all(rectangle.halfLength));
        const Floats pastSide = hn::Sub(hn::Abs(y), all(rectangle.halfWidth));
        const Floats along = atLeastZero(pastEnd);
        const Floats across = atLeastZero(pastSide);
        const Floats toFarEnd = hn::IfThenElseZero(hn::Gt(pastSide, all(0)), all(2 * rectangle.halfLength));
        const Floats toFarSide = hn::IfThenElseZero(hn::Gt(pastEnd, all(0)), all(2 * rectangle.halfWidth));
        const Floats mirrored = hn::And(hn::Xor(x, y), hn::SignBit(Tag()));
        const Floats one = hn::Xor(sineOf(along, across, hn::Add(pastEnd, toFarEnd), pastSide), mirrored);
        const Floats other = hn::Xor(sineOf(along, across, pastEnd, hn::Add(pastSide, toFarSide)), mirrored);
        least = hn::Min(one, other);
        greatest = hn::Max(one, other);
    }
};

/// A part whose rays count by their chords, which are the same from any cell.
struct ChordView {
    HWY_INLINE void look(const SourcePart& /*part*/, Floats /*x*/, Floats /*y*/) {}

    /// `x` and `y` are the directions of rays through `point`.
    [[nodiscard]] HWY_INLINE static Floats sharesBefore(const SourcePart& part, Point point, Floats x, Floats y) {
        const Floats offset = crossOf(x, y, part.center - point);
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
};

/// Calls `use` with the view that suits the part.
HWY_INLINE void withViewOf(const SourcePart& part, const auto& use) {
    if (!part.nearestOf) return use(ChordView());
    part.nearestOf->isRectangle ? use(PolygonView<true>()) : use(PolygonView<false>());
}

float shareBefore(const SourcePart& part, Point cell, Point direction) {
    float share = 0;
    withViewOf(part, [&](auto&& view) HWY_ATTR {
        view.look(part, all(cell.x - part.center.x), all(cell.y - part.center.y));
        share = hn::GetLane(view.sharesBefore(part, cell, all(direction.x), all(direction.y)));
    });
    return share;
}

void sharesBefore(const SourcePart& part, Point corner, const Region& cells, float* shares) {
    const Offsets fromPart = Offsets::between(part.center, cells);
    const Offsets fromCorner = Offsets::between(corner, cells);
    withViewOf(part, [&](auto&& view) HWY_ATTR {
        for (int i = 0; i < cells.width; i += laneCount()) {
            view.look(part, fromPart.xsOf(indicesFrom(i)), all(fromPart.y));
            hn::StoreU(view.sharesBefore(part, corner, fromCorner.xsOf(indicesFrom(i)), all(fromCorner.y)), Tag(),
                       shares + i);
        }
    });
}

template <bool isRectangle>
void weighFrom(const FloatPolygon& corners, Point center, double reach, const Region cells,
               float* HWY_RESTRICT weights) {
    constexpr double nearest = 0.1;  // Keeps the weight finite inside it.
    const Offsets offsets = Offsets::between(center, cells);
    PolygonView<isRectangle> view;
    for (int i = 0; i < cells.width; i += laneCount()) {
        view.look(corners, offsets.xsOf(indicesFrom(i)), all(offsets.y));
        const Floats squared =
            hn::MulAdd(view.awayX.get(), view.awayX.get(), hn::Mul(view.awayY.get(), view.awayY.get()));
        const Floats angle =
            hn::IfThenElse(hn::Gt(squared, all(1e-20)), hn::Mul(view.span.get(), inverseRootOf(squared)), all(2));
        const Floats fade = atLeastZero(hn::NegMulAdd(squared, all(1 / (reach * reach)), all(1)));
        hn::StoreU(hn::Mul(angle, hn::Div(fade, hn::Add(squared, all(nearest * nearest)))), Tag(), weights + i);
    }
}

void weighEmitter(const FloatPolygon& corners, Point center, double reach, const Region& cells, float* weights) {
    (corners.isRectangle ? weighFrom<true> : weighFrom<false>)(corners, center, reach, cells, weights);
}

/// Each graze where the count leaves 0 adds the share before it, and each where it returns to 0 takes that away.
/// `extent` is the number of wedges, where it is known.
template <typename View, std::size_t extent>
void sumGrazes(const Penumbra& penumbra, const Region cells, float* HWY_RESTRICT shares) {
    struct Graze {
        Offsets offsets;
        float change;
        float countBefore;
    };
    const SourcePart& part = *penumbra.part;
    const std::span<const Wedge* const, extent> wedges(penumbra.wedges);
    std::array<Graze, std::min(extent, maxOpenWedges)> grazes;
    int lastCount = penumbra.count;
    for (std::size_t i = 0; i < wedges.size(); ++i) {
        const int change = wedges[i]->change;
        grazes[i] = {Offsets::between(wedges[i]->corner, cells), static_cast<float>(change),
                     static_cast<float>(penumbra.count + std::min(change, 0))};
        lastCount += change;
    }
    const Offsets fromPart = Offsets::between(part.center, cells);
    std::array<Stored, std::min(extent, maxOpenWedges)> befores;
    View view;
    for (int x = 0; x < cells.width; x += laneCount()) {
        const Floats indices = indicesFrom(x);
        view.look(part, fromPart.xsOf(indices), all(fromPart.y));
        for (std::size_t i = 0; i < wedges.size(); ++i) {
            const Offsets& offsets = grazes[i].offsets;
            befores[i].set(view.sharesBefore(part, wedges[i]->corner, offsets.xsOf(indices), all(offsets.y)));
        }
        Floats seen = all(lastCount == 0);
        for (std::size_t i = 0; i < wedges.size(); ++i) {
            const Floats before = befores[i].get();
            Floats count = all(grazes[i].countBefore);
            for (std::size_t other = 0; other < i; ++other)
                count =
                    hn::Add(count, hn::IfThenElseZero(hn::Le(befores[other].get(), before), all(grazes[other].change)));
            for (std::size_t other = i + 1; other < wedges.size(); ++other)
                count =
                    hn::Add(count, hn::IfThenElseZero(hn::Lt(befores[other].get(), before), all(grazes[other].change)));
            seen = hn::MulAdd(hn::IfThenElseZero(hn::Eq(count, all(0)), before), all(grazes[i].change), seen);
        }
        hn::StoreU(hn::IfThenElseZero(hn::Gt(seen, all(faintest)), hn::Min(seen, all(1))), Tag(), shares + x);
    }
}

template <typename View>
void shareInOpenBy(const Penumbra& penumbra, const Region& cells, float* shares) {
    if (penumbra.wedges.size() == 1) return sumGrazes<View, 1>(penumbra, cells, shares);
    if (penumbra.wedges.size() == 2) return sumGrazes<View, 2>(penumbra, cells, shares);
    sumGrazes<View, std::dynamic_extent>(penumbra, cells, shares);
}

void shareInOpen(const Penumbra& penumbra, const Region& cells, float* shares) {
    withViewOf(*penumbra.part, [&]<typename View>(View&& /*view*/) { shareInOpenBy<View>(penumbra, cells, shares); });
}

/// Seven rays of a Gauss-Chebyshev rule.
void shareLoneFace(const Ellipse& source, const FaceBand& band, double depth, const Region& cells, float* shares) {
    constexpr std::array<std::pair<double, float>, 4> missesAndWeights{
        {{0, 0.125F}, {0.382683, 0.213388F}, {0.707107, 0.125F}, {0.92388, 0.03661F}}};
    const double halfLength = length(band.to - band.from) / 2;
    const Point along = (band.to - band.from) * (0.5 / halfLength);
    const Floats perDepth = all(std::min(1e9, 1 / depth));
    const Offsets offsets = Offsets::between(source.center, cells);
    const Floats y = all(offsets.y);
    for (int i = 0; i < cells.width; i += laneCount()) {
        const Floats x = offsets.xsOf(indicesFrom(i));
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
