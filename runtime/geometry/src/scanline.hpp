#pragma once

#include <bit>
#include <cstdint>
#include <lightbake/region.hpp>
#include <utility>
#include <vector>

namespace lightbake::geometry {

/// A non-horizontal line, as a point and dx/dy. Polygons that share a line evaluate it identically, so they neither
/// miss a cell nor cover one twice.
struct Slant {
    Point anchor;
    double slope = 0;

    static Slant through(Point anchor, Point direction) { return {anchor, direction.x / direction.y}; }
    [[nodiscard]] double xAt(double y) const { return anchor.x + (y - anchor.y) * slope; }
};

/// A weighted polygon edge: crossing it rightwards, between `top` and `bottom`, adds `weight` to a count.
struct Side {
    double top = 0;
    double bottom = 0;
    Slant slant;
    int weight = 0;

    /// Holds the cells whose count it changes.
    [[nodiscard]] Box reach() const { return {std::min(slant.xAt(top), slant.xAt(bottom)), top, HUGE_VAL, bottom}; }
};

/// Finds cells of a region by world coordinates. Spans are half open, at the cells' centres.
class Scanner {
public:
    explicit Scanner(const Region& region) : m_region(region), m_perPixel(1 / region.step) {}

    /// The first row at or below `y`, clamped to the region's rows and one past them.
    [[nodiscard]] int rowFrom(double y) const { return firstFrom(y, m_region.y, m_region.bottom()); }
    [[nodiscard]] int columnFrom(double x) const { return firstFrom(x, m_region.x, m_region.right()); }

private:
    [[nodiscard]] int firstFrom(double at, int lowest, int highest) const {
        // A branch-free ceil, by truncating the distance from a large constant. It rounds alike in every region.
        constexpr double above = 0x1p31;
        const double flipped = std::min(above - lowest, std::max(above - highest, (above + 0.5) - at * m_perPixel));
        return static_cast<int>(static_cast<std::int64_t>(above) - static_cast<std::int64_t>(flipped));
    }

    Region m_region;
    double m_perPixel;
};

/// A sparse row of sums. A bitset of the touched cells lets them be visited in order without sorting.
struct SparseRow {
    std::uint64_t* touched;
    std::int16_t* sums;
    int words;

    void add(int column, int amount) const {
        sums[column] = static_cast<std::int16_t>(sums[column] + amount);
        touched[column >> 6] |= std::uint64_t{1} << (column & 63);
    }

    /// Visits the nonzero sums from the left, and clears the row.
    template <typename Visit>
    void drain(const Visit& visit) const {
        for (int word = 0; word < words; ++word) {
            std::uint64_t bits = touched[word];
            if (bits == 0) continue;
            touched[word] = 0;
            for (; bits != 0; bits &= bits - 1) {
                const int column = word * 64 + std::countr_zero(bits);
                if (sums[column] != 0) visit(column, std::exchange(sums[column], 0));
            }
        }
    }
};

class SparseRows {
public:
    /// Columns run up to and including `width`. Every row must have been drained.
    void reset(int width, int height) {
        m_words = width / 64 + 1;
        const std::size_t words = static_cast<std::size_t>(m_words) * height;
        if (m_touched.size() >= words) return;
        m_touched.resize(words);
        m_sums.resize(words * 64);
    }

    SparseRow operator[](int row) {
        return {m_touched.data() + row * m_words, m_sums.data() + row * m_words * 64, m_words};
    }

private:
    int m_words = 0;
    std::vector<std::uint64_t> m_touched;
    std::vector<std::int16_t> m_sums;
};

}  // namespace lightbake::geometry
