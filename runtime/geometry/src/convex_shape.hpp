#pragma once

#include <array>
#include <cassert>

#include "scanline.hpp"

namespace lightbake::geometry {

/// A convex shape, as an intersection of half-planes.
class ConvexShape {
public:
    ConvexShape(double top, double bottom) : m_top(top), m_bottom(bottom) {}

    /// Keeps what is clockwise of a line.
    void cut(Point anchor, Point direction) {
        assert(m_leftCount < m_firstRight);
        if (direction.y < 0) {
            m_slants[m_leftCount++] = Slant::through(anchor, direction);
        } else if (direction.y > 0) {
            m_slants[--m_firstRight] = Slant::through(anchor, direction);
        } else if (direction.x > 0) {
            m_top = std::max(m_top, anchor.y);
        } else {
            m_bottom = std::min(m_bottom, anchor.y);
        }
    }

    template <typename Visit>
    void forEachSpan(const Region region, const Visit& visit) const {
        const Scanner scanner(region);
        const int lastRow = scanner.rowFrom(m_bottom);
        for (int row = scanner.rowFrom(m_top); row < lastRow; ++row) {
            const double y = region.centerOf(row);
            double left = -std::numeric_limits<double>::infinity();
            double right = std::numeric_limits<double>::infinity();
            for (int i = 0; i < m_leftCount; ++i) left = std::max(left, m_slants[i].xAt(y));
            for (int i = m_firstRight; i < maxCuts; ++i) right = std::min(right, m_slants[i].xAt(y));
            const int begin = scanner.columnFrom(left);
            const int end = scanner.columnFrom(right);
            if (begin < end) visit(row, begin, end);
        }
    }

private:
    static constexpr int maxCuts = 5;

    double m_top;
    double m_bottom;
    std::array<Slant, maxCuts> m_slants;  ///< Its left sides from the front, and its right sides from the back.
    int m_leftCount = 0;
    int m_firstRight = maxCuts;
};

}  // namespace lightbake::geometry
