#include "render/map_kernels.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/map_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

static_assert(std::endian::native == std::endian::little, "alpha is taken to be a pixel's top byte");

HWY_BEFORE_NAMESPACE();
namespace lightbake::render::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Calls `step(d, x)` over exactly `count` pixels. Tiles are often narrower than a whole vector, hence the middle
/// width.
template <class Step>
HWY_INLINE void forPixels(int count, const Step& step) {
    const hn::ScalableTag<std::uint32_t> wide;
    const hn::CappedTag<std::uint32_t, 4> narrow;
    const int wideLanes = static_cast<int>(hn::Lanes(wide));
    const int narrowLanes = static_cast<int>(hn::Lanes(narrow));
    int x = 0;
    for (; x + wideLanes <= count; x += wideLanes) step(wide, x);
    for (; x + narrowLanes <= count; x += narrowLanes) step(narrow, x);
    for (; x < count; ++x) step(hn::CappedTag<std::uint32_t, 1>(), x);
}

/// Divides both halves of each lane by 255, rounding to the nearest.
template <class D, class V>
HWY_INLINE V divideHalves(D d, V products) {
    const V mask = hn::Set(d, 0x00ff00ffU);
    const V biased = hn::Add(products, hn::Set(d, 0x00800080U));
    return hn::And(hn::ShiftRight<8>(hn::Add(biased, hn::And(hn::ShiftRight<8>(biased), mask))), mask);
}

/// All four channels times `factor` / 255.
template <class D, class V>
HWY_INLINE V scaleChannels(D d, V pixels, V factor) {
    const V mask = hn::Set(d, 0x00ff00ffU);
    const V redBlue = divideHalves(d, hn::Mul(hn::And(pixels, mask), factor));
    const V greenAlpha = divideHalves(d, hn::Mul(hn::And(hn::ShiftRight<8>(pixels), mask), factor));
    return hn::Or(redBlue, hn::ShiftLeft<8>(greenAlpha));
}

struct BlendStep {
    const std::uint32_t* from;
    std::uint32_t* to;

    template <class D>
    HWY_INLINE void operator()(D d, int x) const {
        const auto front = hn::LoadU(d, from + x);
        const auto clear = hn::ShiftRight<24>(hn::Not(front));
        if (hn::AllTrue(d, hn::Eq(clear, hn::Zero(d)))) {
            hn::StoreU(front, d, to + x);
        } else if (!hn::AllTrue(d, hn::Eq(front, hn::Zero(d)))) {
            hn::StoreU(hn::Add(front, scaleChannels(d, hn::LoadU(d, to + x), clear)), d, to + x);
        }
    }
};

struct TintStep {
    const std::uint32_t* from;
    std::uint32_t* to;
    std::uint32_t tint;

    /// The channel at bit `Shift` and the one 16 bits above it.
    template <int Shift, class D, class V>
    HWY_INLINE V tintPair(D d, V pixels) const {
        const V moved = hn::ShiftRight<Shift>(pixels);
        const V low = hn::Mul(hn::And(moved, hn::Set(d, 0xffU)), hn::Set(d, (tint >> Shift) & 0xffU));
        const V high = hn::Mul(hn::And(moved, hn::Set(d, 0xff0000U)), hn::Set(d, (tint >> (Shift + 16)) & 0xffU));
        return hn::ShiftLeft<Shift>(divideHalves(d, hn::Or(low, high)));
    }

    template <class D>
    HWY_INLINE void operator()(D d, int x) const {
        const auto pixels = hn::LoadU(d, from + x);
        hn::StoreU(hn::Or(tintPair<0>(d, pixels), tintPair<8>(d, pixels)), d, to + x);
    }
};

struct PremultiplyStep {
    std::uint32_t* pixels;

    template <class D>
    HWY_INLINE void operator()(D d, int x) const {
        const auto straight = hn::LoadU(d, pixels + x);
        const auto opaque = hn::Or(straight, hn::Set(d, 0xff000000U));
        hn::StoreU(scaleChannels(d, opaque, hn::ShiftRight<24>(straight)), d, pixels + x);
    }
};

struct UnpremultiplyStep {
    std::uint32_t* pixels;

    template <int Shift, class D, class V, class F>
    static HWY_INLINE V channel(D d, V packed, F factor) {
        const hn::RebindToSigned<D> di;
        const hn::RebindToFloat<D> df;
        const auto value = hn::ConvertTo(df, hn::BitCast(di, hn::And(hn::ShiftRight<Shift>(packed), hn::Set(d, 255U))));
        return hn::ShiftLeft<Shift>(
            hn::BitCast(d, hn::NearestInt(hn::Min(hn::Mul(value, factor), hn::Set(df, 255.F)))));
    }

    template <class D>
    HWY_INLINE void operator()(D d, int x) const {
        const auto packed = hn::LoadU(d, pixels + x);
        const auto alpha = hn::ShiftRight<24>(packed);
        if (hn::AllTrue(d, hn::Or(hn::Eq(alpha, hn::Zero(d)), hn::Eq(alpha, hn::Set(d, 255U))))) return;
        const hn::RebindToSigned<D> di;
        const hn::RebindToFloat<D> df;
        const auto factor =
            hn::Div(hn::Set(df, 255.F), hn::Max(hn::ConvertTo(df, hn::BitCast(di, alpha)), hn::Set(df, 1.F)));
        hn::StoreU(hn::Or(hn::Or(channel<0>(d, packed, factor), channel<8>(d, packed, factor)),
                          hn::Or(channel<16>(d, packed, factor), hn::ShiftLeft<24>(alpha))),
                   d, pixels + x);
    }
};

void blendKernel(const std::uint32_t* from, std::ptrdiff_t fromStride, std::uint32_t* to, std::ptrdiff_t toStride,
                 int width, int height) {
    for (int y = 0; y < height; ++y) forPixels(width, BlendStep{from + y * fromStride, to + y * toStride});
}

void tintKernel(const std::uint32_t* from, std::uint32_t* to, int count, std::uint32_t tint) {
    forPixels(count, TintStep{from, to, tint});
}

void premultiplyKernel(std::uint32_t* pixels, int count) {
    forPixels(count, PremultiplyStep{pixels});
}

void unpremultiplyKernel(std::uint32_t* pixels, int count) {
    forPixels(count, UnpremultiplyStep{pixels});
}

}  // namespace lightbake::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::render {

HWY_EXPORT(blendKernel);
HWY_EXPORT(tintKernel);
HWY_EXPORT(premultiplyKernel);
HWY_EXPORT(unpremultiplyKernel);

void blendPixels(const std::uint32_t* from, std::ptrdiff_t fromStride, std::uint32_t* to, std::ptrdiff_t toStride,
                 int width, int height) {
    HWY_DYNAMIC_DISPATCH(blendKernel)(from, fromStride, to, toStride, width, height);
}

void tintPixels(const std::uint32_t* from, std::uint32_t* to, int count, std::uint32_t tint) {
    HWY_DYNAMIC_DISPATCH(tintKernel)(from, to, count, tint);
}

void premultiplyPixels(std::uint32_t* pixels, int count) {
    HWY_DYNAMIC_DISPATCH(premultiplyKernel)(pixels, count);
}

void unpremultiplyPixels(std::uint32_t* pixels, int count) {
    HWY_DYNAMIC_DISPATCH(unpremultiplyKernel)(pixels, count);
}

}  // namespace lightbake::render
#endif
