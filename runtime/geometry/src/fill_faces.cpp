#include <array>
#include <cassert>

#include "outlines.hpp"
#include "scanline.hpp"

namespace lightbake::geometry {
namespace {

/// A convex shape, as an intersection of half-planes.
class ConvexShape {
public:
    ConvexShape(double top, double bottom) : m_top(top), m_bottom(bottom) {}

    /// Keeps what is clockwise of a line.
    void cut(Point anchor, Point direction) {
        assert(m_leftCount < std::ssize(m_lefts) && m_rightCount < std::ssize(m_rights));
        if (direction.y < 0) {
            m_lefts[m_leftCount++] = Slant::through(anchor, direction);
        } else if (direction.y > 0) {
            m_rights[m_rightCount++] = Slant::through(anchor, direction);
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
            for (int i = 0; i < m_leftCount; ++i) left = std::max(left, m_lefts[i].xAt(y));
            for (int i = 0; i < m_rightCount; ++i) right = std::min(right, m_rights[i].xAt(y));
            const int begin = scanner.columnFrom(left);
            const int end = scanner.columnFrom(right);
            if (begin < end) visit(row, begin, end);
        }
    }

private:
    double m_top;
    double m_bottom;
    std::array<Slant, 5> m_lefts;
    std::array<Slant, 5> m_rights;
    int m_leftCount = 0;
    int m_rightCount = 0;
};

/// How light fades along the rays from one point through one edge.
struct Fade {
    float normalX;  ///< Into the solid.
    float normalY;
    float distance;  ///< From the point to the edge's line.
    float perPixel;
    float step;
    float firstX;  ///< From the point to the centre of cell 0.
};

/// Written for auto-vectorisation: four cells at a time, adding 0 to those past the end.
void addFade(const Fade fade, int begin, int end, float y, float* sums) {
    for (; begin < end; begin += 4, sums += 4) {
#pragma GCC unroll 1
        for (int i = 0; i < 4; ++i) {
            const float x = static_cast<float>(begin + i) * fade.step + fade.firstX;
            const float beyond = x * fade.normalX + y * fade.normalY - fade.distance;
            const float inside = std::abs(beyond);
            const float share = 1 - std::sqrt(x * x + y * y) * inside / (inside + fade.distance) * fade.perPixel;
            sums[i] += (share + std::abs(share)) * (static_cast<float>(begin + i < end) * 0.5F);
        }
    }
}

void addFace(const Outlines& outlines, const Face& face, const Region region, SparseRows& ends, float* sums,
             std::size_t stride) {
    const Edge& entry = outlines.edges[face.entry];
    const Point along = entry.to - entry.from;
    const Point normal = Point{-along.y, along.x} * (1 / length(along));
    ConvexShape shape(face.bounds.top, face.bounds.bottom);
    shape.cut(face.origin, face.firstRay);
    shape.cut(face.origin, face.lastRay * -1);
    shape.cut(entry.from, along);
    shape.cut(entry.from + normal * outlines.faceDepth, along * -1);
    if (face.exit >= 0) {
        const Edge& exit = outlines.edges[face.exit];
        shape.cut(exit.from, exit.to - exit.from);
    }

    const int home = Region::at(face.origin, region.step).x;
    const Fade fade{static_cast<float>(normal.x),
                    static_cast<float>(normal.y),
                    static_cast<float>(std::max(1e-9, dot(normal, entry.from - face.origin))),
                    static_cast<float>(std::min(1e9, 1 / outlines.faceDepth)),
                    static_cast<float>(region.step),
                    static_cast<float>(region.centerOf(home) - face.origin.x)};
    shape.forEachSpan(region, [&](int row, int begin, int end) {
        const int line = row - region.y;
        addFade(fade, begin - home, end - home, static_cast<float>(region.centerOf(row) - face.origin.y),
                sums + line * stride + (begin - region.x));
        ends[line].add(begin - region.x, 1);
        ends[line].add(end - region.x, -1);
    });
}

}  // namespace

void fillFaces(const Outlines& outlines, const Region& region, Runs& runs) {
    if (outlines.faces.empty()) return;
    thread_local SparseRows ends;
    thread_local std::vector<float> sums;  // All 0 between calls.
    const std::size_t stride = region.width + 4;
    ends.reset(region.width, region.height);
    sums.resize(std::max(sums.size(), stride * region.height));

    const Box box = region.box();
    bool any = false;
    for (const Face& face : outlines.faces) {
        if (!face.bounds.touches(box)) continue;
        addFace(outlines, face, region, ends, sums.data(), stride);
        any = true;
    }
    if (!any) return;

    const float sharePerPoint = 1 / static_cast<float>(outlines.facePoints);
    for (int line = 0; line < region.height; ++line) {
        float* row = &sums[line * stride];
        int begin = 0;
        int open = 0;
        ends[line].drain([&](int column, int change) {
            if (open == 0) begin = column;
            open += change;
            if (open != 0) return;
            const std::size_t first = runs.shares.size();
            runs.runs.push_back({region.y + line, region.x + begin, region.x + column, static_cast<int>(first)});
            runs.shares.resize(first + (column - begin));
            std::transform(row + begin, row + column, &runs.shares[first],
                           [&](float sum) { return sum * sharePerPoint; });
            std::fill(row + begin, row + column, 0.F);
        });
    }
}

}  // namespace lightbake::geometry
