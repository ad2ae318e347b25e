#pragma once

#include <bit>
#include <cstdint>
#include <lightbake/geometry/region.hpp>
#include <vector>

namespace lightbake::geometry {

/// Finds cells of a region by world coordinates. Spans are half open, at the cells' centres.
class Scanner {
public:
    explicit Scanner(const Region& region) : m_region(region), m_perPixel(1 / region.step) {}

    /// The first row of the grid at or below `y`, kept to the region's rows and the one past them.
    [[nodiscard]] int rowFrom(double y) const { return firstFrom(y, m_region.y, m_region.bottom()); }
    [[nodiscard]] int columnFrom(double x) const { return firstFrom(x, m_region.x, m_region.right()); }

private:
    [[nodiscard]] int firstFrom(double at, int lowest, int highest) const {
        const double cell = std::min<double>(highest, std::max<double>(lowest, at * m_perPixel - 0.5));
        const int whole = static_cast<int>(cell);
        return whole + (whole < cell);
    }

    Region m_region;
    double m_perPixel;
};

/// Rows of sums, of which few are ever touched. A bit for each cell finds those in order, with no sorting, and
/// reading them clears them for the next use.
class SparseRows {
public:
    /// Columns run up to and including `width`.
    void reset(int width, int height) {
        m_words = static_cast<std::size_t>(width) / 64 + 1;
        if (m_touched.size() >= m_words * height) return;
        m_touched.resize(m_words * height);
        m_sums.resize(m_words * height * 64);
    }

    void add(int row, int column, int amount) {
        const std::size_t cell = row * m_words * 64 + column;
        m_sums[cell] = static_cast<std::int16_t>(m_sums[cell] + amount);
        m_touched[cell / 64] |= std::uint64_t{1} << cell % 64;
    }

    /// Visits the sums of a row that are not 0, from the left.
    template <typename Visit>
    void drain(int row, const Visit& visit) {
        const std::size_t count = m_words;
        std::uint64_t* words = &m_touched[row * count];
        std::int16_t* sums = &m_sums[row * count * 64];
        for (std::size_t word = 0; word < count; ++word) {
            for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1) {
                const int column = static_cast<int>(word * 64) + std::countr_zero(bits);
                if (sums[column] != 0) visit(column, sums[column]);
                sums[column] = 0;
            }
            words[word] = 0;
        }
    }

private:
    std::size_t m_words = 0;
    std::vector<std::uint64_t> m_touched;
    std::vector<std::int16_t> m_sums;
};

}  // namespace lightbake::geometry
