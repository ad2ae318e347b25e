#include "ink_kernels.hpp"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ink_kernels.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which says which target it is for.
#include "render/pixel_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lightbake::overlay::HWY_NAMESPACE {

using namespace render::HWY_NAMESPACE;
using Bytes = hn::Rebind<std::uint8_t, Floats>;

HWY_INLINE FloatVector all(double value) {
    return hn::Set(Floats(), static_cast<float>(value));
}

HWY_INLINE FloatVector from0To1(FloatVector value) {
    return hn::Min(hn::Max(value, all(0)), all(1));
}

/// 1 in a dash and 0 in a gap, `beyond` pixels past the point of the line that is `start` along it.
HWY_INLINE FloatVector dashAt(double dash, double start, FloatVector beyond) {
    const auto laps = hn::Mul(hn::Add(all(std::fmod(start, 2 * dash)), beyond), all(0.5 / dash));
    const auto phase = hn::Mul(hn::Sub(laps, hn::Floor(laps)), all(2 * dash));
    return from0To1(hn::Add(hn::Abs(hn::Sub(phase, all(dash))), all(0.5 - dash / 2)));
}

void coverSegment(const Segment& given, std::span<const PixelRun> runs, const Mask& mask) {
    const Segment segment = given;  // A local copy, which stores to the mask cannot alias.
    const auto stepsAhead = hn::Mul(hn::Iota(Floats(), 0), all(segment.along.x));
    const auto stepsAside = hn::Mul(hn::Iota(Floats(), 0), all(-segment.along.y));
    for (const PixelRun run : runs) {
        std::uint8_t* covered = mask.row(run.y);
        for (int x = run.begin; x < run.end; x += static_cast<int>(hn::Lanes(Floats()))) {
            // In doubles up to the first lane, since a line may start far outside the picture.
            const Point offset = Point{x + 0.5, run.y + 0.5} - segment.from;
            const double ahead = dot(offset, segment.along);
            const auto before = hn::Max(hn::Sub(all(-ahead), stepsAhead), all(0));
            const auto after = hn::Max(hn::Add(all(ahead - segment.length), stepsAhead), all(0));
            const auto beyond = hn::Add(before, after);
            const auto aside = hn::Add(all(cross(segment.along, offset)), stepsAside);
            auto share =
                from0To1(hn::Sub(all(segment.reach), hn::Sqrt(hn::MulAdd(beyond, beyond, hn::Mul(aside, aside)))));
            if (segment.dash > 0) {
                share = hn::Mul(
                    share, dashAt(segment.dash, segment.walked + ahead, hn::Add(stepsAhead, hn::Sub(before, after))));
            }
            const auto levels = hn::DemoteTo(Bytes(), hn::ConvertTo(Words(), hn::Mul(share, all(255.5))));
            hn::StoreU(hn::Max(levels, hn::LoadU(Bytes(), covered + x)), Bytes(), covered + x);
        }
    }
}

template <int Channel>
HWY_INLINE PixelVector mixedChannel(PixelVector under, FloatVector color, FloatVector share) {
    const auto old = channelOf<Channel>(under);
    return asChannel<Channel>(hn::MulAdd(hn::Sub(color, old), share, old));
}

void layOver(const Color& color, std::span<const PixelRun> runs, const Mask& mask, const image::Rows& rows) {
    const auto red = all(255 * color.r);
    const auto green = all(255 * color.g);
    const auto blue = all(255 * color.b);
    const auto opacity = all(color.a);
    for (const PixelRun run : runs) {
        std::uint8_t* covered = mask.row(run.y);
        std::uint8_t* pixels = rows.row(run.y - mask.top);
        const int width = mask.width;
        for (int x = run.begin; x < run.end; x += static_cast<int>(hn::Lanes(Floats()))) {
            const auto alpha =
                hn::Mul(hn::ConvertTo(Floats(), hn::PromoteTo(Words(), hn::LoadU(Bytes(), covered + x))), opacity);
            hn::StoreU(hn::Zero(Bytes()), Bytes(), covered + x);
            const auto under = loadPixels(pixels + 4 * x, width - x);
            const auto both = hn::MulAdd(channelOf<3>(under), hn::NegMulAdd(alpha, all(1.0 / 255), all(1)), alpha);
            const auto share = hn::Div(alpha, hn::Max(both, all(1e-6)));
            const auto mixed = hn::Or3(mixedChannel<0>(under, red, share), mixedChannel<1>(under, green, share),
                                       mixedChannel<2>(under, blue, share));
            storePixels(hn::Or(mixed, asChannel<3>(both)), pixels + 4 * x, width - x);
        }
    }
}

void paintSteps(std::span<const std::uint32_t> colors, const lighting::LightRows& light, const image::Rows& pixels) {
    const auto count = static_cast<int>(colors.size());
    for (int y = 0; y < pixels.height; ++y) {
        for (int x = 0; x < pixels.width; x += static_cast<int>(hn::Lanes(Floats()))) {
            // Keeps rounding from dropping an ambient of exactly 0.2 into the step below.
            auto steps = all(1e-3);
            for (int channel = 0; channel < 3; ++channel) {
                steps = hn::MulAdd(hn::LoadU(Floats(), light.row(channel, y) + x),
                                   all(1.0 * count * lighting::lumaWeights[channel]), steps);
            }
            auto color = hn::Set(Words(), static_cast<std::int32_t>(colors[0]));
            for (int step = 1; step < count; ++step) {
                const auto reached = hn::RebindMask(Words(), hn::Ge(steps, all(step)));
                color = hn::IfThenElse(reached, hn::Set(Words(), static_cast<std::int32_t>(colors[step])), color);
            }
            const auto art = loadPixels(pixels.at(x, y), pixels.width - x);
            const auto grey = hn::MulAdd(channelOf<1>(art), all(2), hn::Add(channelOf<0>(art), channelOf<2>(art)));
            const auto shade = hn::MulAdd(grey, all(1.0 / (7 * 1020)), all(6.0 / 7));
            const auto shaded = hn::Or3(asChannel<0>(hn::Mul(channelOf<2>(color), shade)),
                                        asChannel<1>(hn::Mul(channelOf<1>(color), shade)),
                                        asChannel<2>(hn::Mul(channelOf<0>(color), shade)));
            storePixels(hn::Or(shaded, asChannel<3>(all(255))), pixels.at(x, y), pixels.width - x);
        }
    }
}

}  // namespace lightbake::overlay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::overlay {

HWY_EXPORT(coverSegment);
HWY_EXPORT(layOver);
HWY_EXPORT(paintSteps);

void coverSegment(const Segment& segment, std::span<const PixelRun> runs, const Mask& mask) {
    HWY_DYNAMIC_DISPATCH(coverSegment)(segment, runs, mask);
}

void layOver(const Color& color, std::span<const PixelRun> runs, const Mask& mask, const image::Rows& rows) {
    HWY_DYNAMIC_DISPATCH(layOver)(color, runs, mask, rows);
}

void paintSteps(std::span<const std::uint32_t> colors, const lighting::LightRows& light, const image::Rows& pixels) {
    HWY_DYNAMIC_DISPATCH(paintSteps)(colors, light, pixels);
}

}  // namespace lightbake::overlay
#endif
