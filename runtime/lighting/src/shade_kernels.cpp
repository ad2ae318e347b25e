// The SIMD kernels that paint one light. Every lane works from its cell's index alone, so a cell's light is the same
// wherever a run or a region starts.
#include "shade_kernels.hpp"

#include <cstring>

#include "image_texels.hpp"
#include "shapes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shade_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <lightbake/geometry/float_lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace lightbake::lighting::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

HWY_INLINE Floats squared(Floats value) {
    return hn::Mul(value, value);
}

/// (1 - x)², or 0 from x = 1 on.
HWY_INLINE Floats falloff(Floats x) {
    return squared(atLeastZero(hn::Sub(all(1), x)));
}

/// 1 - smoothstep(1 - 1 / steepness, 1, x)
HWY_INLINE Floats rim(Floats x, float steepness = 5) {
    const Floats t = hn::Min(atLeastZero(hn::NegMulAdd(x, all(steepness), all(steepness))), all(1));
    return hn::Mul(squared(t), hn::NegMulAdd(t, all(2), all(3)));
}

/// A pose in the terms of one grid. `u` and `v` are in radii, with `stretch` divided out of `v`.
struct Brush {
    int home;  ///< The column that holds the light's centre.
    float uPerColumn;
    float vPerColumn;
    Point uPerPixel;
    Point vPerPixel;
    Box frame;
    float thin;  ///< The half width of a laser or a spike.
    float perHalfSpread;
    float coneSteepness;  ///< Half of the spread, over the width of the cone's soft edge.
    float color[3];
    int imageWidth = 0;
    int imageHeight = 0;
    const std::int32_t* texels = nullptr;
    bool colored = false;  ///< It is an image, and not a grey one.
    float reach = 1;
    int rowsUnderVector = 0;  ///< The maximum texel rows that one vector spans, or 0 if they are too scattered.

    Brush(const Pose& pose, Mixing mixing, const Region& region) : home(Region::at(pose.center, region.step).x) {
        const Point along = headingOf(pose.angle);
        const double across = double{pose.radius} * pose.stretch;
        uPerPixel = along * (1.0 / pose.radius);
        vPerPixel = Point{-along.y, along.x} * (1 / across);
        uPerColumn = static_cast<float>(uPerPixel.x * region.step);
        vPerColumn = static_cast<float>(vPerPixel.x * region.step);
        const Box pixels = frameOf(pose);
        frame = {pixels.left / pose.radius, pixels.top / across, pixels.right / pose.radius, pixels.bottom / across};
        thin = halfWidthOf(pose.shape == Shape::Star ? starSpikeHalfWidth : laserHalfWidth, pose);
        perHalfSpread = 360 / (std::numbers::pi_v<float> * std::max(pose.spread, 1e-6F));
        // The edge is no wider than the gap behind the light, so that a cone closes smoothly into a full circle.
        coneSteepness = std::max(5.F, pose.spread / std::max(360 - pose.spread, 1e-6F));
        float scale = pose.blend == Blend::Subtract ? -pose.strength : pose.strength;
        if (pose.shape == Shape::Image) {
            imageWidth = pose.image->width;
            imageHeight = pose.image->height;
            texels = pose.image->words.data();
            colored = !pose.image->grey;
            reach = pose.image->reach;
            const float sideways = std::abs(uPerColumn) * static_cast<float>(imageWidth) / 2;
            const float down = std::abs(vPerColumn) * static_cast<float>(imageHeight) / 2;
            // With room for rounding, which grows with the image.
            const float spanned = down * static_cast<float>(hn::Lanes(Tag()) - 1) + (down > 0 ? 0.1F : 0);
            if (sideways < 0.98F && down < 1) rowsUnderVector = 1 + static_cast<int>(std::ceil(spanned));
            scale /= colored ? 255 * 255 : LightImage::greyWhite;
        }
        color[0] = mixing == Mixing::Uncover ? scale : pose.red * scale;
        color[1] = pose.green * scale;
        color[2] = pose.blue * scale;
    }
};

