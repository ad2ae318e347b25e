#include "source.hpp"

#include <cassert>
#include <lightbake/geometry/lattice.hpp>
#include <numbers>

namespace lightbake::geometry {
namespace {

constexpr int maxPoints = 2048;

/// Vogel's spiral, which spreads any number of points evenly over a disc.
Point spiralPoint(int index, int count) {
    assert(index < count && count <= maxPoints);
    static const std::vector<Point> directions = [] {
        std::vector<Point> made;
        for (int i = 0; i < maxPoints; ++i) {
            const double angle = i * std::numbers::pi * (3 - std::sqrt(5.0));
            made.push_back({std::cos(angle), std::sin(angle)});
        }
        return made;
    }();
    return directions[index] * std::sqrt((index + 0.5) / count);
}

/// Whether `occluder` blocks every ray from the disc to `point`, and `point` is more than `margin` behind it.
bool hides(const Edge& occluder, Point center, double radius, Point point, double margin) {
    const Point along = (occluder.to - occluder.from) * (1 / length(occluder.to - occluder.from));
    const double side = cross(along, point - occluder.from) > 0 ? 1 : -1;
    if (side * cross(along, point - occluder.from) <= margin ||
        -side * cross(along, center - occluder.from) <= radius) {
        return false;
    }
    const Point first = occluder.from - point;
    const Point last = occluder.to - point;
    return side * cross(first, center - point) > radius * length(first) &&
           side * cross(center - point, last) > radius * length(last);
}

}  // namespace

void sampleDisc(const Horizon& horizon, Point center, double radius, int wanted, std::vector<Point>& points) {
    const auto spread = [&](int count) {
        points.clear();
        for (int i = 0; i < count; ++i) {
            const Point offset = snapped(spiralPoint(i, count) * radius);
            if (horizon.sees(offset)) points.push_back(center + offset);
        }
        return static_cast<int>(points.size());
    };
    int seen = radius * latticePerPixel >= 1 ? spread(wanted) : 0;
    if (seen > 0 && seen < wanted * 7 / 8) seen = spread(std::min(maxPoints, wanted * wanted / seen));
    if (seen <= 1) points.assign(1, center);
}

void cullHiddenEdges(const Horizon& horizon, std::span<const Edge> edges, Point center, double radius, double faceDepth,
                     std::vector<Edge>& kept) {
    constexpr double rounding = 0.1;
    kept.clear();
    for (const Edge& edge : edges) {
        const Edge& occluder = edges[horizon.edgeTowards(edge.from - center)];
        if (!hides(occluder, center, radius + rounding, edge.from, faceDepth + rounding) ||
            !hides(occluder, center, radius + rounding, edge.to, faceDepth + rounding)) {
            kept.push_back(edge);
        }
    }
}

}  // namespace lightbake::geometry
