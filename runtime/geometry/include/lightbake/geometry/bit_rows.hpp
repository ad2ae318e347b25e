#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <lightbake/region.hpp>
#include <vector>

namespace lightbake::geometry {

/// A set of the cells of a region, as a bit for each. Words are fixed to the world, so two sets line up.
class BitRows {
public:
    using Word = std::uint64_t;
    static constexpr int wordBits = 64;

    /// Empties it, and keeps its memory.
    void reset(const Region& region) {
        m_region = region;
        m_words = wordsOf(region);
        m_bits.assign(static_cast<std::size_t>(m_words.width) * m_words.height, 0);
    }

    /// Makes it hold every cell of the region.
    void fill(const Region& region) {
        reset(region);
        forEachWord(region, [this](int row, int word, Word mask) { at(row, word) = mask; });
    }

    /// The words that hold the cells, with the cells' rows.
    [[nodiscard]] static Region wordsOf(const Region& cells) {
        if (cells.empty()) return {};
        return {cells.x >> 6, cells.y, ((cells.right() - 1) >> 6) + 1 - (cells.x >> 6), cells.height, cells.step};
    }

    /// The bits of a word that are in the columns from `begin` up to `end`, some of which it must hold.
    [[nodiscard]] static Word maskOf(int word, int begin, int end) {
        return ~Word{0} << std::max(begin - word * wordBits, 0) & ~Word{0} >> std::max((word + 1) * wordBits - end, 0);
    }

    /// Calls `visit(row, word, mask)` for each word of the cells.
    template <typename Visit>
    static void forEachWord(const Region& cells, const Visit& visit) {
        const Region words = wordsOf(cells);
        for (int word = words.x; word < words.right(); ++word) {
            const Word mask = maskOf(word, cells.x, cells.right());
            for (int row = words.y; row < words.bottom(); ++row) visit(row, word, mask);
        }
    }

    /// Calls `visit(begin, end)` for each run of a word's bits, in columns.
    template <typename Visit>
    static void forEachRun(int word, Word bits, const Visit& visit) {
        while (bits != 0) {
            const int begin = std::countr_zero(bits);
            visit(word * wordBits + begin, word * wordBits + begin + std::countr_one(bits >> begin));
            bits &= bits + (Word{1} << begin);
        }
    }

    /// Calls `visit(row, begin, end)` for each run of the bits that `bitsAt(row, word)` gives within `cells`.
    template <typename BitsAt, typename Visit>
    static void forEachRun(const Region& cells, const BitsAt& bitsAt, const Visit& visit) {
        const Region part = boundsOf(cells, bitsAt);
        const Region words = wordsOf(part);
        const Word firstMask = ~Word{0} << (part.x & 63);
        const Word lastMask = ~Word{0} >> (-part.right() & 63);
        for (int row = words.y; row < words.bottom(); ++row) {
            Word isInRun = 0;
            int begin = 0;
            Word mask = firstMask;
            for (int word = words.x; word < words.right(); ++word, mask = ~Word{0}) {
                const Word bits = bitsAt(row, word) & mask & (word + 1 == words.right() ? lastMask : ~Word{0});
                for (Word changes = bits ^ (bits << 1 | isInRun); changes != 0; changes &= changes - 1) {
                    const int column = word * wordBits + std::countr_zero(changes);
                    if (isInRun != 0) visit(row, begin, column);
                    begin = column;
                    isInRun ^= 1;
                }
            }
            if (isInRun != 0) visit(row, begin, part.right());
        }
    }

    /// The smallest region that holds the bits that `bitsAt(row, word)` gives within `cells`.
    template <typename BitsAt>
    [[nodiscard]] static Region boundsOf(const Region& cells, const BitsAt& bitsAt) {
        int left = cells.right();
        int right = cells.x;
        int top = cells.bottom();
        int bottom = cells.y;
        const Region words = wordsOf(cells);
        for (int word = words.x; word < words.right(); ++word) {
            const Word mask = maskOf(word, cells.x, cells.right());
            Word any = 0;
            for (int row = words.y; row < words.bottom(); ++row) any |= bitsAt(row, word);
            if ((any &= mask) == 0) continue;
            left = std::min(left, word * wordBits + std::countr_zero(any));
            right = (word + 1) * wordBits - std::countl_zero(any);
            for (int row = words.y; row < top; ++row) {
                if ((bitsAt(row, word) & mask) != 0) top = row;
            }
            for (int row = words.bottom(); row > bottom; --row) {
                if ((bitsAt(row - 1, word) & mask) != 0) bottom = row;
            }
        }
        return {left, top, right - left, bottom - top, cells.step};
    }

    [[nodiscard]] const Region& region() const { return m_region; }
    [[nodiscard]] Word& at(int row, int word) { return m_bits[indexOf(row, word)]; }
    [[nodiscard]] Word at(int row, int word) const { return m_bits[indexOf(row, word)]; }

    /// `begin` is less than `end`.
    void insert(int row, int begin, int end) {
        const int last = (end - 1) >> 6;
        Word bits = ~Word{0} << (begin & 63);
        for (int word = begin >> 6; word < last; ++word, bits = ~Word{0}) at(row, word) |= bits;
        at(row, last) |= bits & ~Word{0} >> (-end & 63);
    }

private:
    [[nodiscard]] std::size_t indexOf(int row, int word) const {
        return static_cast<std::size_t>(word - m_words.x) * m_words.height + (row - m_words.y);
    }

    Region m_region;
    Region m_words;
    std::vector<Word> m_bits;  ///< Column by column, so that loops over rows vectorise.
};

}  // namespace lightbake::geometry
