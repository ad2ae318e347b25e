// Cheap culling, to run before work that is superlinear.
#pragma once

#include <array>
#include <lightbake/geometry/walls.hpp>
#include <span>
#include <utility>
#include <vector>

namespace lightbake::geometry {

/// A lexicographic sort key, which orders collinear points along their line.
inline std::pair<double, double> sortKeyOf(Point point) {
    return {point.x, point.y};
}

inline bool passesThrough(const Edge& edge, const Box& box) {
    const Point along = edge.to - edge.from;
    return edge.box().touches(box) && 2 * std::abs(cross(along, box.middle() - edge.from)) <=
                                          std::abs(along.x) * box.height() + std::abs(along.y) * box.width();
}

/// It turns one way only, and goes round once.
inline bool isConvex(std::span<const Point> ring) {
    if (ring.size() < 3) return false;
    std::array<bool, 2> turns{};
    int rounds = 0;
    Point last = ring.front() - ring.back();
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point along = ring[i + 1 < ring.size() ? i + 1 : 0] - ring[i];
        const double turn = cross(last, along);
        if (turn != 0) turns[turn > 0] = true;
        if (turn == 0 && dot(last, along) <= 0) return false;
        rounds += last.y <= 0 && along.y > 0;
        last = along;
    }
    return rounds == 1 && turns[0] != turns[1];
}

/// Sorts and deduplicates, so that results depend on neither duplicates nor insertion order.
inline void sortAndDropCopies(std::vector<const Obstacle*>& obstacles) {
    const auto before = [](const Obstacle* one, const Obstacle* other) {
        if (one->solid != other->solid) return one->solid;
        return std::ranges::lexicographical_compare(one->points, other->points, {}, sortKeyOf, sortKeyOf);
    };
    std::sort(obstacles.begin(), obstacles.end(), before);
    const auto same = [&](const Obstacle* earlier, const Obstacle* later) { return !before(earlier, later); };
    obstacles.erase(std::unique(obstacles.begin(), obstacles.end(), same), obstacles.end());
}

/// The bounds of each chunk of a long obstacle, so that a square of the world need not visit all of its points.
class ChunkBounds {
public:
    static constexpr std::size_t edgesPerChunk = 256;

    explicit ChunkBounds(const std::vector<Point>& points)
        : m_bounds((points.size() + edgesPerChunk - 2) / edgesPerChunk) {
        for (std::size_t i = 1; i < points.size(); ++i) {
            Box& bounds = m_bounds[(i - 1) / edgesPerChunk];
            bounds = bounds.joined(Box::between(points[i - 1], points[i]));
        }
    }

    /// An obstacle that is identical within `area`: each chunk outside it collapses to one edge, also outside it.
    [[nodiscard]] Obstacle within(const Obstacle& obstacle, const Box& area) const {
        const std::vector<Point>& points = obstacle.points;
        Obstacle made{{points.front()}, obstacle.solid, obstacle.extrusion};
        for (std::size_t chunk = 0; chunk < m_bounds.size(); ++chunk) {
            const std::size_t last = std::min((chunk + 1) * edgesPerChunk, points.size() - 1);
            const std::size_t first = m_bounds[chunk].touches(area) ? chunk * edgesPerChunk + 1 : last;
            made.points.insert(made.points.end(), &points[first], &points[last] + 1);
        }
        return made;
    }

private:
    std::vector<Box> m_bounds;
};

}  // namespace lightbake::geometry
