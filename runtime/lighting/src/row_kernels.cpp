// The SIMD kernels that fill, clip and pack whole rows of light.
#include "row_kernels.hpp"

#include <bit>
#include <cassert>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "row_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <lightbake/geometry/float_lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace lightbake::lighting::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

void fillPlane(int channel, float value, LightRows& rows) {
    const auto width = static_cast<std::size_t>(rows.width());
    for (int y = 0; y < rows.height(); ++y) {
        float* row = rows.row(channel, y);
        for (std::size_t x = 0; x < width; x += hn::Lanes(Tag())) hn::Store(all(value), Tag(), row + x);
    }
}

void addRows(const LightRows& from, LightRows& to) {
    assert(from.width() == to.width() && from.height() == to.height());
    const auto width = static_cast<std::size_t>(to.width());
    for (int y = 0; y < to.height(); ++y) {
        for (int channel = 0; channel < 3; ++channel) {
            const float* added = from.row(channel, y);
            float* row = to.row(channel, y);
            for (std::size_t x = 0; x < width; x += hn::Lanes(Tag()))
                hn::Store(hn::Add(hn::Load(Tag(), added + x), hn::Load(Tag(), row + x)), Tag(), row + x);
        }
    }
}

void addRuns(const std::array<float, 3>& color, const geometry::Runs& runs, const Region& region, LightRows& rows) {
    const Floats red = all(color[0]);
    const Floats green = all(color[1]);
    const Floats blue = all(color[2]);
    const float* const shares = runs.shares.data();
    for (const geometry::Run run : runs.runs) {
        float* const planes[3]{rows.row(0, run.row - region.y), rows.row(1, run.row - region.y),
                               rows.row(2, run.row - region.y)};
        const int begin = run.begin - region.x;
        const int end = run.end - region.x;
        for (int x = begin & -laneCount(); x < end; x += laneCount()) {
            const auto isInRun =
                hn::AndNot(hn::FirstN(Tag(), std::max(begin - x, 0)), hn::FirstN(Tag(), std::min(end - x, 16)));
            const Floats share = hn::IfThenElseZero(isInRun, run.shares == geometry::Run::whole
                                                                 ? all(1)
                                                                 : hn::LoadU(Tag(), shares + (run.shares + x - begin)));
            hn::Store(hn::MulAdd(share, red, hn::Load(Tag(), planes[0] + x)), Tag(), planes[0] + x);
            hn::Store(hn::MulAdd(share, green, hn::Load(Tag(), planes[1] + x)), Tag(), planes[1] + x);
            hn::Store(hn::MulAdd(share, blue, hn::Load(Tag(), planes[2] + x)), Tag(), planes[2] + x);
        }
    }
}

void addTexels(const std::uint8_t* texels, const std::int32_t* picks, int count, int x, int y, LightRows& rows) {
    const auto* const words = reinterpret_cast<const std::int32_t*>(texels);
    float* const planes[3]{rows.row(0, y) + x, rows.row(1, y) + x, rows.row(2, y) + x};
    const auto addFrom = [&](auto floats, int i) HWY_ATTR {
        const hn::RebindToSigned<decltype(floats)> ints;
        auto rgba = picks ? hn::GatherIndex(ints, words, hn::LoadU(ints, picks + i)) : hn::LoadU(ints, words + i);
        for (float* plane : planes) {
            const auto level = hn::ConvertTo(floats, hn::And(rgba, hn::Set(ints, 255)));
            hn::StoreU(hn::Add(hn::LoadU(floats, plane + i), hn::Mul(level, hn::Set(floats, 1.F / 255))), floats,
                       plane + i);
            rgba = hn::ShiftRight<8>(rgba);
        }
    };
    int i = 0;
    for (; i + laneCount() <= count; i += laneCount()) addFrom(Tag(), i);
    for (; i < count; ++i) addFrom(hn::CappedTag<float, 1>(), i);
}

