#pragma once

#include "bundled.hpp"
#include "scanline.hpp"

namespace lightbake::geometry {

/// Scan conversion of weighted sides: for each cell of a region, the sum of the weights of those to its left.
class SideCounts {
public:
    /// Every row of the last region must have been drained.
    void scan(const Bundled<Side>& sides, const Region& region) {
        m_region = region;
        m_changes.reset(region.width, region.height);
        m_borderChanges.assign(region.height + 1, 0);
        m_atBorder = 0;
        const Box box = region.box();
        sides.forEachNear(box, [&](const Side& side) {
            if (side.bottom >= box.top && side.top <= box.bottom) add(side, region);
        });
    }

    /// Calls `visit(begin, end, count)` for each stretch of the row. Rows must be drained in order.
    template <typename Visit>
    void drain(int row, const Visit& visit) {
        const SparseRow line = m_changes[row - m_region.y];
        line.sums[m_region.width] = 0;
        int count = m_atBorder += m_borderChanges[row - m_region.y];
        int begin = 0;
        const auto cross = [&](int column, int change) {
            if (column > begin) visit(m_region.x + begin, m_region.x + column, count);
            begin = column;
            count += change;
        };
        line.drain(cross);
        cross(m_region.width, 0);
    }

private:
    /// Both are copies, so the compiler knows that no store to the rows changes them.
    void add(const Side side, const Region region) {
        const Scanner scanner(region);
        const auto columnAt = [&](int row) {
            return scanner.columnFrom(side.slant.xAt(region.centerOf(row))) - region.x;
        };
        const int firstRow = scanner.rowFrom(side.top);
        const int endRow = scanner.rowFrom(side.bottom);
        if (firstRow >= endRow) return;
        const int firstColumn = columnAt(firstRow);
        const int lastColumn = columnAt(endRow - 1);
        if (firstColumn == 0 && lastColumn == 0) {
            m_borderChanges[firstRow - region.y] += side.weight;
            m_borderChanges[endRow - region.y] -= side.weight;
        } else if (firstColumn != lastColumn) {
            for (int row = firstRow; row < endRow; ++row) m_changes[row - region.y].add(columnAt(row), side.weight);
        } else if (firstColumn < region.width) {
            for (int row = firstRow; row < endRow; ++row) m_changes[row - region.y].add(firstColumn, side.weight);
        }
    }

    Region m_region;
    SparseRows m_changes;
    std::vector<int> m_borderChanges;  ///< From each row to the next, by the sides that stay left of the region.
    int m_atBorder = 0;
};

}  // namespace lightbake::geometry
