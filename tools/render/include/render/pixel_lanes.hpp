// RGBA pixels as the lanes of a vector, for kernel files. They include it once for each instruction set, so it has
// Highway's kind of guard.
#if defined(LIGHTBAKE_PIXEL_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef LIGHTBAKE_PIXEL_LANES
#undef LIGHTBAKE_PIXEL_LANES
#else
#define LIGHTBAKE_PIXEL_LANES
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace lightbake::render::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using Words = hn::RebindToSigned<Floats>;
using FloatVector = hn::Vec<Floats>;
using PixelVector = hn::Vec<Words>;

/// Reads no more than `count` pixels.
HWY_INLINE PixelVector loadPixels(const std::uint8_t* from, int count) {
    const Words words;
    if (HWY_LIKELY(count >= static_cast<int>(hn::Lanes(words)))) {
        return hn::LoadU(words, reinterpret_cast<const std::int32_t*>(from));
    }
    HWY_ALIGN std::array<std::int32_t, 16> last{};
    std::memcpy(last.data(), from, std::size_t{4} * count);
    return hn::Load(words, last.data());
}

HWY_INLINE void storePixels(PixelVector pixels, std::uint8_t* to, int count) {
    const Words words;
    if (HWY_LIKELY(count >= static_cast<int>(hn::Lanes(words)))) {
        hn::StoreU(pixels, words, reinterpret_cast<std::int32_t*>(to));
        return;
    }
    HWY_ALIGN std::array<std::int32_t, 16> last{};
    hn::Store(pixels, words, last.data());
    std::memcpy(to, last.data(), std::size_t{4} * count);
}

template <int Channel>
HWY_INLINE FloatVector channelOf(PixelVector pixels) {
    return hn::ConvertTo(Floats(), hn::And(hn::ShiftRight<8 * Channel>(pixels), hn::Set(Words(), 255)));
}

/// Adding 2^23 leaves the rounded integer in the float's low bits.
template <int Channel>
HWY_INLINE PixelVector asChannel(FloatVector value) {
    const auto rounded = hn::Add(hn::Min(value, hn::Set(Floats(), 255.0F)), hn::Set(Floats(), 0x1p23F));
    return hn::ShiftLeft<8 * Channel>(hn::And(hn::BitCast(Words(), rounded), hn::Set(Words(), 255)));
}

}  // namespace lightbake::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
