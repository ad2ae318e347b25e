// The SIMD kernels that paint one light. Every lane works from its cell's index alone, so a cell's light is the same
// wherever a run or a region starts.
#include "shade_kernels.hpp"

#include <cstring>
#include <lightbake/geometry/source_shape.hpp>
#include <optional>

#include "image_texels.hpp"
#include "shapes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shade_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// After highway.h, which it does not include for each target.
#include <hwy/contrib/math/math-inl.h>

#include "brush.hpp"
#include "image_sampling.hpp"
#include "near_pieces.hpp"

HWY_BEFORE_NAMESPACE();
namespace lightbake::lighting::HWY_NAMESPACE {

/// (1 - x)², or 0 from x = 1 on.
HWY_INLINE Floats falloff(Floats x) {
    return squared(atLeastZero(hn::Sub(all(1), x)));
}

/// 1 - smoothstep(1 - 1 / steepness, 1, x)
HWY_INLINE Floats rim(Floats x, float steepness = 5) {
    const Floats t = hn::Min(atLeastZero(hn::NegMulAdd(x, all(steepness), all(steepness))), all(1));
    return hn::Mul(squared(t), hn::NegMulAdd(t, all(2), all(3)));
}

/// `d2` is the square of the distance, in radii.
template <Shape shape>
HWY_INLINE Floats shapeAt(Floats u, Floats v, Floats d2, float thin) {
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

HWY_INLINE void addTo(float* sums, Floats strength, float color) {
    hn::Store(hn::MulAdd(strength, all(color), hn::Load(Tag(), sums)), Tag(), sums);
}

/// One row of each plane of a canvas.
struct CanvasRow {
    float* light[3];
    float* glow[3];  ///< Null if the light has none, as `direction` is if that is not wanted.
    float* direction[2][3];

    template <bool isPlain>
    HWY_INLINE void start(const Pose& pose, const Canvas& canvas, int y) {
        for (int channel = 0; channel < 3; ++channel) {
            light[channel] = canvas.rows->row(channel, y);
            if constexpr (isPlain) continue;
            LookRows* const looks = canvas.looks;
            glow[channel] = looks && looks->hasGlow && pose.glow > 0 ? looks->glow.row(channel, y) : nullptr;
            for (int axis = 0; axis < 2; ++axis)
                direction[axis][channel] =
                    looks && looks->hasDirection ? looks->direction[axis].row(channel, y) : nullptr;
        }
    }
};

/// `value` runs up to `1 / scale`.
HWY_INLINE Floats raised(Floats value, float exponent, float scale = 1) {
    const Floats share = hn::Mul(value, all(scale));
    const Floats power =
        hn::Exp(Tag(), hn::Max(hn::Mul(hn::Log(Tag(), hn::Max(share, all(1e-30))), all(exponent)), all(-30)));
    return hn::IfThenElseZero(hn::Gt(share, all(0)), hn::Mul(power, all(1 / scale)));
}

HWY_INLINE void addInColor(float* const* planes, int x, const Brush& brush, Floats factor, Floats red, Floats green,
                           Floats blue) {
    addTo(planes[0] + x, hn::Mul(red, factor), brush.color[0]);
    addTo(planes[1] + x, hn::Mul(green, factor), brush.color[1]);
    addTo(planes[2] + x, hn::Mul(blue, factor), brush.color[2]);
}

HWY_INLINE void addLooks(const Pose& pose, const Brush& brush, const CanvasRow& row, int x, Floats u, Floats v,
                         Floats red, Floats green, Floats blue) {
    if (row.glow[0]) addInColor(row.glow, x, brush, all(pose.glow), red, green, blue);
    if (!row.direction[0][0]) return;
    const Floats ahead = hn::Mul(u, all(pose.radius));
    const Floats aside = hn::Mul(v, all(pose.radius * pose.stretch));
    // The floor on the height gives a cell under the light no direction, in place of one from rounding.
    const float squaredHeight = std::max(pose.height * pose.height, 1e-4F);
    const Floats scale =
        hn::Div(all(-1), hn::Sqrt(hn::MulAdd(ahead, ahead, hn::MulAdd(aside, aside, all(squaredHeight)))));
    addInColor(row.direction[0], x, brush, hn::Mul(dotOf(ahead, aside, {brush.along.x, -brush.along.y}), scale), red,
               green, blue);
    addInColor(row.direction[1], x, brush, hn::Mul(dotOf(ahead, aside, {brush.along.y, brush.along.x}), scale), red,
               green, blue);
}

HWY_INLINE void raiseTo(float* greatest, Floats strength, float color) {
    hn::Store(hn::Max(hn::Mul(strength, all(color)), hn::Load(Tag(), greatest)), Tag(), greatest);
}

/// A plain light has no core or exponent, is not `max`, and has no looks to add to.
template <Shape shape, bool isPlain>
HWY_INLINE void paintCells(const Pose& pose, const Brush& brush, Mixing mixing, const std::int32_t* scattered, Floats u,
                           Floats v, Floats seen, const CanvasRow& row, int x) {
    if (pose.spread < 360) {
        const Floats bearing = bearingOf(u, hn::Mul(v, all(pose.stretch)));
        seen = hn::Mul(seen, rim(hn::Mul(bearing, all(brush.perHalfSpread)), brush.coneSteepness));
    }
    const bool hasExponent = !isPlain && pose.falloff != 1;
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
        inRed = hn::Mul(seen, hasExponent ? raised(inRed, pose.falloff, brush.imageScale) : inRed);
        inGreen = hn::Mul(seen, hasExponent ? raised(inGreen, pose.falloff, brush.imageScale) : inGreen);
        inBlue = hn::Mul(seen, hasExponent ? raised(inBlue, pose.falloff, brush.imageScale) : inBlue);
    } else {
        Floats d2 = hn::MulAdd(u, u, squared(v));
        if (!isPlain && pose.core > 0) {
            const float core = coreOf(pose);
            d2 = squared(hn::Mul(atLeastZero(hn::Sub(hn::Sqrt(d2), all(core))), all(1 / (1 - core))));
        }
        const Floats value = shapeAt<shape>(u, v, d2, brush.thin);
        inRed = inGreen = inBlue = hn::Mul(seen, hasExponent ? raised(value, pose.falloff) : value);
    }
    if (mixing == Mixing::Uncover) {
        const Floats left = atLeastZero(hn::NegMulAdd(inRed, all(brush.color[0]), all(1)));
        // Flush tiny cover to 0, since denormals are slow.
        const Floats cover = hn::Mul(hn::Load(Tag(), row.light[0] + x), left);
        hn::Store(hn::IfThenElseZero(hn::Gt(cover, all(1e-9F)), cover), Tag(), row.light[0] + x);
    } else if (!isPlain && mixing == Mixing::Max) {
        raiseTo(row.light[0] + x, inRed, brush.color[0]);
        raiseTo(row.light[1] + x, inGreen, brush.color[1]);
        raiseTo(row.light[2] + x, inBlue, brush.color[2]);
    } else {
        addTo(row.light[0] + x, inRed, brush.color[0]);
        addTo(row.light[1] + x, inGreen, brush.color[1]);
        addTo(row.light[2] + x, inBlue, brush.color[2]);
        if constexpr (!isPlain) addLooks(pose, brush, row, x, u, v, inRed, inGreen, inBlue);
    }
}

/// Narrows a run to the columns that a light from a point reaches.
template <Shape shape>
HWY_INLINE void keepInReach(const Brush& brush, float homeU, float homeV, float& from, float& to) {
    const float perRate = 1 / (brush.uPerColumn * brush.uPerColumn + brush.vPerColumn * brush.vPerColumn);
    const float middle = -(homeU * brush.uPerColumn + homeV * brush.vPerColumn) * perRate;
    const float miss = homeU * brush.vPerColumn - homeV * brush.uPerColumn;
    const float half = std::sqrt(std::max(0.F, (brush.reach * brush.reach - miss * miss * perRate) * perRate));
    from = std::max(from, middle - half);
    to = std::min(to, middle + half);
    if (shape != Shape::Image && brush.frame.left != 0) return;
    keepBetween(homeU, brush.uPerColumn, brush.frame.left, brush.frame.right, from, to);
    keepBetween(homeV, brush.vPerColumn, brush.frame.top, brush.frame.bottom, from, to);
}

/// The pose and the canvas are copies, so the compiler knows that no store to the rows changes them.
template <Shape shape, bool isPlain>
void paintRuns(const Pose pose, const geometry::Runs& runs,
               const Canvas canvas) {  // NOLINT(performance-unnecessary-value-param)
    const Region& region = canvas.region;
    const Brush brush(pose, canvas.mixing, region);
    const double homeX = region.centerOf(brush.home) - pose.center.x;
    const float* shares = runs.shares.data();
    ScatteredWords scattered;
    std::optional<NearPieces> source;
    if (pose.source)
        source.emplace(pose, region, brush, !hasRoundShape(pose) || (canvas.looks && canvas.looks->hasDirection));
    const float* aheads = source ? source->offsets(0) : nullptr;
    const float* asides = source ? source->offsets(1) : nullptr;
    for (std::span<const geometry::Run> rest = runs.runs; !rest.empty(); rest = rest.subspan(1)) {
        const geometry::Run run = rest.front();
        const Point offset{homeX, region.centerOf(run.row) - pose.center.y};
        const auto homeU = static_cast<float>(dot(offset, brush.uPerPixel));
        const auto homeV = static_cast<float>(dot(offset, brush.vPerPixel));
        auto from = static_cast<float>(run.begin - brush.home);
        auto to = static_cast<float>(run.end - brush.home);
        const Floats first = all(from);
        const Floats last = all(to);
        if (aheads) {
            source->startRun(rest, from, to);
        } else {
            keepInReach<shape>(brush, homeU, homeV, from, to);
        }
        if (!(from < to + columnsToSpare)) continue;
        const int begin = std::max(run.begin, brush.home + static_cast<int>(from) - columnsToSpare) - region.x;
        const int end = std::min(run.end, brush.home + static_cast<int>(to) + columnsToSpare + 1) - region.x;

        CanvasRow row;
        row.start<isPlain>(pose, canvas, run.row - region.y);
        const int shareOfZero = run.shares + region.x - run.begin;
        int x = begin & -laneCount();
        Floats column = hn::Add(hn::Iota(Tag(), 0), all(x + region.x - brush.home));
        for (int inBatch = 0; x < end; x += laneCount(), column = hn::Add(column, all(laneCount()))) {
            Floats u = hn::MulAdd(column, all(brush.uPerColumn), all(homeU));
            Floats v = hn::MulAdd(column, all(brush.vPerColumn), all(homeV));
            if (aheads) {
                u = hn::Mul(hn::LoadU(Tag(), aheads + x), all(1 / pose.radius));
                v = hn::Mul(hn::LoadU(Tag(), asides + x), all(1 / (pose.radius * pose.stretch)));
                if constexpr (shape == Shape::Image) {
                    scattered.place(brush, u, v, inBatch = 0);
                    scattered.load(brush, laneCount());
                }
            } else if (shape == Shape::Image && brush.rowsUnderVector == 0 && inBatch == 0) {
                scattered.fetch(brush, column, homeU, homeV, std::min(end - x, ScatteredWords::cells));
            }
            const Floats share =
                run.shares == geometry::Run::whole ? all(1) : hn::LoadU(Tag(), shares + (shareOfZero + x));
            const Floats seen = hn::IfThenElseZero(hn::And(hn::Ge(column, first), hn::Lt(column, last)), share);
            paintCells<shape, isPlain>(pose, brush, canvas.mixing, scattered.words + 2 * inBatch, u, v, seen, row, x);
            inBatch = (inBatch + laneCount()) & (ScatteredWords::cells - 1);
        }
    }
}

template <Shape shape>
void paintShape(const Pose& pose, const geometry::Runs& runs, const Canvas& canvas) {
    const bool hasLooks = canvas.looks && (canvas.looks->hasDirection || (canvas.looks->hasGlow && pose.glow > 0));
    if (pose.core == 0 && pose.falloff == 1 && canvas.mixing != Mixing::Max && !hasLooks)
        return paintRuns<shape, true>(pose, runs, canvas);
    paintRuns<shape, false>(pose, runs, canvas);
}

void shadeRuns(const Pose& pose, const geometry::Runs& runs, const Canvas& canvas) {
    switch (pose.shape) {
        case Shape::Soft:
            return paintShape<Shape::Soft>(pose, runs, canvas);
        case Shape::Hard:
            return paintShape<Shape::Hard>(pose, runs, canvas);
        case Shape::Linear:
            return paintShape<Shape::Linear>(pose, runs, canvas);
        case Shape::Beam:
            return paintShape<Shape::Beam>(pose, runs, canvas);
        case Shape::Laser:
            return paintShape<Shape::Laser>(pose, runs, canvas);
        case Shape::Star:
            return paintShape<Shape::Star>(pose, runs, canvas);
        case Shape::Image:
            if (pose.image && pose.image->width > 0) paintShape<Shape::Image>(pose, runs, canvas);
    }
}

}  // namespace lightbake::lighting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::lighting {

HWY_EXPORT(shadeRuns);

void shadeRuns(const Pose& pose, const geometry::Runs& runs, const Canvas& canvas) {
    HWY_DYNAMIC_DISPATCH(shadeRuns)(pose, runs, canvas);
}

}  // namespace lightbake::lighting
#endif