/// Narrows the columns `from` to `to`, relative to `Brush::home`, to where `low <= at + column * rate <= high`.
HWY_INLINE void keepBetween(float at, float rate, double low, double high, float& from, float& to) {
    if (std::abs(rate) < 1e-6F) return;
    const float one = (static_cast<float>(low) - at) / rate;
    const float other = (static_cast<float>(high) - at) / rate;
    from = std::max(from, std::min(one, other));
    to = std::min(to, std::max(one, other));
}

template <Shape shape>
HWY_INLINE Floats shapeAt(Floats u, Floats v, float thin) {
    const Floats d2 = hn::MulAdd(u, u, squared(v));
    if constexpr (shape == Shape::Soft) {
        return falloff(d2);
    } else if constexpr (shape == Shape::Linear) {
        return atLeastZero(hn::Sub(all(1), hn::Sqrt(d2)));
    } else if constexpr (shape == Shape::Hard) {
        return rim(hn::Sqrt(d2));
    } else if constexpr (shape == Shape::Beam) {
        const Floats ahead = atLeastZero(u);
        const Floats side = hn::Div(v, hn::MulAdd(ahead, all(beamWidening), all(beamHalfWidthAtLight)));
        const Floats rise = hn::Min(hn::Mul(ahead, all(1 / beamRise)), all(1));
        return hn::Mul(hn::Mul(rise, falloff(squared(side))), falloff(d2));
    } else if constexpr (shape == Shape::Laser) {
        const Floats rise = hn::Min(hn::Mul(atLeastZero(u), all(1 / laserHalfWidth)), all(1));
        return hn::Mul(hn::Mul(rise, falloff(squared(hn::Mul(v, all(1 / thin))))), rim(hn::Sqrt(d2)));
    } else {
        const Floats left = atLeastZero(hn::Sub(all(1), hn::Sqrt(d2)));
        const Floats offAxis = hn::Min(hn::Abs(u), hn::Abs(v));
        const Floats spike = hn::Mul(left, falloff(hn::Mul(offAxis, all(1 / thin))));
        const Floats core = falloff(hn::Mul(d2, all(1 / (starCore * starCore))));
        return hn::Min(hn::MulAdd(core, core, spike), all(1));
    }
}

/// The minimum lane of a monotonic vector.
HWY_INLINE std::int32_t minLaneOf(hn::Vec<IntTag> lanes) {
    return hn::GetLane(hn::Min(lanes, hn::Reverse(IntTag(), lanes)));
}

using Ints = hn::Vec<IntTag>;

/// Turns `u` or `v` into texels from the middle of the first.
HWY_INLINE Floats inTexels(Floats radii, int texels) {
    const auto size = static_cast<float>(texels);
    return hn::Min(atLeastZero(hn::MulAdd(radii, all(size / 2), all(size / 2 - 0.5F))), all(size - 1));
}

/// The texel words of a batch of widely scattered cells. A separate load loop lets the cache misses overlap.
struct ScatteredWords {
    static constexpr int cells = 128;

    /// Each cell's word and the one to its right, and then the same of the row below.
    HWY_ALIGN std::int32_t words[4 * cells];

    HWY_INLINE void fetch(const Brush& brush, Floats column, float homeU, float homeV, int count) {
        const IntTag ints;
        const auto lanes = static_cast<int>(hn::Lanes(ints));
        HWY_ALIGN std::int32_t places[cells];
        int placed = 0;
        for (; placed < count; placed += lanes, column = hn::Add(column, all(static_cast<float>(lanes)))) {
            const Floats x = inTexels(hn::MulAdd(column, all(brush.uPerColumn), all(homeU)), brush.imageWidth);
            const Floats y = inTexels(hn::MulAdd(column, all(brush.vPerColumn), all(homeV)), brush.imageHeight);
            const Ints rowStart = hn::Mul(hn::ConvertTo(ints, y), hn::Set(ints, brush.imageWidth));
            hn::Store(hn::Add(rowStart, hn::ConvertTo(ints, x)), ints, places + placed);
        }
        const std::int32_t* upper = brush.texels;
        const std::int32_t* lower = upper + brush.imageWidth;
        for (std::ptrdiff_t cell = 0; cell < placed; ++cell) {
            std::memcpy(&words[2 * cell], upper + places[cell], 8);
            std::memcpy(&words[2 * (cells + cell)], lower + places[cell], 8);
        }
    }
};

