#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace lightbake::image {

/// Packs bits from the lowest up, as deflate does. It stores up to 8 bytes past what it has written.
struct BitWriter {
    static constexpr unsigned most = 56;

    std::uint8_t* next = nullptr;
    std::uint64_t pending = 0;
    std::uint64_t pendingCount = 0;

    /// `count` is at most `most`, and `bits` has none set above it.
    void put(std::uint64_t bits, std::uint64_t count) {
        static_assert(std::endian::native == std::endian::little);
        pending |= bits << pendingCount;
        pendingCount += count;
        std::memcpy(next, &pending, sizeof pending);
        next += pendingCount / 8;
        pending >>= pendingCount & ~std::uint64_t{7};
        pendingCount %= 8;
    }
};

/// A deflate code for bytes alone, with no matches. Every byte has a code, however rare.
struct HuffmanCode {
    static constexpr int endOfBlock = 256;
    static constexpr int longest = 15;

    std::array<std::uint16_t, endOfBlock + 1> bits{};  ///< In the order that they are written.
    std::array<std::uint8_t, endOfBlock + 1> lengths{};

    /// Fits a sample that is spread over `bytes`.
    [[nodiscard]] static HuffmanCode fittedTo(std::span<const std::uint8_t> bytes);

    /// The bytes that `bytes` would take, without a block's header.
    [[nodiscard]] std::size_t sizeOf(std::span<const std::uint8_t> bytes) const;

    /// Writes a deflate block that is not the last, padded to a whole byte by an empty one, and gives its size.
    /// `out` has room for `mostSizeOf` bytes.
    std::size_t writeBlock(std::span<const std::uint8_t> bytes, std::uint8_t* out) const;

    [[nodiscard]] static std::size_t mostSizeOf(std::size_t count) { return 2 * count + 1024; }
};

/// Writes the code of each byte. It is fastest where most bytes are within 16 of zero, as filtered pixels are.
void writeCodes(const HuffmanCode& code, std::span<const std::uint8_t> bytes, BitWriter& writer);

}  // namespace lightbake::image
