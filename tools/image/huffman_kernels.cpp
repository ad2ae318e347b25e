// Looks up the codes of small deltas with byte shuffles, and joins each eight into one word, so that the bit writer
// runs once for eight bytes. Any eight with a large delta or a long code among them are written one by one, so the
// bits are the same at every vector width.
#include <algorithm>
#include <array>

#include "image/huffman.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/huffman_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lightbake::image::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <int Count>
HWY_INLINE void writeFew(const HuffmanCode& code, const std::uint8_t* bytes, BitWriter& writer) {
    static_assert(Count * HuffmanCode::longest <= BitWriter::most);
    std::uint64_t bits = 0;
    std::uint64_t length = 0;
    for (int i = 0; i < Count; ++i) {
        bits |= std::uint64_t{code.bits[bytes[i]]} << length;
        length += code.lengths[bytes[i]];
    }
    writer.put(bits, length);
}

HWY_INLINE void writeEight(const HuffmanCode& code, const std::uint8_t* bytes, BitWriter& writer) {
    writeFew<3>(code, bytes, writer);
    writeFew<3>(code, bytes + 3, writer);
    writeFew<2>(code, bytes + 6, writer);
}

// Highway 1.0.3 cannot shift 16-bit lanes by different amounts with SSSE3 alone.
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_SSSE3 || HWY_HAVE_SCALABLE

/// Writes what whole vectors can, and says how many bytes that was.
HWY_INLINE std::size_t writeVectors(const HuffmanCode&, std::span<const std::uint8_t>, BitWriter&) {
    return 0;
}

#else

using Bytes = hn::CappedTag<std::uint8_t, 64>;
using ByteVector = hn::Vec<Bytes>;

/// In each lane of type `Pair`, puts the upper half's code after the lower half's.
template <class Pair>
HWY_INLINE void joinPairs(ByteVector& bits, ByteVector& lengths) {
    const hn::Repartition<Pair, Bytes> pairs;
    constexpr int halfBits = 4 * sizeof(Pair);
    const auto lowerHalf = hn::Set(pairs, static_cast<Pair>((Pair{1} << halfBits) - 1));
    const auto bothBits = hn::BitCast(pairs, bits);
    const auto bothLengths = hn::BitCast(pairs, lengths);
    const auto firstLength = hn::And(bothLengths, lowerHalf);
    const auto second = hn::Shl(hn::ShiftRight<halfBits>(bothBits), firstLength);
    bits = hn::BitCast(Bytes(), hn::OrAnd(second, bothBits, lowerHalf));
    lengths = hn::BitCast(Bytes(), hn::Add(firstLength, hn::ShiftRight<halfBits>(bothLengths)));
}

/// Writes what whole vectors can, and says how many bytes that was.
HWY_INLINE std::size_t writeVectors(const HuffmanCode& code, std::span<const std::uint8_t> bytes, BitWriter& writer) {
    const Bytes tag;
    const hn::Repartition<std::uint64_t, Bytes> eights;
    // Entry `i` is for the byte `i ^ flip`, and is 0 if its code does not fit.
    const auto tableOf = [&](const auto& values, int flip) HWY_ATTR {
        HWY_ALIGN std::array<std::uint8_t, 16> table{};
        for (int i = 0; i < 16; ++i)
            table[i] = static_cast<std::uint8_t>(code.lengths[i ^ flip] <= 8 ? values[i ^ flip] : 0);
        return hn::LoadDup128(tag, table.data());
    };
    const auto bitsUp = tableOf(code.bits, 0);
    const auto bitsDown = tableOf(code.bits, 255);
    const auto lengthsUp = tableOf(code.lengths, 0);
    const auto lengthsDown = tableOf(code.lengths, 255);
    const auto indexOf = [&](ByteVector value) HWY_ATTR {
        // From 16 on the top bit is set, and the look-up gives 0. Only x86 ignores the three bits below it.
        const auto raised = hn::SaturatedAdd(value, hn::Set(tag, 0x70));
        return HWY_ARCH_X86 && HWY_TARGET != HWY_EMU128 ? raised : hn::And(raised, hn::Set(tag, 0x8F));
    };

    constexpr std::size_t batch = 512;
    HWY_ALIGN std::array<std::uint64_t, batch / 8> joinedBits{};
    HWY_ALIGN std::array<std::uint64_t, batch / 8> joinedLengths{};
    std::size_t start = 0;
    for (; start + batch <= bytes.size(); start += batch) {
        const std::uint8_t* from = bytes.data() + start;
        for (std::size_t i = 0; i < batch; i += hn::Lanes(tag)) {
            const auto value = hn::LoadU(tag, from + i);
            const auto up = indexOf(value);
            const auto down = indexOf(hn::Not(value));
            auto bits = hn::Or(hn::TableLookupBytesOr0(bitsUp, up), hn::TableLookupBytesOr0(bitsDown, down));
            auto lengths = hn::Or(hn::TableLookupBytesOr0(lengthsUp, up), hn::TableLookupBytesOr0(lengthsDown, down));
            const auto missing = hn::SumsOf8(hn::VecFromMask(tag, hn::Eq(lengths, hn::Zero(tag))));
            joinPairs<std::uint16_t>(bits, lengths);
            joinPairs<std::uint32_t>(bits, lengths);
            joinPairs<std::uint64_t>(bits, lengths);
            hn::Store(hn::BitCast(eights, bits), eights, &joinedBits[i / 8]);
            hn::Store(hn::Add(hn::BitCast(eights, lengths), missing), eights, &joinedLengths[i / 8]);
        }
        for (std::size_t i = 0; i < batch / 8; ++i) {
            if (HWY_LIKELY(joinedLengths[i] <= BitWriter::most)) {
                writer.put(joinedBits[i], joinedLengths[i]);
            } else {
                writeEight(code, from + 8 * i, writer);
            }
        }
    }
    return start;
}

#endif

void writeAllCodes(const HuffmanCode& code, std::span<const std::uint8_t> bytes, BitWriter& shared) {
    BitWriter writer = shared;  // A copy that the stored bytes cannot alias stays in registers.
    std::size_t at = writeVectors(code, bytes, writer);
    for (; at + 8 <= bytes.size(); at += 8) writeEight(code, &bytes[at], writer);
    for (; at < bytes.size(); ++at) writeFew<1>(code, &bytes[at], writer);
    shared = writer;
}

}  // namespace lightbake::image::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::image {

HWY_EXPORT(writeAllCodes);

void writeCodes(const HuffmanCode& code, std::span<const std::uint8_t> bytes, BitWriter& writer) {
    HWY_DYNAMIC_DISPATCH(writeAllCodes)(code, bytes, writer);
}

}  // namespace lightbake::image
#endif
