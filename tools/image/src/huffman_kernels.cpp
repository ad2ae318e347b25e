// Looks up the codes of small deltas with byte shuffles, and joins each group's into one word, so that the bit
// writer runs once for eight bytes. A group with a large delta or a long code in it is written byte by byte, so the
// bits are the same at every vector width.
#include <array>

#include "image/huffman.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "huffman_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lightbake::image::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <int Count>
HWY_INLINE void writeFew(const HuffmanCode& code, const std::uint8_t* bytes, BitWriter& writer) {
    static_assert(Count * HuffmanCode::longest <= BitWriter::maxBits);
    std::uint64_t bits = 0;
    std::uint64_t length = 0;
    for (int i = 0; i < Count; ++i) {
        bits |= std::uint64_t{code.bits[bytes[i]]} << length;
        length += code.lengths[bytes[i]];
    }
    writer.put(bits, length);
}

HWY_INLINE void writeGroup(const HuffmanCode& code, const std::uint8_t* bytes, BitWriter& writer) {
    writeFew<3>(code, bytes, writer);
    writeFew<3>(code, bytes + 3, writer);
    writeFew<2>(code, bytes + 6, writer);
}

/// The concatenated codes of each group of a batch. A length above `BitWriter::maxBits` means it was not joined.
struct Joined {
    HWY_ALIGN std::array<std::uint64_t, batchGroups> bits;
    HWY_ALIGN std::array<std::uint64_t, batchGroups> lengths;
};

// Highway 1.0.3 cannot shift 16-bit lanes by different amounts with SSSE3 alone.
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_SSSE3 || HWY_HAVE_SCALABLE

class Joiner {
public:
    explicit Joiner(const HuffmanCode& /*code*/) {}

    HWY_INLINE std::uint64_t join(const std::uint8_t* batch, Joined& joined) const {
        const std::uint64_t zeros = zeroGroupsOf(batch);
        joined.bits.fill(0);
        for (int group = 0; group < batchGroups; ++group) joined.lengths[group] = (zeros >> group & 1) != 0 ? 0 : 255;
        return zeros;
    }
};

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

class Joiner {
public:
    HWY_INLINE explicit Joiner(const HuffmanCode& code)
        : m_bitsUp(tableOf(code, code.bits, 0)),
          m_bitsDown(tableOf(code, code.bits, 255)),
          m_lengthsUp(tableOf(code, code.lengths, 0)),
          m_lengthsDown(tableOf(code, code.lengths, 255)) {}

    /// Leaves all-zero groups empty, and returns a bit mask of them.
    HWY_INLINE std::uint64_t join(const std::uint8_t* batch, Joined& joined) const {
        const Bytes bytes;
        const hn::Repartition<std::uint64_t, Bytes> groups;
        std::uint64_t zeros = 0;
        for (std::size_t group = 0; group < batchGroups; group += hn::Lanes(groups)) {
            const auto value = hn::LoadU(bytes, batch + group * groupSize);
            const auto up = indexOf(value);
            const auto down = indexOf(hn::Not(value));
            auto bits = hn::Or(hn::TableLookupBytesOr0(m_bitsUp, up), hn::TableLookupBytesOr0(m_bitsDown, down));
            auto lengths =
                hn::Or(hn::TableLookupBytesOr0(m_lengthsUp, up), hn::TableLookupBytesOr0(m_lengthsDown, down));
            const auto missing = hn::SumsOf8(hn::VecFromMask(bytes, hn::Eq(lengths, hn::Zero(bytes))));
            joinPairs<std::uint16_t>(bits, lengths);
            joinPairs<std::uint32_t>(bits, lengths);
            joinPairs<std::uint64_t>(bits, lengths);

            const auto isZero = hn::Eq(hn::BitCast(groups, value), hn::Zero(groups));
            std::array<std::uint8_t, 8> zeroBits{};
            hn::StoreMaskBits(groups, isZero, zeroBits.data());
            zeros |= std::uint64_t{zeroBits[0]} << group;
            hn::Store(hn::IfThenZeroElse(isZero, hn::BitCast(groups, bits)), groups, &joined.bits[group]);
            hn::Store(hn::IfThenZeroElse(isZero, hn::Add(hn::BitCast(groups, lengths), missing)), groups,
                      &joined.lengths[group]);
        }
        return zeros;
    }

private:
    /// Entry `i` is for the byte `i ^ flip`, and is 0 if its code does not fit in a byte.
    template <class Values>
    static HWY_INLINE ByteVector tableOf(const HuffmanCode& code, const Values& values, int flip) {
        HWY_ALIGN std::array<std::uint8_t, 16> table{};
        for (int i = 0; i < 16; ++i)
            table[i] = static_cast<std::uint8_t>(code.lengths[i ^ flip] <= 8 ? values[i ^ flip] : 0);
        return hn::LoadDup128(Bytes(), table.data());
    }

    /// From 16 on the top bit is set, and the look-up gives 0. Only x86 ignores the three bits below it.
    static HWY_INLINE ByteVector indexOf(ByteVector value) {
        constexpr bool onX86 = HWY_ARCH_X86 && HWY_TARGET != HWY_EMU128;
        const auto raised = hn::SaturatedAdd(value, hn::Set(Bytes(), 0x70));
        return onX86 ? raised : hn::And(raised, hn::Set(Bytes(), 0x8F));
    }

    ByteVector m_bitsUp, m_bitsDown, m_lengthsUp, m_lengthsDown;
};

#endif

void writeAllCodes(const HuffmanCode& code, std::span<const std::uint8_t> bytes, BitWriter& shared) {
    BitWriter writer = shared;  // A copy that the stored bytes cannot alias stays in registers.
    const Joiner joiner(code);
    Joined joined{};
    for (; bytes.size() >= batchSize; bytes = bytes.subspan(batchSize)) {
        forEachRun(joiner.join(bytes.data(), joined), [&](int first, int groups) HWY_ATTR {
            joined.bits[first] = code.runBits[groups];
            joined.lengths[first] = code.runLengths[groups];
        });
        HWY_UNROLL(8)
        for (int group = 0; group < batchGroups; ++group) {
            if (HWY_LIKELY(joined.lengths[group] <= BitWriter::maxBits)) {
                writer.put(joined.bits[group], joined.lengths[group]);
            } else {
                writeGroup(code, &bytes[group * groupSize], writer);
            }
        }
    }
    for (const std::uint8_t& byte : bytes) writeFew<1>(code, &byte, writer);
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
