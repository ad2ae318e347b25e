// Samples a light's image. Highway compiles this once for each target, so the guard toggles.
#if defined(LIGHTBAKE_IMAGE_SAMPLING) == defined(HWY_TARGET_TOGGLE)
#ifdef LIGHTBAKE_IMAGE_SAMPLING
#undef LIGHTBAKE_IMAGE_SAMPLING
#else
#define LIGHTBAKE_IMAGE_SAMPLING
#endif

#include <cstring>

#include "brush.hpp"

HWY_BEFORE_NAMESPACE();
namespace lightbake::lighting::HWY_NAMESPACE {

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

}  // namespace lightbake::lighting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
