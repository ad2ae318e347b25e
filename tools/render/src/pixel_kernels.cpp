// Each lane holds one RGBA pixel. Nothing here uses FMA, so every vector width gives the same bytes.
#include "pixel_kernels.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixel_kernels.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which says which target it is for.
#include "render/pixel_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lightbake::render::HWY_NAMESPACE {

template <bool Reveal, int Channel>
HWY_INLINE PixelVector litChannel(PixelVector art, const float* light, float darkness) {
    const auto share = hn::LoadU(Floats(), light);
    auto lit = hn::Mul(channelOf<Channel>(art), share);
    if (Reveal) lit = hn::Add(lit, hn::Mul(hn::Set(Floats(), 255 * darkness), hn::Sub(hn::Set(Floats(), 1.0F), share)));
    return asChannel<Channel>(lit);
}

template <bool Reveal>
HWY_INLINE void lightPixels(Color darkness, std::array<const float*, 3> light, int width, std::uint8_t* pixels) {
    for (int x = 0; x < width; x += static_cast<int>(hn::Lanes(Words()))) {
        const auto art = loadPixels(pixels + 4 * x, width - x);
        const auto color = hn::Or3(litChannel<Reveal, 0>(art, light[0] + x, darkness.r),
                                   litChannel<Reveal, 1>(art, light[1] + x, darkness.g),
                                   litChannel<Reveal, 2>(art, light[2] + x, darkness.b));
        storePixels(hn::OrAnd(color, art, hn::Set(Words(), ~0xFFFFFF)), pixels + 4 * x, width - x);
    }
}

void lightRow(const Settings& settings, const std::array<const float*, 3>& light, int width, std::uint8_t* pixels) {
    if (settings.mode == Mode::Reveal) {
        lightPixels<true>(settings.darkness, light, width, pixels);
    } else {
        lightPixels<false>(settings.darkness, light, width, pixels);
    }
}

void expandRow(const float* blocks, int blockSize, int phase, int width, float* out) {
    const hn::CappedTag<float, 4> floats;  // Blocks are seldom wider, and wide stores that overlap are slow.
    // Each block writes whole vectors, and the next overwrites the excess.
    for (int x = 0, end = blockSize - phase; x < width; x = end, end += blockSize) {
        const auto value = hn::Set(floats, *blocks++);
        const int stop = std::min(end, width);
        for (; x < stop; x += static_cast<int>(hn::Lanes(floats))) hn::StoreU(value, floats, out + x);
    }
}

void addRow(const std::uint8_t* pixels, int width, float weight, bool first, float* sums) {
    const Floats floats;
    for (int x = 0; x < width; x += static_cast<int>(hn::Lanes(floats))) {
        auto red = hn::Zero(floats), green = red, blue = red, alpha = red;
        if (!first) hn::LoadInterleaved4(floats, sums + 4 * x, red, green, blue, alpha);
        const auto art = loadPixels(pixels + 4 * x, width - x);
        const auto share = hn::Mul(channelOf<3>(art), hn::Set(floats, weight));
        hn::StoreInterleaved4(
            hn::Add(red, hn::Mul(channelOf<0>(art), share)), hn::Add(green, hn::Mul(channelOf<1>(art), share)),
            hn::Add(blue, hn::Mul(channelOf<2>(art), share)), hn::Add(alpha, share), floats, sums + 4 * x);
    }
}

void roundRow(const float* sums, int width, std::uint8_t* pixels) {
    const Floats floats;
    for (int x = 0; x < width; x += static_cast<int>(hn::Lanes(floats))) {
        auto red = hn::Zero(floats), green = red, blue = red, alpha = red;
        hn::LoadInterleaved4(floats, sums + 4 * x, red, green, blue, alpha);
        const auto undo = hn::Div(hn::Set(floats, 1.0F), hn::Max(alpha, hn::Set(floats, 1e-20F)));
        const auto color = hn::Or3(asChannel<0>(hn::Mul(red, undo)), asChannel<1>(hn::Mul(green, undo)),
                                   asChannel<2>(hn::Mul(blue, undo)));
        storePixels(hn::Or(color, asChannel<3>(alpha)), pixels + 4 * x, width - x);
    }
}

}  // namespace lightbake::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::render {

HWY_EXPORT(lightRow);
HWY_EXPORT(expandRow);
HWY_EXPORT(addRow);
HWY_EXPORT(roundRow);

void applyLight(const Settings& settings, const std::array<const float*, 3>& light, int width, std::uint8_t* pixels) {
    HWY_DYNAMIC_DISPATCH(lightRow)(settings, light, width, pixels);
}

void expandBlocks(const float* blocks, int blockSize, int phase, int width, float* out) {
    HWY_DYNAMIC_DISPATCH(expandRow)(blocks, blockSize, phase, width, out);
}

void addPixels(const std::uint8_t* pixels, int width, float weight, bool first, float* sums) {
    HWY_DYNAMIC_DISPATCH(addRow)(pixels, width, weight, first, sums);
}

void roundSums(const float* sums, int width, std::uint8_t* pixels) {
    HWY_DYNAMIC_DISPATCH(roundRow)(sums, width, pixels);
}

}  // namespace lightbake::render
#endif