void clampRows(float top, LightRows& rows) {
    const auto width = static_cast<std::size_t>(rows.width());
    for (int y = 0; y < rows.height(); ++y) {
        for (int channel = 0; channel < 3; ++channel) {
            float* row = rows.row(channel, y);
            for (std::size_t x = 0; x < width; x += hn::Lanes(Tag())) {
                hn::Store(hn::Min(atLeastZero(hn::Load(Tag(), row + x)), all(top)), Tag(), row + x);
            }
        }
    }
}

void clipKeepingHue(float top, LightRows& rows) {
    const auto width = static_cast<std::size_t>(rows.width());
    for (int y = 0; y < rows.height(); ++y) {
        float* const planes[3]{rows.row(0, y), rows.row(1, y), rows.row(2, y)};
        for (std::size_t x = 0; x < width; x += hn::Lanes(Tag())) {
            const Floats red = hn::Load(Tag(), planes[0] + x);
            const Floats green = hn::Load(Tag(), planes[1] + x);
            const Floats blue = hn::Load(Tag(), planes[2] + x);
            const Floats high = hn::Max(red, hn::Max(green, blue));
            const Floats low = hn::Min(red, hn::Min(green, blue));
            const auto over = hn::Gt(high, all(top));
            if (hn::AllFalse(Tag(), hn::Or(over, hn::Lt(low, all(0))))) continue;
            const Floats floor = hn::Min(low, all(top));
            const Floats scale = hn::Div(hn::Sub(all(top), floor), hn::Max(hn::Sub(high, low), all(1e-20F)));
            for (float* plane : planes) {
                const Floats value = hn::Load(Tag(), plane + x);
                const Floats scaled = hn::Min(hn::MulAdd(hn::Sub(value, low), scale, floor), all(top));
                hn::Store(atLeastZero(hn::IfThenElse(over, scaled, value)), Tag(), plane + x);
            }
        }
    }
}

/// The thresholds of Bayer's 4 by 4 matrix for a row's cells, from any column that is a multiple of 4 past the first.
struct Thresholds {
    alignas(64) float values[20];