/// Gets the word at each lane's place and the one below it, and with `colored` those to their right. Where the lanes
/// fall on a few rows of nearby texels, each row is loaded whole and shuffled. Otherwise they are in `scattered`.
template <bool colored>
HWY_INLINE void fetchWords(const Brush& brush, const std::int32_t* scattered, Ints column, Ints row, Ints& top,
                           Ints& bottom, Ints& topRight, Ints& bottomRight) {
    const IntTag ints;
    if (brush.rowsUnderVector == 0) {
        hn::LoadInterleaved2(ints, scattered, top, topRight);
        hn::LoadInterleaved2(ints, scattered + 2 * ScatteredWords::cells, bottom, bottomRight);
        return;
    }
    const std::int32_t left = minLaneOf(column);
    const std::int32_t first = minLaneOf(row);
    const auto order = hn::IndicesFromVec(ints, hn::Sub(column, hn::Set(ints, left)));
    auto below = hn::FirstN(ints, 0);
    for (int y = first; y <= first + brush.rowsUnderVector; ++y) {
        const std::int32_t* texels = brush.texels + std::min(y, brush.imageHeight) * brush.imageWidth + left;
        const auto here = hn::Eq(row, hn::Set(ints, y));
        const auto words = hn::TableLookupLanes(hn::LoadU(ints, texels), order);
        top = hn::IfThenElse(here, words, top);
        bottom = hn::IfThenElse(below, words, bottom);
        if constexpr (colored) {
            const auto next = hn::TableLookupLanes(hn::LoadU(ints, texels + 1), order);
            topRight = hn::IfThenElse(here, next, topRight);
            bottomRight = hn::IfThenElse(below, next, bottomRight);
        }
        below = here;
    }
}

template <int shift, int mask>
HWY_INLINE Floats fieldOf(Ints words) {
    return hn::ConvertTo(Tag(), hn::And(hn::ShiftRight<shift>(words), hn::Set(IntTag(), mask)));
}

HWY_INLINE Floats between(Floats from, Floats to, Floats share) {
    return hn::MulAdd(hn::Sub(to, from), share, from);
}

HWY_INLINE void addTexel(Ints rgba, Floats weight, Floats& red, Floats& green, Floats& blue) {
    weight = hn::Mul(weight, fieldOf<24, 255>(rgba));
    red = hn::MulAdd(fieldOf<0, 255>(rgba), weight, red);
    green = hn::MulAdd(fieldOf<8, 255>(rgba), weight, green);
    blue = hn::MulAdd(fieldOf<16, 255>(rgba), weight, blue);
}

