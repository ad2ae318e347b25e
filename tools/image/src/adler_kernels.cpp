// Adler-32 (RFC 1950) over every byte that a preview reads and writes. ISA-L's version takes a tenth of the run time.
//
// The second sum counts each byte once for every byte from it to the end. Seen as rows of one vector each, that is the
// whole rows below the byte plus its distance from the end of its own row, so only row and column sums are needed.
#include "image/adler_kernels.hpp"

#include <igzip_lib.h>

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adler_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lightbake::image::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

std::uint32_t sumBytes(std::uint32_t adler, std::span<const std::uint8_t> bytes) {
#if HWY_TARGET != HWY_SCALAR
    const hn::CappedTag<std::uint8_t, 64> singles;
    const hn::Repartition<std::uint16_t, decltype(singles)> pairs;
    const hn::Repartition<std::uint64_t, decltype(singles)> eights;
    const std::size_t width = hn::Lanes(singles);
    constexpr std::size_t maxRows = 256;  // A column's sum has 16 bits.
    constexpr std::uint64_t modulus = 65521;
    while (bytes.size() >= width) {
        const std::size_t size = std::min(bytes.size() / width, maxRows) * width;
        auto total = hn::Zero(eights), totalsAbove = total;
        auto evenColumns = hn::Zero(pairs), oddColumns = evenColumns;
        for (std::size_t at = 0; at < size; at += width) {
            const auto row = hn::LoadU(singles, &bytes[at]);
            totalsAbove = hn::Add(totalsAbove, total);
            total = hn::Add(total, hn::SumsOf8(row));
            evenColumns = hn::Add(evenColumns, hn::And(hn::BitCast(pairs, row), hn::Set(pairs, 255)));
            oddColumns = hn::Add(oddColumns, hn::ShiftRight<8>(hn::BitCast(pairs, row)));
        }
        std::array<std::uint16_t, 64> columns{};
        hn::StoreInterleaved2(evenColumns, oddColumns, pairs, columns.data());
        std::uint64_t first = adler & 0xFFFF;
        std::uint64_t second = (adler >> 16) + size * first + width * hn::GetLane(hn::SumOfLanes(eights, totalsAbove));
        for (std::size_t column = 0; column < width; ++column) {
            first += columns[column];
            second += (width - column) * columns[column];
        }
        adler = static_cast<std::uint32_t>(second % modulus << 16 | first % modulus);
        bytes = bytes.subspan(size);
    }
#endif
    return isal_adler32(adler, bytes.data(), bytes.size());
}

}  // namespace lightbake::image::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::image {

HWY_EXPORT(sumBytes);

std::uint32_t adlerOf(std::uint32_t adler, std::span<const std::uint8_t> bytes) {
    return HWY_DYNAMIC_DISPATCH(sumBytes)(adler, bytes);
}

}  // namespace lightbake::image
#endif
