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

enum class Finish { Multiply, MultiplyAndAdd, Reveal };

template <Finish finish, int Channel>
HWY_INLINE PixelVector litChannel(PixelVector art, const RowPlanes& light, const RowPlanes& glow, int x,
                                  float darkness) {
    const Floats floats;
    const auto share = hn::LoadU(floats, light[Channel] + x);
    auto lit = hn::Mul(channelOf<Channel>(art), share);
    if constexpr (finish == Finish::Reveal)
        lit = hn::Add(lit, hn::Mul(hn::Set(floats, 255 * darkness), hn::Sub(hn::Set(floats, 1.0F), share)));
    if constexpr (finish == Finish::MultiplyAndAdd)
        lit = hn::Max(hn::Add(lit, hn::Mul(hn::LoadU(floats, glow[Channel] + x), hn::Set(floats, 255.0F))),
                      hn::Zero(floats));
    return asChannel<Channel>(lit);
}

template <Finish finish>
HWY_INLINE void lightPixels(Color darkness, RowPlanes light, RowPlanes glow, int width, std::uint8_t* pixels) {
    for (int x = 0; x < width; x += static_cast<int>(hn::Lanes(Words()))) {
        const auto art = loadPixels(pixels + 4 * x, width - x);
        const auto color = hn::Or3(litChannel<finish, 0>(art, light, glow, x, darkness.r),
                                   litChannel<finish, 1>(art, light, glow, x, darkness.g),
                                   litChannel<finish, 2>(art, light, glow, x, darkness.b));
        storePixels(hn::OrAnd(color, art, hn::Set(Words(), ~0xFFFFFF)), pixels + 4 * x, width - x);
    }
}

void lightRow(const Settings& settings, const RowPlanes& light, const RowPlanes& glow, int width,
              std::uint8_t* pixels) {
    if (settings.mode == Mode::Reveal) {
        lightPixels<Finish::Reveal>(settings.darkness, light, glow, width, pixels);
    } else if (glow[0]) {
        lightPixels<Finish::MultiplyAndAdd>(settings.darkness, light, glow, width, pixels);
    } else {
        lightPixels<Finish::Multiply>(settings.darkness, light, glow, width, pixels);
    }
}

void reliefRow(const Settings& settings, const std::array<RowPlanes, 2>& direction, const std::uint8_t* normals,
               int width, const std::array<float*, 3>& light) {
    const Floats floats;
    const auto level = hn::Set(floats, 128.0F);
    const auto strength = hn::Set(floats, settings.normalStrength / (127 * 255));
    const auto down = hn::Set(floats, settings.normalGreen == NormalGreen::Up ? -1.0F : 1.0F);
    for (int x = 0; x < width; x += static_cast<int>(hn::Lanes(floats))) {
        const auto normal = loadPixels(normals + 4 * x, width - x);
        const auto scale = hn::Mul(channelOf<3>(normal), strength);
        const auto slopeX = hn::Mul(hn::Sub(channelOf<0>(normal), level), scale);
        const auto slopeY = hn::Mul(hn::Sub(channelOf<1>(normal), level), hn::Mul(scale, down));
        for (std::size_t channel = 0; channel < 3; ++channel) {
            const auto facing = hn::Add(hn::Mul(hn::LoadU(floats, direction[0][channel] + x), slopeX),
                                        hn::Mul(hn::LoadU(floats, direction[1][channel] + x), slopeY));
            const auto relief = hn::Max(hn::Add(hn::Set(floats, 1.0F), facing), hn::Zero(floats));
            hn::StoreU(hn::Min(hn::Mul(hn::LoadU(floats, light[channel] + x), relief), hn::Set(floats, 2.0F)), floats,
                       light[channel] + x);
        }
    }
}

void turnRow(const Affine& turn, std::uint32_t* pixels, int count) {
    const Floats floats;
    const auto all = [&](double value) HWY_ATTR { return hn::Set(floats, static_cast<float>(value)); };
    for (int x = 0; x < count; x += static_cast<int>(hn::Lanes(floats))) {
        auto* const bytes = reinterpret_cast<std::uint8_t*>(pixels + x);
        const auto normals = loadPixels(bytes, count - x);
        const auto alpha = channelOf<3>(normals);
        const auto level = hn::Mul(alpha, all(128.0 / 255));
        const auto red = hn::Sub(channelOf<0>(normals), level);
        const auto green = hn::Sub(channelOf<1>(normals), level);
        const auto turned = [&](double perRed, double perGreen) HWY_ATTR {
            const auto value = hn::Add(level, hn::Add(hn::Mul(red, all(perRed)), hn::Mul(green, all(perGreen))));
            return hn::Min(hn::Max(value, all(0)), alpha);
        };
        const auto slope =
            hn::Or(asChannel<0>(turned(turn.xAxis.x, turn.yAxis.x)), asChannel<1>(turned(turn.xAxis.y, turn.yAxis.y)));
        storePixels(hn::OrAnd(slope, normals, hn::Set(Words(), ~0xFFFF)), bytes, count - x);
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
HWY_EXPORT(reliefRow);
HWY_EXPORT(turnRow);
HWY_EXPORT(expandRow);
HWY_EXPORT(addRow);
HWY_EXPORT(roundRow);

void applyLight(const Settings& settings, const RowPlanes& light, const RowPlanes& glow, int width,
                std::uint8_t* pixels) {
    HWY_DYNAMIC_DISPATCH(lightRow)(settings, light, glow, width, pixels);
}

void applyRelief(const Settings& settings, const std::array<RowPlanes, 2>& direction, const std::uint8_t* normals,
                 int width, const std::array<float*, 3>& light) {
    HWY_DYNAMIC_DISPATCH(reliefRow)(settings, direction, normals, width, light);
}

void turnNormals(const Affine& turn, std::uint32_t* pixels, int count) {
    HWY_DYNAMIC_DISPATCH(turnRow)(turn, pixels, count);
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
