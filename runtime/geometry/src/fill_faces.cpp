#include "convex_shape.hpp"
#include "outlines.hpp"

namespace lightbake::geometry {
namespace {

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

    for (int line = 0; line < region.height; ++line) {
        float* row = &sums[line * stride];
        int begin = 0;
        int open = 0;
        ends[line].drain([&](int column, int change) {
            if (open == 0) begin = column;
            open += change;
            if (open != 0) return;
            runs.runs.push_back({region.y + line, region.x + begin, region.x + column, runs.used});
            std::copy(row + begin, row + column, runs.takeShares(column - begin));
            std::fill(row + begin, row + column, 0.F);
        });
    }
}

}  // namespace lightbake::geometry
