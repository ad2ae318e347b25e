#include "gather_kernels.hpp"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gather_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <lightbake/geometry/float_lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace lightbake::bounce::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

Rgb sumOfGlow(std::span<const SeenPatches> seen) {
    const Tag tag;
    const auto zero = hn::Zero(tag);
    const auto perRangeSquared = hn::Set(tag, static_cast<float>(1 / (range * range)));
    auto red = zero;
    auto green = zero;
    auto blue = zero;
    for (const SeenPatches& patches : seen) {
        const auto height = hn::Set(tag, patches.height);
        const auto heightSquared = hn::Mul(height, height);
        // Hidden patches are clamped to zero length, so no lane needs a mask.
        const auto endAt = [&](std::size_t i) HWY_ATTR {
            const auto end = hn::Max(hn::LoadU(tag, patches.ends + i), hn::Set(tag, patches.from));
            return hn::Sub(hn::Min(end, hn::Set(tag, patches.to)), hn::Set(tag, patches.foot));
        };
        for (std::size_t i = 0; patches.ends[i] < patches.to; i += hn::Lanes(tag)) {
            const auto first = endAt(i);
            const auto last = endAt(i + 1);
            const auto sine = hn::Mul(height, hn::Sub(last, first));
            const auto cosine = hn::MulAdd(first, last, heightSquared);
            const auto angle = bearingOf(cosine, sine);
            const auto middle = hn::Mul(hn::Add(first, last), hn::Set(tag, 0.5F));
            const auto reached = hn::Mul(hn::MulAdd(middle, middle, heightSquared), perRangeSquared);
            const auto left = hn::NegMulAdd(reached, reached, hn::Set(tag, 1));
            const auto weight = hn::Mul(hn::Mul(hn::Max(left, zero), left), angle);
            red = hn::MulAdd(weight, hn::LoadU(tag, patches.glow + i), red);
            green = hn::MulAdd(weight, hn::LoadU(tag, patches.glow + patches.planeSize + i), green);
            blue = hn::MulAdd(weight, hn::LoadU(tag, patches.glow + 2 * patches.planeSize + i), blue);
        }
    }
    const Rgb sum{hn::GetLane(hn::SumOfLanes(tag, red)), hn::GetLane(hn::SumOfLanes(tag, green)),
                  hn::GetLane(hn::SumOfLanes(tag, blue))};
    return sum * std::numbers::inv_pi_v<float>;
}

void blendRows(const std::int16_t* above, const std::int16_t* below, float share, std::size_t count,
               std::uint8_t* bytes) {
    const auto weight = static_cast<std::int16_t>(share * 32767);
    const auto blendFrom = [&](auto tag, std::size_t i) HWY_ATTR {
        const hn::Rebind<std::uint8_t, decltype(tag)> byteTag;
        const auto upper = hn::LoadU(tag, above + i);
        const auto rise = hn::MulFixedPoint15(hn::Sub(hn::LoadU(tag, below + i), upper), hn::Set(tag, weight));
        hn::StoreU(hn::DemoteTo(byteTag, hn::ShiftRight<fractionBits>(hn::Add(upper, rise))), byteTag, bytes + i);
    };
    const hn::ScalableTag<std::int16_t> wide;
    std::size_t i = 0;
    for (; i + hn::Lanes(wide) <= count; i += hn::Lanes(wide)) blendFrom(wide, i);
    for (; i < count; ++i) blendFrom(hn::CappedTag<std::int16_t, 1>(), i);
}

}  // namespace lightbake::bounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::bounce {

HWY_EXPORT(sumOfGlow);
HWY_EXPORT(blendRows);

void blendRows(const std::int16_t* above, const std::int16_t* below, float share, std::size_t count,
               std::uint8_t* bytes) {
    HWY_DYNAMIC_DISPATCH(blendRows)(above, below, share, count, bytes);
}

Rgb sumOfGlow(std::span<const SeenPatches> seen) {
    return HWY_DYNAMIC_DISPATCH(sumOfGlow)(seen);
}

}  // namespace lightbake::bounce
#endif
