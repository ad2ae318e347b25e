// Highway compiles this once for each target, so the guard toggles.
#if defined(LIGHTBAKE_LANE_PACKER) == defined(HWY_TARGET_TOGGLE)
#ifdef LIGHTBAKE_LANE_PACKER
#undef LIGHTBAKE_LANE_PACKER
#else
#define LIGHTBAKE_LANE_PACKER
#endif

#include <array>
#include <cstdint>
#include <lightbake/geometry/float_lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace lightbake::bounce::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

#if HWY_TARGET == HWY_AVX2
/// For each mask, the indices of its true lanes.
inline constexpr auto trueLanes = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (std::size_t bits = 0; bits < table.size(); ++bits) {
        for (std::uint8_t lane = 0, count = 0; lane < 8; ++lane) {
            if ((bits >> lane & 1) != 0) table[bits][count++] = lane;
        }
    }
    return table;
}();
#endif

/// `hn::CompressStore` of 32-bit lanes, which may write a whole vector. For AVX2, Highway 1.0 has GCC copy a table of
/// 1 KiB to the stack on every call, which was a fifth of all the time that bounce takes.
template <typename Vector, typename Lane>
HWY_INLINE std::size_t storePacked(Vector values, hn::Mask<Tag> isKept, Lane* to) {
    const hn::Rebind<Lane, Tag> tag;
#if HWY_TARGET == HWY_AVX2
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(Tag(), isKept, bits.data());
    const auto indices = hn::PromoteTo(IntTag(), hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), trueLanes[bits[0]].data()));
    hn::StoreU(hn::TableLookupLanes(values, hn::IndicesFromVec(tag, indices)), tag, to);
    return hn::CountTrue(Tag(), isKept);
#else
    return hn::CompressStore(values, hn::RebindMask(tag, isKept), tag, to);
#endif
}

}  // namespace lightbake::bounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
