#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

/// A deflate for filtered pixels that never searches. It reads bytes in groups of eight: a run of groups that are all
/// zero becomes one match, and every other byte is a literal.
namespace lightbake::image {

inline constexpr int groupSize = 8;
inline constexpr int batchGroups = 64;  ///< No run crosses from one batch to the next.
inline constexpr int batchSize = groupSize * batchGroups;
inline constexpr int longestRun = 32;  ///< In groups. Deflate's longest match is 258 bytes.

/// Packs bits from the lowest up, as deflate does. It stores up to 8 bytes past what it has written.
struct BitWriter {
    static constexpr unsigned maxBits = 56;

    std::uint8_t* next = nullptr;
    std::uint64_t pending = 0;
    std::uint64_t pendingCount = 0;

    /// `bits` must have no bit set at or above `count`.
    void put(std::uint64_t bits, std::uint64_t count) {
        assert(count <= maxBits);
        static_assert(std::endian::native == std::endian::little);
        pending |= bits << pendingCount;
        pendingCount += count;
        std::memcpy(next, &pending, sizeof pending);
        next += pendingCount / 8;
        pending >>= pendingCount & ~std::uint64_t{7};
        pendingCount %= 8;
    }
};

/// Every byte and every run has a code, however rare.
struct HuffmanCode {
    static constexpr int endOfBlock = 256;
    static constexpr int symbolCount = 285;
    static constexpr int longest = 15;

    std::array<std::uint16_t, symbolCount> bits{};  ///< In the order that they are written.
    std::array<std::uint8_t, symbolCount> lengths{};
    std::array<std::uint64_t, longestRun + 1> runBits{};  ///< All that is written for a run of so many groups.
    std::array<std::uint8_t, longestRun + 1> runLengths{};

    /// Builds a code from a sample spread over `bytes`.
    [[nodiscard]] static HuffmanCode fittedTo(std::span<const std::uint8_t> bytes);

    /// Writes a non-final deflate block, byte-aligned by an empty stored block, and returns the size. `out` must have
    /// room for `maxSizeOf` bytes.
    std::size_t writeBlock(std::span<const std::uint8_t> bytes, std::uint8_t* out) const;

    [[nodiscard]] static std::size_t maxSizeOf(std::size_t count) { return 2 * count + 1024; }
};

/// A bit for each group of the batch that is all zero.
inline std::uint64_t zeroGroupsOf(const std::uint8_t* batch) {
    std::uint64_t zeros = 0;
    for (int group = 0; group < batchGroups; ++group) {
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, batch + group * groupSize, groupSize);
        zeros |= std::uint64_t{bytes == 0} << group;
    }
    return zeros;
}

/// Calls `visit` with the first group and length of each run. Inlined so that it gets the caller's SIMD target.
template <class Visit>
[[gnu::always_inline]] inline void forEachRun(std::uint64_t zeroGroups, const Visit& visit) {
    while (zeroGroups != 0) {
        const int first = std::countr_zero(zeroGroups);
        const int count = std::min(std::countr_one(zeroGroups >> first), longestRun);
        visit(first, count);
        zeroGroups ^= ((std::uint64_t{1} << count) - 1) << first;
    }
}

/// Writes the codes of `bytes`. It is fastest where most of them are within 16 of zero.
void writeCodes(const HuffmanCode& code, std::span<const std::uint8_t> bytes, BitWriter& writer);

}  // namespace lightbake::image
