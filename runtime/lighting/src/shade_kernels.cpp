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
    float imageScale = 1;     ///< Brings a sample of the image to 1 at most. `color` has it too.
    Point along;

    Brush(const Pose& pose, Mixing mixing, const Region& region)
        : home(Region::at(pose.center, region.step).x), along(headingOf(pose.angle)) {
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
            imageScale = 1.F / (colored ? 255 * 255 : LightImage::greyWhite);
            if (pose.source) rowsUnderVector = 0;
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
    HWY_ALIGN std::int32_t places[cells];

    HWY_INLINE void fetch(const Brush& brush, Floats column, float homeU, float homeV, int count) {
        int placed = 0;
        for (; placed < count; placed += laneCount(), column = hn::Add(column, all(laneCount()))) {
            place(brush, hn::MulAdd(column, all(brush.uPerColumn), all(homeU)),
                  hn::MulAdd(column, all(brush.vPerColumn), all(homeV)), placed);
        }
        load(brush, placed);
    }

    HWY_INLINE void place(const Brush& brush, Floats u, Floats v, int cell) {
        const IntTag ints;
        const Ints rowStart =
            hn::Mul(hn::ConvertTo(ints, inTexels(v, brush.imageHeight)), hn::Set(ints, brush.imageWidth));
        hn::Store(hn::Add(rowStart, hn::ConvertTo(ints, inTexels(u, brush.imageWidth))), ints, places + cell);
    }

    HWY_INLINE void load(const Brush& brush, int placed) {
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

/// A plain light has a plain shape, is not `max`, and has no looks to add to.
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

/// The pieces of a source that may light a run, and their offsets to its cells.
class NearPieces {
public:
    HWY_INLINE NearPieces(const Pose& pose, const geometry::Runs& runs, const Region& region)
        : m_pose(pose), m_shape(geometry::SourceShape::of(pose.source)), m_reach(fadeLengthOf(pose) + 1) {
        Box cells;
        for (const geometry::Run& run : runs.runs)
            cells = cells.joined(Region{run.begin, run.row, run.end - run.begin, 1, region.step}.box());
        Box inFrame;
        for (const Point corner : cornersOf({cells.left, cells.top, cells.width(), cells.height()}))
            inFrame = inFrame.joined(Box::around(inFrameOf(pose, corner - pose.center), m_reach));
        m_shape.find(inFrame, m_scratch.found);
    }

    /// Narrows `from` and `to`, as `keepBetween` takes them, to the columns that any piece may light.
    HWY_INLINE void startRun(const Brush& brush, float homeU, float homeV, float& from, float& to) {
        const double across = double{m_pose.radius} * m_pose.stretch;
        float first = to;
        float last = from - 3;
        m_scratch.spans.clear();
        for (const std::uint32_t index : m_scratch.found) {
            const geometry::SourceShape::Piece& piece = m_shape.pieces()[index];
            const Box box = piece.bounds.grown(m_reach);
            Span span{&piece, from, to};
            if (std::abs(brush.vPerColumn) == 0 && (homeV * across < box.top || homeV * across > box.bottom)) continue;
            keepBetween(homeU, brush.uPerColumn, box.left / m_pose.radius, box.right / m_pose.radius, span.from,
                        span.to);
            keepBetween(homeV, brush.vPerColumn, box.top / across, box.bottom / across, span.from, span.to);
            if (!(span.from <= span.to)) continue;
            first = std::min(first, span.from);
            last = std::max(last, span.to);
            m_scratch.spans.push_back(span);
        }
        from = first;
        to = last;
    }

    /// Replaces `u` and `v` with the offsets from the nearest piece. `column` is that of the first lane.
    HWY_INLINE void measure(float column, Floats& u, Floats& v) const {
        const float across = m_pose.radius * m_pose.stretch;
        const Floats x = hn::Mul(u, all(m_pose.radius));
        const Floats y = hn::Mul(v, all(across));
        Floats least = all(m_reach + m_shape.rounding());
        Floats nearestX = least;
        Floats nearestY = all(0);
        least = squared(least);
        for (const Span& span : m_scratch.spans) {
            if (column > span.to || column + static_cast<float>(laneCount()) < span.from) continue;
            Floats offsetX = x;
            Floats offsetY = y;
            offsetFromPolygon(span.piece->corners, offsetX, offsetY);
            const Floats distance = hn::MulAdd(offsetX, offsetX, squared(offsetY));
            nearestX = hn::IfThenElse(hn::Lt(distance, least), offsetX, nearestX);
            nearestY = hn::IfThenElse(hn::Lt(distance, least), offsetY, nearestY);
            least = hn::Min(least, distance);
        }
        // Inside the source the offsets must be a plain 0, which every cone takes in.
        Floats kept = all(1);
        if (m_shape.rounding() > 0)
            kept = hn::Sub(kept, hn::Div(all(m_shape.rounding()), hn::Sqrt(hn::Add(least, all(1e-24)))));
        u = hn::IfThenElseZero(hn::Gt(kept, all(0)), hn::Mul(nearestX, hn::Mul(kept, all(1 / m_pose.radius))));
        v = hn::IfThenElseZero(hn::Gt(kept, all(0)), hn::Mul(nearestY, hn::Mul(kept, all(1 / across))));
    }

private:
    struct Span {
        const geometry::SourceShape::Piece* piece;
        float from;
        float to;
    };
    struct Scratch {
        std::vector<std::uint32_t> found;
        std::vector<Span> spans;
    };

    static Scratch& scratch() {
        thread_local Scratch each;
        return each;
    }

    const Pose& m_pose;
    const geometry::SourceShape& m_shape;
    double m_reach;
    Scratch& m_scratch = scratch();
};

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
    if (!isPlain && pose.source) source.emplace(pose, runs, region);
    for (const geometry::Run run : runs.runs) {
        const Point offset{homeX, region.centerOf(run.row) - pose.center.y};
        const auto homeU = static_cast<float>(dot(offset, brush.uPerPixel));
        const auto homeV = static_cast<float>(dot(offset, brush.vPerPixel));
        auto from = static_cast<float>(run.begin - brush.home);
        auto to = static_cast<float>(run.end - brush.home);
        const Floats first = all(from);
        const Floats last = all(to);
        if (!isPlain && source) {
            source->startRun(brush, homeU, homeV, from, to);
        } else {
            keepInReach<shape>(brush, homeU, homeV, from, to);
        }
        if (!(from < to + 2)) continue;
        const int begin = std::max(run.begin, brush.home + static_cast<int>(from) - 2) - region.x;
        const int end = std::min(run.end, brush.home + static_cast<int>(to) + 3) - region.x;

        CanvasRow row;
        row.start<isPlain>(pose, canvas, run.row - region.y);
        const int shareOfZero = run.shares + region.x - run.begin;
        int x = begin & -laneCount();
        Floats column = hn::Add(hn::Iota(Tag(), 0), all(x + region.x - brush.home));
        for (int inBatch = 0; x < end; x += laneCount(), column = hn::Add(column, all(laneCount()))) {
            Floats u = hn::MulAdd(column, all(brush.uPerColumn), all(homeU));
            Floats v = hn::MulAdd(column, all(brush.vPerColumn), all(homeV));
            if (!isPlain && source) {
                source->measure(hn::GetLane(column), u, v);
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
    if (hasPlainShape(pose) && canvas.mixing != Mixing::Max && !hasLooks)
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
