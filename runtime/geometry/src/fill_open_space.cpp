#include "outlines.hpp"
#include "scanline.hpp"

namespace lightbake::geometry {
namespace {

/// Scans one row from the left, counting the visible sample points of the source.
class RowWalk {
public:
    RowWalk(Runs& runs, int row, int left, int points)
        : m_runs(runs),
          m_row(row),
          m_left(left),
          m_points(points),
          m_sharePerPoint(1.000001F / static_cast<float>(points)) {}

    void cross(int column, int change) {
        if (column == m_column) {
            m_seen += change;
            return;
        }
        if (m_seen >= m_points) {
            m_runs.runs.push_back({m_row, m_left + m_column, m_left + column});
        } else if (m_seen > 0) {
            std::fill_n(appendShares(m_column, column), column - m_column, shareOf(m_seen));
        }
        m_column = column;
        m_seen += change;
    }

    /// A penumbra has a change in nearly every cell, so it is summed with no branches.
    void crossAll(int begin, int end, std::int16_t* changes) {
        cross(begin, 0);
        float* shares = appendShares(begin, end);
        int seen = m_seen;
        for (int column = begin; column < end; ++column) {
            seen += std::exchange(changes[column], 0);
            *shares++ = shareOf(seen);
        }
        m_seen = seen;
        m_column = end;
    }

private:
    [[nodiscard]] float shareOf(int seen) const {
        return std::min(1.F, static_cast<float>(std::max(seen, 0)) * m_sharePerPoint);
    }

    float* appendShares(int begin, int end) {
        const std::size_t first = m_runs.shares.size();
        Run* last = m_runs.runs.empty() ? nullptr : &m_runs.runs.back();
        if (last && last->row == m_row && last->end == m_left + begin && last->shares != Run::whole) {
            last->end = m_left + end;
        } else {
            m_runs.runs.push_back({m_row, m_left + begin, m_left + end, static_cast<int>(first)});
        }
        m_runs.shares.resize(first + (end - begin));
        return m_runs.shares.data() + first;
    }

    Runs& m_runs;
    int m_row;
    int m_left;
    int m_points;
    float m_sharePerPoint;  ///< Rounded up, so that all points make exactly 1.
    int m_column = 0;
    int m_seen = 0;
};

}  // namespace

void fillOpenSpace(const Outlines& outlines, const Region region, Runs& runs) {
    thread_local SparseRows scratch;
    SparseRows& changes = scratch;
    changes.reset(region.width, region.height);

    // Sides that stay to the left of the region change the count at its left border only.
    thread_local std::vector<int> borderScratch;
    borderScratch.assign(region.height + 1, 0);
    int* const borderChanges = borderScratch.data();

    const Scanner scanner(region);
    const Box box = region.box();
    const auto addSide = [&](const Side side) {
        const auto columnAt = [&](int row) {
            return scanner.columnFrom(side.slant.xAt(region.centerOf(row))) - region.x;
        };
        const int firstRow = scanner.rowFrom(side.top);
        const int endRow = scanner.rowFrom(side.bottom);
        if (firstRow >= endRow) return;
        const int firstColumn = columnAt(firstRow);
        const int lastColumn = columnAt(endRow - 1);
        if (firstColumn == 0 && lastColumn == 0) {
            borderChanges[firstRow - region.y] += side.weight;
            borderChanges[endRow - region.y] -= side.weight;
        } else if (firstColumn != lastColumn) {
            for (int row = firstRow; row < endRow; ++row) changes[row - region.y].add(columnAt(row), side.weight);
        } else if (firstColumn < region.width) {
            for (int row = firstRow; row < endRow; ++row) changes[row - region.y].add(firstColumn, side.weight);
        }
    };
    for (std::size_t first = 0; first < outlines.sides.size(); first += Outlines::bundleSize) {
        const Box& bundle = outlines.bundles[first / Outlines::bundleSize];
        if (bundle.bottom < box.top || bundle.top > box.bottom || bundle.left > box.right) continue;
        for (std::size_t i = first; i < std::min(first + Outlines::bundleSize, outlines.sides.size()); ++i) {
            if (outlines.sides[i].bottom >= box.top && outlines.sides[i].top <= box.bottom) addSide(outlines.sides[i]);
        }
    }

    int seenAtBorder = 0;
    for (int row = region.y; row < region.bottom(); ++row) {
        RowWalk walk(runs, row, region.x, outlines.points);
        walk.cross(0, seenAtBorder += borderChanges[row - region.y]);
        const SparseRow line = changes[row - region.y];
        line.sums[region.width] = 0;
        const auto cross = [&](int column, int change) { walk.cross(column, change); };
        if (outlines.points == 1) {
            line.drain(cross);
        } else {
            line.drain(cross, [&](int begin, int end, std::int16_t* sums) {
                walk.crossAll(begin, std::min(end, region.width), sums);
            });
        }
        walk.cross(region.width, 0);
    }
}

}  // namespace lightbake::geometry
