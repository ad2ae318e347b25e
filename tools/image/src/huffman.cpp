// Follows RFC 1951, sections 3.2.2, 3.2.5 and 3.2.7.
#include "image/huffman.hpp"

#include <functional>

namespace lightbake::image {
namespace {

constexpr int symbolCount = HuffmanCode::symbolCount;
using SymbolCounts = std::array<std::uint32_t, symbolCount>;
using CodeLengths = std::array<std::uint8_t, symbolCount>;

/// A run of two groups or more is a literal zero, and then a match of the byte before for the rest.
struct RunMatch {
    int extraLength;
    int symbol;
    unsigned extraBits;

    explicit RunMatch(int groups) {
        const unsigned overShortest = groups * groupSize - 1 - 3;
        extraLength = static_cast<int>(std::bit_width(overShortest)) - 3;
        symbol = 257 + 4 * extraLength + static_cast<int>(overShortest >> extraLength);
        extraBits = overShortest & ((1U << extraLength) - 1);
    }
};

SymbolCounts countSample(std::span<const std::uint8_t> bytes) {
    constexpr std::size_t sampledBatches = 64;
    constexpr int groupsApart = 3;
    // Several histograms, so that a run of one byte value does not stall on one counter.
    std::array<SymbolCounts, 4> histograms{};
    SymbolCounts counts{};
    const std::size_t apart = (bytes.size() / batchSize / sampledBatches | 1) * batchSize;
    for (std::size_t start = 0; start + batchSize <= bytes.size(); start += apart) {
        const std::uint8_t* batch = &bytes[start];
        const std::uint64_t zeros = zeroGroupsOf(batch);
        forEachRun(zeros, [&](int /*first*/, int groups) {
            counts[0] += groups == 1 ? groupSize : 1;
            if (groups > 1) ++counts[RunMatch(groups).symbol];
        });
        for (int group = 0; group < batchGroups; group += groupsApart) {
            const std::uint32_t weight = (zeros >> group & 1) != 0 ? 0 : groupsApart;
            for (int i = 0; i < groupSize; ++i) histograms[i % 4][batch[group * groupSize + i]] += weight;
        }
    }
    for (const SymbolCounts& histogram : histograms)
        std::ranges::transform(counts, histogram, counts.begin(), std::plus());
    return counts;
}

/// Huffman's algorithm on two sorted queues. Counts are raised to at least `minCount`.
CodeLengths lengthsFor(const SymbolCounts& counts, std::uint32_t minCount) {
    std::array<std::uint32_t, symbolCount> order{};
    for (int symbol = 0; symbol < symbolCount; ++symbol)
        order[symbol] = std::max(counts[symbol], minCount) << 9 | symbol;
    std::ranges::sort(order);

    constexpr int nodeCount = 2 * symbolCount - 1;
    std::array<std::uint32_t, nodeCount> weights{};
    std::array<int, nodeCount> parents{};
    for (int leaf = 0; leaf < symbolCount; ++leaf) weights[leaf] = order[leaf] >> 9;
    int nextLeaf = 0;
    int nextBranch = symbolCount;
    for (int node = symbolCount; node < nodeCount; ++node) {
        for (int side = 0; side < 2; ++side) {
            const bool leaf =
                nextLeaf < symbolCount && (nextBranch == node || weights[nextLeaf] <= weights[nextBranch]);
            const int child = leaf ? nextLeaf++ : nextBranch++;
            weights[node] += weights[child];
            parents[child] = node;
        }
    }
    std::array<std::uint8_t, nodeCount> depths{};
    for (int node = nodeCount - 2; node >= 0; --node) depths[node] = depths[parents[node]] + 1;
    CodeLengths lengths{};
    for (int leaf = 0; leaf < symbolCount; ++leaf) lengths[order[leaf] & 511] = depths[leaf];
    return lengths;
}

std::uint16_t reversedBits(unsigned bits, int count) {
    unsigned reversed = 0;
    for (int i = 0; i < count; ++i, bits >>= 1) reversed = reversed << 1 | (bits & 1);
    return static_cast<std::uint16_t>(reversed);
}

void writeBlockHeader(const CodeLengths& lengths, BitWriter& writer) {
    writer.put(0b100, 3);  // Not the final block; dynamic Huffman codes.
    writer.put(symbolCount - 257, 5);
    writer.put(2 - 1, 5);  // Two distance codes of one bit, the fewest that make a whole code. Only the first is used.
    writer.put(19 - 4, 4);
    // The three repeat symbols come first and get no code. Each length is then written as its own four bits.
    for (int i = 0; i < 19; ++i) writer.put(i < 3 ? 0 : 4, 3);
    for (const std::uint8_t length : lengths) writer.put(reversedBits(length, 4), 4);
    for (int i = 0; i < 2; ++i) writer.put(reversedBits(1, 4), 4);
}

void addRunCodes(HuffmanCode& code) {
    const int zeroLength = code.lengths[0];
    code.runLengths[1] = static_cast<std::uint8_t>(groupSize * zeroLength);
    for (int i = 0; i < groupSize; ++i) code.runBits[1] = code.runBits[1] << zeroLength | code.bits[0];
    for (int groups = 2; groups <= longestRun; ++groups) {
        const RunMatch match(groups);
        const int symbolLength = code.lengths[match.symbol];
        const std::uint64_t matchBits = std::uint64_t{match.extraBits} << symbolLength | code.bits[match.symbol];
        code.runBits[groups] = matchBits << zeroLength | code.bits[0];
        code.runLengths[groups] = static_cast<std::uint8_t>(zeroLength + symbolLength + match.extraLength + 1);
    }
}

}  // namespace

HuffmanCode HuffmanCode::fittedTo(std::span<const std::uint8_t> bytes) {
    const SymbolCounts counts = countSample(bytes);
    HuffmanCode code;
    std::uint32_t minCount = 1;
    do {
        code.lengths = lengthsFor(counts, minCount);
        minCount *= 2;
    } while (std::ranges::max(code.lengths) > longest);

    std::array<unsigned, longest + 2> next{};
    for (const std::uint8_t length : code.lengths) ++next[length + 1];
    for (int length = 2; length <= longest; ++length) next[length] = 2 * (next[length] + next[length - 1]);
    for (int symbol = 0; symbol < symbolCount; ++symbol) {
        code.bits[symbol] = reversedBits(next[code.lengths[symbol]]++, code.lengths[symbol]);
    }
    addRunCodes(code);
    return code;
}

std::size_t HuffmanCode::writeBlock(std::span<const std::uint8_t> bytes, std::uint8_t* out) const {
    BitWriter writer{out};
    writeBlockHeader(lengths, writer);
    writeCodes(*this, bytes, writer);
    writer.put(bits[endOfBlock], lengths[endOfBlock]);
    writer.put(0, 3);  // A stored block, whose length starts on a whole byte.
    writer.put(0, (8 - writer.pendingCount) % 8);
    writer.put(0xFFFF0000, 32);
    return writer.next - out;
}

}  // namespace lightbake::image
