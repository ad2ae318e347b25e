#include "crossings.hpp"

#include "culling.hpp"
#include "line_key.hpp"

namespace lightbake::geometry {
namespace {

/// Bisects the plane until few enough edges are left to test every pair.
class CrossingCounter {
public:
    explicit CrossingCounter(double limit) : m_crossingsLeft(limit), m_workLeft(limit * 256) {}

    [[nodiscard]] bool exceeded() const { return m_crossingsLeft < 0 || m_workLeft < 0; }

    /// A part whose upper bound is at most `allowance` crossings per edge is charged that bound, without recursing.
    void count(const std::vector<Edge>& edges, const Box& box, double allowance) {
        if (exceeded()) return;
        const auto size = static_cast<double>(edges.size());
        m_workLeft -= 4 * size;
        if (const double bound = maxCrossingsOf(edges); bound <= allowance * size) {
            m_crossingsLeft -= bound;
            return;
        }
        if (edges.size() <= 48 || std::max(box.width(), box.height()) < 1) return countPairs(edges, box);
        const bool wide = box.width() > box.height();
        const Point middle = box.middle();
        for (const Box& half : {Box{box.left, box.top, wide ? middle.x : box.right, wide ? box.bottom : middle.y},
                                Box{wide ? middle.x : box.left, wide ? box.top : middle.y, box.right, box.bottom}}) {
            std::vector<Edge> inside;
            for (const Edge& edge : edges) {
                if (passesThrough(edge, half)) inside.push_back(edge);
            }
            count(inside, half, allowance);
        }
    }

private:
    static double maxCrossingsOf(const std::vector<Edge>& edges) {
        double horizontal = 0;
        double vertical = 0;
        for (const Edge& edge : edges) {
            horizontal += edge.from.y == edge.to.y;
            vertical += edge.from.x == edge.to.x;
        }
        const double slanted = static_cast<double>(edges.size()) - horizontal - vertical;
        return horizontal * vertical + slanted * (horizontal + vertical + (slanted - 1) / 2);
    }

    void countPairs(const std::vector<Edge>& edges, const Box& box) {
        for (std::size_t i = 0; i < edges.size() && !exceeded(); ++i) {
            m_workLeft -= static_cast<double>(i);
            const Edge& one = edges[i];
            const Point along = one.to - one.from;
            for (const Edge& other : std::span(edges).first(i)) {
                const Point across = other.to - other.from;
                if (cross(along, other.from - one.from) * cross(along, other.to - one.from) >= 0) continue;
                const double before = cross(across, one.from - other.from);
                const double after = cross(across, one.to - other.from);
                if (before * after >= 0) continue;
                const Point at = one.from + along * (before / (before - after));
                m_crossingsLeft -= box.left <= at.x && at.x < box.right && box.top <= at.y && at.y < box.bottom;
            }
        }
    }

    double m_crossingsLeft;
    double m_workLeft;
};

/// An upper bound from bounding boxes. A line crosses a convex ring at most twice, so rectangles and circles pass.
bool upperBoundFits(std::span<const Obstacle> obstacles, const BoxIndex& index, double limit) {
    std::vector<bool> convex(obstacles.size());
    std::vector<std::uint32_t> near;
    for (std::uint32_t id = 0; id < obstacles.size() && limit >= 0; ++id) {
        convex[id] = obstacles[id].solid && isConvex(obstacles[id].points);
        index.find(Box::holding(obstacles[id].points), near);
        const auto edges = static_cast<double>(obstacles[id].points.size());
        if (!convex[id]) limit -= edges * edges / 2;
        for (const std::uint32_t other : near) {
            const auto others = static_cast<double>(obstacles[other].points.size());
            // Each pair is counted at its higher id. Charging 1 at the lower id bounds this loop.
            if (other != id)
                limit -=
                    other > id ? 1 : std::min(edges * (convex[other] ? 2 : others), others * (convex[id] ? 2 : edges));
        }
    }
    return limit >= 0;
}

}  // namespace

bool crossMoreThan(std::span<const Obstacle> obstacles, const BoxIndex& index, std::uint64_t limit) {
    if (upperBoundFits(obstacles, index, static_cast<double>(limit))) return false;
    std::vector<const Obstacle*> distinct;
    distinct.reserve(obstacles.size());
    for (const Obstacle& obstacle : obstacles) distinct.push_back(&obstacle);
    sortAndDropCopies(distinct);
    std::vector<Edge> edges;
    Box bounds;
    for (const Obstacle* obstacle : distinct) {
        obstacle->forEachEdge([&](const Edge& edge) { edges.push_back(edge); });
        bounds = bounds.joined(Box::holding(obstacle->points));
    }
    if (edges.empty()) return false;
    mergeCollinearLines(edges);
    // Nearly every level passes on an upper bound, which takes only a few halvings.
    for (const double allowance : {static_cast<double>(limit) / static_cast<double>(2 * edges.size()), 0.0}) {
        CrossingCounter counter(static_cast<double>(limit));
        counter.count(edges, {bounds.left - 0.377, bounds.top - 0.377, bounds.right + 1, bounds.bottom + 1}, allowance);
        if (!counter.exceeded()) return false;
    }
    return true;
}

}  // namespace lightbake::geometry