/// A bilinear sample of colour times alpha. `Brush::color` normalises its range.
template <bool colored>
HWY_INLINE void sampleImage(const Brush& brush, const std::int32_t* scattered, Floats u, Floats v, Floats& red,
                            Floats& green, Floats& blue) {
    const Floats x = inTexels(u, brush.imageWidth);
    const Floats y = inTexels(v, brush.imageHeight);
    const Ints column = hn::ConvertTo(IntTag(), x);
    const Ints row = hn::ConvertTo(IntTag(), y);
    Ints top = hn::Zero(IntTag()), bottom = top, topRight = top, bottomRight = top;
    fetchWords<colored>(brush, scattered, column, row, top, bottom, topRight, bottomRight);
    const Floats right = hn::Sub(x, hn::ConvertTo(Tag(), column));
    const Floats down = hn::Sub(y, hn::ConvertTo(Tag(), row));
    if constexpr (colored) {
        const Floats both = hn::Mul(right, down);
        red = green = blue = all(0);
        addTexel(top, hn::Mul(hn::Sub(all(1), right), hn::Sub(all(1), down)), red, green, blue);
        addTexel(topRight, hn::Sub(right, both), red, green, blue);
        addTexel(bottom, hn::Sub(down, both), red, green, blue);
        addTexel(bottomRight, both, red, green, blue);
    } else {
        red = green = blue = between(between(fieldOf<0, 0xffff>(top), fieldOf<16, -1>(top), right),
                                     between(fieldOf<0, 0xffff>(bottom), fieldOf<16, -1>(bottom), right), down);
    }
}

HWY_INLINE void addTo(float* sums, Floats strength, float color) {
    hn::Store(hn::MulAdd(strength, all(color), hn::Load(Tag(), sums)), Tag(), sums);
}

template <Shape shape>
HWY_INLINE void paintCells(const Pose& pose, const Brush& brush, Mixing mixing, const std::int32_t* scattered, Floats u,
                           Floats v, Floats seen, float* red, float* green, float* blue) {
    if (pose.spread < 360) {
        const Floats bearing = bearingOf(u, hn::Mul(v, all(pose.stretch)));
        seen = hn::Mul(seen, rim(hn::Mul(bearing, all(brush.perHalfSpread)), brush.coneSteepness));
    }
    Floats inRed;
    Floats inGreen;
    Floats inBlue;
    if constexpr (shape == Shape::Image) {
        seen = hn::IfThenElseZero(hn::Lt(hn::Max(hn::Abs(u), hn::Abs(v)), all(1)), seen);
        if (brush.colored) {
            sampleImage<true>(brush, scattered, u, v, inRed, inGreen, inBlue);
            if (mixing == Mixing::Uncover) inRed = hn::Max(inRed, hn::Max(inGreen, inBlue));
        } else {
            sampleImage<false>(brush, scattered, u, v, inRed, inGreen, inBlue);
        }
        inRed = hn::Mul(seen, inRed);
        inGreen = hn::Mul(seen, inGreen);
        inBlue = hn::Mul(seen, inBlue);
    } else {
        inRed = inGreen = inBlue = hn::Mul(seen, shapeAt<shape>(u, v, brush.thin));
    }
    if (mixing == Mixing::Uncover) {
        const Floats left = atLeastZero(hn::NegMulAdd(inRed, all(brush.color[0]), all(1)));
        // Flush tiny cover to 0, since denormals are slow.
        const Floats cover = hn::Mul(hn::Load(Tag(), red), left);
        hn::Store(hn::IfThenElseZero(hn::Gt(cover, all(1e-9F)), cover), Tag(), red);
    } else {
        addTo(red, inRed, brush.color[0]);
        addTo(green, inGreen, brush.color[1]);
        addTo(blue, inBlue, brush.color[2]);
    }
}