    Thresholds(const Region& region, int y) {
        constexpr int bayer[4][4]{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
        for (int x = 0; x < 20; ++x)
            values[x] = (static_cast<float>(bayer[(region.y + y) & 3][(region.x + x) & 3]) + 0.5F) / 16;
    }

    [[nodiscard]] HWY_INLINE Floats from(int x) const { return hn::LoadU(Tag(), values + (x & 3)); }
};

void bandRows(int bands, bool dither, const Region& region, LightRows& rows) {
    for (int y = 0; y < rows.height(); ++y) {
        const Thresholds thresholds(region, y);
        float* const planes[3]{rows.row(0, y), rows.row(1, y), rows.row(2, y)};
        for (int x = 0; x < region.width; x += laneCount()) {
            const Floats largest = hn::Max(hn::Load(Tag(), planes[0] + x),
                                           hn::Max(hn::Load(Tag(), planes[1] + x), hn::Load(Tag(), planes[2] + x)));
            const Floats steps = hn::Mul(largest, all(bands));
            const Floats scale =
                hn::Div(hn::Floor(hn::Add(steps, dither ? thresholds.from(x) : all(0.5))), hn::Max(steps, all(1e-20)));
            for (float* plane : planes) hn::Store(hn::Mul(hn::Load(Tag(), plane + x), scale), Tag(), plane + x);
        }
    }
}

void addDither(float step, const Region& region, LightRows& rows) {
    for (int y = 0; y < rows.height(); ++y) {
        const Thresholds thresholds(region, y);
        for (int channel = 0; channel < 3; ++channel) {
            float* const row = rows.row(channel, y);
            for (int x = 0; x < region.width; x += laneCount())
                hn::Store(hn::MulAdd(hn::Sub(thresholds.from(x), all(0.5)), all(step), hn::Load(Tag(), row + x)), Tag(),
                          row + x);
        }
    }
}

void normalizeDirection(const LightRows& light, std::array<LightRows, 2>& direction) {
    const int width = light.width();
    for (int y = 0; y < light.height(); ++y) {
        for (int channel = 0; channel < 3; ++channel) {
            const float* const total = light.row(channel, y);
            float* const axes[2]{direction[0].row(channel, y), direction[1].row(channel, y)};
            for (int x = 0; x < width; x += laneCount()) {
                const Floats scale = hn::Div(all(1), hn::Max(hn::Load(Tag(), total + x), all(1e-6)));
                for (float* axis : axes)
                    hn::Store(clamped(hn::Mul(hn::Load(Tag(), axis + x), scale), -1, 1), Tag(), axis + x);
            }
        }
    }
}

void addProducts(const float* weights, const float* shares, int count, float* sums) {
    for (int x = 0; x < count; x += laneCount()) {
        const Floats product =
            hn::Mul(weights ? hn::LoadU(Tag(), weights + x) : all(1), shares ? hn::LoadU(Tag(), shares + x) : all(1));
        const Floats added = hn::IfThenElseZero(hn::FirstN(Tag(), std::min(count - x, 16)), product);
        hn::StoreU(hn::Add(hn::LoadU(Tag(), sums + x), added), Tag(), sums + x);
    }
}

void finishShares(const float* sums, const float* totals, float shadowStrength, int count, float* shares) {
    for (int x = 0; x < count; x += laneCount()) {
        Floats share = hn::LoadU(Tag(), sums + x);
        if (totals) share = hn::Div(share, hn::Max(hn::LoadU(Tag(), totals + x), all(1e-30)));
        hn::StoreU(hn::NegMulAdd(hn::Sub(all(1), share), all(shadowStrength), all(1)), Tag(), shares + x);
    }
}

void invertCover(LightRows& rows) {
    const auto width = static_cast<std::size_t>(rows.width());
    for (int y = 0; y < rows.height(); ++y) {
        float* const planes[3]{rows.row(0, y), rows.row(1, y), rows.row(2, y)};
        for (std::size_t x = 0; x < width; x += hn::Lanes(Tag())) {
            const Floats light = hn::Sub(all(1), hn::Load(Tag(), planes[0] + x));
            for (float* plane : planes) hn::Store(light, Tag(), plane + x);
        }
    }
}

HWY_INLINE hn::Vec<IntTag> levelsOf(Floats light, float scale) {
    return hn::NearestInt(hn::Min(atLeastZero(hn::Mul(light, all(scale * 255))), all(255)));
}

/// Writes the first `count` pixels, or all if there are fewer lanes.
HWY_INLINE void storePixels(hn::Vec<IntTag> packed, std::size_t count, std::uint8_t* pixels) {
    static_assert(std::endian::native == std::endian::little);
    HWY_ALIGN std::int32_t words[16];
    hn::Store(packed, IntTag(), words);
    if (count >= hn::Lanes(Tag())) {
        std::memcpy(pixels, words, 4 * hn::Lanes(Tag()));
    } else {
        std::memcpy(pixels, words, 4 * count);
    }
}

/// `toLevels` turns a vector of values into numbers from 0 to 255.
template <typename ToLevels>
HWY_INLINE void packWith(const LightRows& rows, std::uint8_t* pixels, std::size_t stride, const ToLevels& toLevels) {
    const auto width = static_cast<std::size_t>(rows.width());
    for (int y = 0; y < rows.height(); ++y) {
        const float* const planes[3]{rows.row(0, y), rows.row(1, y), rows.row(2, y)};
        for (std::size_t x = 0; x < width; x += hn::Lanes(Tag())) {
            auto packed = hn::Or(toLevels(planes[0] + x), hn::Set(IntTag(), ~0xffffff));
            packed = hn::Or(packed, hn::ShiftLeft<8>(toLevels(planes[1] + x)));
            packed = hn::Or(packed, hn::ShiftLeft<16>(toLevels(planes[2] + x)));
            storePixels(packed, width - x, pixels + y * stride + 4 * x);
        }
    }
}

void packRgba(const LightRows& rows, float scale, std::uint8_t* pixels, std::size_t stride) {
    packWith(rows, pixels, stride,
             [scale](const float* values) HWY_ATTR { return levelsOf(hn::Load(Tag(), values), scale); });
}

void packDirection(const LightRows& rows, std::uint8_t* pixels, std::size_t stride) {
    packWith(rows, pixels, stride, [](const float* values) HWY_ATTR {
        return hn::NearestInt(hn::MulAdd(hn::Load(Tag(), values), all(127), all(128)));
    });
}

void packUncovered(const LightRows& rows, std::uint8_t* pixels, std::size_t stride) {
    const auto width = static_cast<std::size_t>(rows.width());
    for (int y = 0; y < rows.height(); ++y) {
        const float* cover = rows.row(0, y);
        for (std::size_t x = 0; x < width; x += hn::Lanes(Tag())) {
            const auto one = levelsOf(hn::Sub(all(1), hn::Load(Tag(), cover + x)), 1);
            const auto two = hn::Or(one, hn::ShiftLeft<8>(one));
            storePixels(hn::Or(two, hn::ShiftLeft<16>(two)), width - x, pixels + y * stride + 4 * x);
        }
    }
}

}  // namespace lightbake::lighting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::lighting {

