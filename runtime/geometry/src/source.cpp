#include "source.hpp"

#include <lightbake/geometry/lattice.hpp>
#include <numbers>

namespace lightbake::geometry {
namespace {

constexpr int maxPoints = 2048;

/// Vogel's spiral, which spreads any number of points evenly over a disc.
Point spiralPoint(int index, int count) {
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

/// Whether `screen` blocks every ray from the disc to `point`, and `point` is more than `margin` behind it.
bool hides(const Edge& screen, Point center, double radius, Point point, double margin) {
    const Point along = (screen.to - screen.from) * (1 / length(screen.to - screen.from));
    const double side = cross(along, point - screen.from) > 0 ? 1 : -1;
    if (side * cross(along, point - screen.from) <= margin || -side * cross(along, center - screen.from) <= radius) {
        return false;
    }
    const Point first = screen.from - point;
    const Point last = screen.to - point;
    return side * cross(first, center - point) > radius * length(first) &&
           side * cross(center - point, last) > radius * length(last);
}

}  // namespace

void spreadPoints(const Horizon& horizon, Point center, double radius, int wanted, std::vector<Point>& points) {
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

void keepEdgesInSight(const Horizon& horizon, std::span<const Edge> edges, Point center, double radius,
                      double faceDepth, std::vector<Edge>& kept) {
    constexpr double rounding = 0.1;
    kept.clear();
    for (const Edge& edge : edges) {
        const Edge& screen = edges[horizon.edgeTowards(edge.from - center)];
        if (!hides(screen, center, radius + rounding, edge.from, faceDepth + rounding) ||
            !hides(screen, center, radius + rounding, edge.to, faceDepth + rounding)) {
            kept.push_back(edge);
        }
    }
}

}  // namespace lightbake::geometry