/// The pose and the region are copies, so the compiler knows that no store to the rows changes them.
template <Shape shape>
void paintRuns(const Pose pose, Mixing mixing, const geometry::Runs& runs, const Region region, LightRows& rows) {
    const Brush brush(pose, mixing, region);
    const auto lanes = static_cast<int>(hn::Lanes(Tag()));
    const double homeX = region.centerOf(brush.home) - pose.center.x;
    const float perRate = 1 / (brush.uPerColumn * brush.uPerColumn + brush.vPerColumn * brush.vPerColumn);
    const bool narrow = shape == Shape::Image || brush.frame.left == 0;
    const float* shares = runs.shares.data();
    ScatteredWords scattered;
    for (const geometry::Run run : runs.runs) {
        const Point offset{homeX, region.centerOf(run.row) - pose.center.y};
        const auto homeU = static_cast<float>(dot(offset, brush.uPerPixel));
        const auto homeV = static_cast<float>(dot(offset, brush.vPerPixel));
        auto from = static_cast<float>(run.begin - brush.home);
        auto to = static_cast<float>(run.end - brush.home);
        const Floats first = all(from);
        const Floats last = all(to);
        const float middle = -(homeU * brush.uPerColumn + homeV * brush.vPerColumn) * perRate;
        const float miss = homeU * brush.vPerColumn - homeV * brush.uPerColumn;
        const float half = std::sqrt(std::max(0.F, (brush.reach * brush.reach - miss * miss * perRate) * perRate));
        from = std::max(from, middle - half);
        to = std::min(to, middle + half);
        if (narrow) {
            keepBetween(homeU, brush.uPerColumn, brush.frame.left, brush.frame.right, from, to);
            keepBetween(homeV, brush.vPerColumn, brush.frame.top, brush.frame.bottom, from, to);
        }
        if (!(from < to + 2)) continue;
        const int begin = std::max(run.begin, brush.home + static_cast<int>(from) - 2) - region.x;
        const int end = std::min(run.end, brush.home + static_cast<int>(to) + 3) - region.x;

        float* red = rows.row(0, run.row - region.y);
        float* green = rows.row(1, run.row - region.y);
        float* blue = rows.row(2, run.row - region.y);
        const int shareOfZero = run.shares + region.x - run.begin;
        int x = begin & -lanes;
        Floats column = hn::Add(hn::Iota(Tag(), 0), all(static_cast<float>(x + region.x - brush.home)));
        for (int inBatch = 0; x < end; x += lanes, column = hn::Add(column, all(static_cast<float>(lanes)))) {
            if (shape == Shape::Image && brush.rowsUnderVector == 0 && inBatch == 0)
                scattered.fetch(brush, column, homeU, homeV, std::min(end - x, ScatteredWords::cells));
            const Floats share =
                run.shares == geometry::Run::whole ? all(1) : hn::LoadU(Tag(), shares + (shareOfZero + x));
            const Floats seen = hn::IfThenElseZero(hn::And(hn::Ge(column, first), hn::Lt(column, last)), share);
            paintCells<shape>(pose, brush, mixing, scattered.words + 2 * inBatch,
                              hn::MulAdd(column, all(brush.uPerColumn), all(homeU)),
                              hn::MulAdd(column, all(brush.vPerColumn), all(homeV)), seen, red + x, green + x,
                              blue + x);
            inBatch = (inBatch + lanes) & (ScatteredWords::cells - 1);
        }
    }
}

void shadeRuns(const Pose& pose, Mixing mixing, const geometry::Runs& runs, const Region& region, LightRows& rows) {
    switch (pose.shape) {
        case Shape::Soft:
            return paintRuns<Shape::Soft>(pose, mixing, runs, region, rows);
        case Shape::Hard:
            return paintRuns<Shape::Hard>(pose, mixing, runs, region, rows);
        case Shape::Linear:
            return paintRuns<Shape::Linear>(pose, mixing, runs, region, rows);
        case Shape::Beam:
            return paintRuns<Shape::Beam>(pose, mixing, runs, region, rows);
        case Shape::Laser:
            return paintRuns<Shape::Laser>(pose, mixing, runs, region, rows);
        case Shape::Star:
            return paintRuns<Shape::Star>(pose, mixing, runs, region, rows);
        case Shape::Image:
            if (pose.image && pose.image->width > 0) paintRuns<Shape::Image>(pose, mixing, runs, region, rows);
    }
}

}  // namespace lightbake::lighting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::lighting {

HWY_EXPORT(shadeRuns);

void shadeRuns(const Pose& pose, Mixing mixing, const geometry::Runs& runs, const Region& region, LightRows& rows) {
    HWY_DYNAMIC_DISPATCH(shadeRuns)(pose, mixing, runs, region, rows);
}

}  // namespace lightbake::lighting
#endif
