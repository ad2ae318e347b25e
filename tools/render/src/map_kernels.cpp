#include "map_kernels.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "map_kernels.cpp"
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

/// The byte at bit `Shift`, from 0 to 255.
template <int Shift, class D, class V>
HWY_INLINE auto channelOf(D d, V pixels) {
    const auto bytes = hn::And(hn::ShiftRight<Shift>(pixels), hn::Set(d, 255U));
    return hn::ConvertTo(hn::RebindToFloat<D>(), hn::BitCast(hn::RebindToSigned<D>(), bytes));
}

template <int Shift, class D, class F>
HWY_INLINE auto packChannel(D d, F value) {
    return hn::ShiftLeft<Shift>(hn::BitCast(d, hn::NearestInt(hn::Min(value, hn::Set(hn::RebindToFloat<D>(), 255.F)))));
}

template <LayerBlend Blend>
struct BlendStep {
    const std::uint32_t* from;
    std::uint32_t* to;
    Color tint;
    bool copiesOpaque;

    /// Of premultiplied values from 0 to 1.
    template <class DF, class F>
    static HWY_INLINE F mix(DF df, F front, F frontAlpha, F back, F backAlpha) {
        const F one = hn::Set(df, 1.F);
        const F behind = hn::Mul(back, hn::Sub(one, Blend == LayerBlend::Screen ? front : frontAlpha));
        if constexpr (Blend == LayerBlend::Add) return hn::Min(hn::Add(front, back), one);
        if constexpr (Blend != LayerBlend::Multiply) return hn::Add(front, behind);
        return hn::Add(hn::Mul(front, hn::Add(back, hn::Sub(one, backAlpha))), behind);
    }

    template <class D>
    HWY_INLINE void operator()(D d, int x) const {
        const auto front = hn::LoadU(d, from + x);
        if (copiesOpaque && hn::AllTrue(d, hn::Eq(hn::ShiftRight<24>(front), hn::Set(d, 255U)))) {
            hn::StoreU(front, d, to + x);
            return;
        }
        if (hn::AllTrue(d, hn::Eq(front, hn::Zero(d)))) return;

        const hn::RebindToFloat<D> df;
        constexpr float perByte = 1.F / 255;
        const auto back = hn::LoadU(d, to + x);
        const auto frontAlpha = hn::Mul(channelOf<24>(d, front), hn::Set(df, tint.a * perByte));
        const auto backAlpha = hn::Mul(channelOf<24>(d, back), hn::Set(df, perByte));
        const auto backScale = hn::Mul(backAlpha, hn::Set(df, perByte));
        const auto alpha = mix(df, frontAlpha, frontAlpha, backAlpha, backAlpha);
        const auto toBytes = hn::Div(hn::Set(df, 255.F), hn::Max(alpha, hn::Set(df, 1e-6F)));

        const auto red = mix(df, hn::Mul(channelOf<0>(d, front), hn::Set(df, tint.r * tint.a * perByte)), frontAlpha,
                             hn::Mul(channelOf<0>(d, back), backScale), backAlpha);
        const auto green = mix(df, hn::Mul(channelOf<8>(d, front), hn::Set(df, tint.g * tint.a * perByte)), frontAlpha,
                               hn::Mul(channelOf<8>(d, back), backScale), backAlpha);
        const auto blue = mix(df, hn::Mul(channelOf<16>(d, front), hn::Set(df, tint.b * tint.a * perByte)), frontAlpha,
                              hn::Mul(channelOf<16>(d, back), backScale), backAlpha);
        const auto alphaByte = packChannel<24>(d, hn::Mul(alpha, hn::Set(df, 255.F)));
        const auto pixels =
            hn::Or(hn::Or(packChannel<0>(d, hn::Mul(red, toBytes)), packChannel<8>(d, hn::Mul(green, toBytes))),
                   hn::Or(packChannel<16>(d, hn::Mul(blue, toBytes)), alphaByte));
        hn::StoreU(hn::IfThenZeroElse(hn::Eq(alphaByte, hn::Zero(d)), pixels), d, to + x);
    }
};

struct PremultiplyStep {
    std::uint32_t* pixels;

    template <class D>
    HWY_INLINE void operator()(D d, int x) const {
        const auto straight = hn::LoadU(d, pixels + x);
        const auto alpha = hn::Mul(channelOf<24>(d, straight), hn::Set(hn::RebindToFloat<D>(), 1.F / 255));
        const auto red = packChannel<0>(d, hn::Mul(channelOf<0>(d, straight), alpha));
        const auto green = packChannel<8>(d, hn::Mul(channelOf<8>(d, straight), alpha));
        const auto blue = packChannel<16>(d, hn::Mul(channelOf<16>(d, straight), alpha));
        hn::StoreU(hn::Or(hn::Or(red, green), hn::Or(blue, hn::And(straight, hn::Set(d, 0xff000000U)))), d, pixels + x);
    }
};

template <LayerBlend Blend>
void blendRows(const std::uint32_t* from, std::ptrdiff_t fromStride, std::uint32_t* to, std::ptrdiff_t toStride,
               int width, int height, Color tint) {
    const bool copiesOpaque = Blend == LayerBlend::Normal && tint == Color{};
    for (int y = 0; y < height; ++y) {
        forPixels(width, BlendStep<Blend>{from + y * fromStride, to + y * toStride, tint, copiesOpaque});
    }
}

void blendKernel(const std::uint32_t* from, std::ptrdiff_t fromStride, std::uint32_t* to, std::ptrdiff_t toStride,
                 int width, int height, const BlendParams& params) {
    const auto rows = params.blend == LayerBlend::Normal     ? blendRows<LayerBlend::Normal>
                      : params.blend == LayerBlend::Add      ? blendRows<LayerBlend::Add>
                      : params.blend == LayerBlend::Multiply ? blendRows<LayerBlend::Multiply>
                                                             : blendRows<LayerBlend::Screen>;
    rows(from, fromStride, to, toStride, width, height, params.tint);
}

void premultiplyKernel(std::uint32_t* pixels, int count) {
    forPixels(count, PremultiplyStep{pixels});
}

}  // namespace lightbake::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::render {

HWY_EXPORT(blendKernel);
HWY_EXPORT(premultiplyKernel);

void blendPixels(const std::uint32_t* from, std::ptrdiff_t fromStride, std::uint32_t* to, std::ptrdiff_t toStride,
                 int width, int height, const BlendParams& params) {
    HWY_DYNAMIC_DISPATCH(blendKernel)(from, fromStride, to, toStride, width, height, params);
}

void premultiplyPixels(std::uint32_t* pixels, int count) {
    HWY_DYNAMIC_DISPATCH(premultiplyKernel)(pixels, count);
}

}  // namespace lightbake::render
#endif