HWY_EXPORT(fillPlane);
HWY_EXPORT(addRows);
HWY_EXPORT(addRuns);
HWY_EXPORT(addTexels);
HWY_EXPORT(clampRows);
HWY_EXPORT(clipKeepingHue);
HWY_EXPORT(invertCover);
HWY_EXPORT(packRgba);
HWY_EXPORT(packUncovered);
HWY_EXPORT(bandRows);
HWY_EXPORT(addDither);
HWY_EXPORT(normalizeDirection);
HWY_EXPORT(addProducts);
HWY_EXPORT(finishShares);
HWY_EXPORT(packDirection);

void fillPlane(int channel, float value, LightRows& rows) {
    HWY_DYNAMIC_DISPATCH(fillPlane)(channel, value, rows);
}

void addTexels(const std::uint8_t* texels, const std::int32_t* picks, int count, int x, int y, LightRows& rows) {
    HWY_DYNAMIC_DISPATCH(addTexels)(texels, picks, count, x, y, rows);
}

void addRuns(const std::array<float, 3>& color, const geometry::Runs& runs, const Region& region, LightRows& rows) {
    HWY_DYNAMIC_DISPATCH(addRuns)(color, runs, region, rows);
}

void addRows(const LightRows& from, LightRows& to) {
    HWY_DYNAMIC_DISPATCH(addRows)(from, to);
}

void clampRows(float top, LightRows& rows) {
    HWY_DYNAMIC_DISPATCH(clampRows)(top, rows);
}

void clipKeepingHue(float top, LightRows& rows) {
    HWY_DYNAMIC_DISPATCH(clipKeepingHue)(top, rows);
}

void invertCover(LightRows& rows) {
    HWY_DYNAMIC_DISPATCH(invertCover)(rows);
}

void packRgba(const LightRows& rows, float scale, std::uint8_t* pixels, std::size_t stride) {
    HWY_DYNAMIC_DISPATCH(packRgba)(rows, scale, pixels, stride);
}

void packUncovered(const LightRows& rows, std::uint8_t* pixels, std::size_t stride) {
    HWY_DYNAMIC_DISPATCH(packUncovered)(rows, pixels, stride);
}

void bandRows(int bands, bool dither, const Region& region, LightRows& rows) {
    HWY_DYNAMIC_DISPATCH(bandRows)(bands, dither, region, rows);
}

void addDither(float step, const Region& region, LightRows& rows) {
    HWY_DYNAMIC_DISPATCH(addDither)(step, region, rows);
}

void normalizeDirection(const LightRows& light, std::array<LightRows, 2>& direction) {
    HWY_DYNAMIC_DISPATCH(normalizeDirection)(light, direction);
}

void addProducts(const float* weights, const float* shares, int count, float* sums) {
    HWY_DYNAMIC_DISPATCH(addProducts)(weights, shares, count, sums);
}

void finishShares(const float* sums, const float* totals, float shadowStrength, int count, float* shares) {
    HWY_DYNAMIC_DISPATCH(finishShares)(sums, totals, shadowStrength, count, shares);
}

void packDirection(const LightRows& rows, std::uint8_t* pixels, std::size_t stride) {
    HWY_DYNAMIC_DISPATCH(packDirection)(rows, pixels, stride);
}

}  // namespace lightbake::lighting
#endif
