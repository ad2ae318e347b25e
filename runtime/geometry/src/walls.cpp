#include <atomic>
#include <cassert>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/geometry/lattice.hpp>
#include <lightbake/geometry/walls.hpp>
#include <list>
#include <mutex>
#include <unordered_map>

#include "cell_key.hpp"
#include "crossings.hpp"
#include "culling.hpp"
#include "edge_tree.hpp"
#include "line_key.hpp"
#include "solid_union.hpp"

namespace lightbake::geometry {
namespace {

constexpr double squareSide = 512;

// Squares overlap, so rounding at a cut opens no crack. The odd width keeps cuts off round coordinates.
constexpr double squareOverlap = 95 / latticePerPixel;

// A line that should end on a slanted wall may miss it through rounding, so its ends are extended slightly.
constexpr double lineOvershoot = 3 / latticePerPixel;

struct Square {
    std::atomic<bool> isTaken = false;  ///< A thread has started to build it.
    std::atomic<bool> isBuilt = false;
    std::once_flag once;
    EdgeTree edges;
};

/// Extends the line: moves the last point if that stays collinear on the lattice, and else adds one.
void extendEnd(std::vector<Point>& points) {
    const Point along = points.back() - points[points.size() - 2];
    const Point end = snapped(points.back() + along * (lineOvershoot / length(along)));
    if (cross(along, end - points.back()) == 0) points.pop_back();
    points.push_back(end);
}

Obstacle onLattice(const Obstacle& obstacle) {
    Obstacle made{{}, obstacle.solid};
    std::vector<Point>& points = made.points;
    points.reserve(obstacle.points.size());
    for (const Point point : obstacle.points) {
        // Clipper's arithmetic is exact to here, which is past any coordinate that a level may hold.
        constexpr double maxCoordinate = 4e6;
        if (!(std::abs(point.x) <= maxCoordinate && std::abs(point.y) <= maxCoordinate)) return {};
        if (points.empty() || points.back() != snapped(point)) points.push_back(snapped(point));
    }
    if (made.solid && points.size() > 1 && points.front() == points.back()) points.pop_back();
    if (points.size() < (made.solid ? 3U : 2U)) return {};
    if (!made.solid && points.front() != points.back()) {
        extendEnd(points);
        std::reverse(points.begin(), points.end());
        extendEnd(points);
    }
    return made;
}

}  // namespace

struct Walls::Impl {
    std::vector<Obstacle> obstacles;
    std::unordered_map<Id, ChunkBounds> chunkBounds;  ///< Of the long obstacles.
    std::vector<Id> freeIds;
    BoxIndex index;
    Box extent;  ///< Encloses every obstacle ever added.
    std::size_t points = 0;
    std::mutex mutex;
    std::unordered_map<std::uint64_t, Square> squares;

    [[nodiscard]] std::vector<Edge> build(const Box& box) const {
        std::vector<Id> ids;
        index.find(box, ids);
        std::list<Obstacle> shortened;
        std::vector<const Obstacle*> found;
        found.reserve(ids.size());
        for (const Id id : ids) {
            const auto known = chunkBounds.find(id);
            if (known != chunkBounds.end()) shortened.push_back(known->second.within(obstacles[id], box));
            found.push_back(known != chunkBounds.end() ? &shortened.back() : &obstacles[id]);
        }
        sortAndDropCopies(found);
        std::vector<const std::vector<Point>*> rings;
        for (const Obstacle* obstacle : found) {
            if (obstacle->solid) rings.push_back(&obstacle->points);
        }
        std::vector<Edge> edges = outlineOfUnion(rings, box);
        for (const Obstacle* obstacle : found) {
            if (obstacle->solid) continue;
            obstacle->forEachEdge([&](const Edge& edge) {
                if (passesThrough(edge, box)) edges.push_back(edge);
            });
        }
        mergeCollinearLines(edges);
        return edges;
    }

    Square& squareAt(int x, int y) {
        const std::scoped_lock lock(mutex);
        return squares[cellKey(x, y)];
    }

    const EdgeTree& edgesOf(Square& square, int x, int y) const {
        if (square.isBuilt) return square.edges;
        square.isTaken = true;
        std::call_once(square.once, [&] {
            const Box box{x * squareSide, y * squareSide, (x + 1) * squareSide, (y + 1) * squareSide};
            square.edges = EdgeTree(build(box.grown(squareOverlap)));
            square.isBuilt = true;
        });
        return square.edges;
    }

    /// Threads on neighbouring bands want the same squares. Rather than wait for one, a thread builds its neighbours.
    const EdgeTree& edgesOfSquare(int x, int y) {
        Square& square = squareAt(x, y);
        for (int ahead = x + 1;
             !square.isBuilt && square.isTaken && ahead <= std::min(x + 8, cellOf(extent.right, squareSide)); ++ahead) {
            if (Square& next = squareAt(ahead, y); !next.isTaken.exchange(true)) edgesOf(next, ahead, y);
        }
        return edgesOf(square, x, y);
    }

    /// Appends what `EdgeTree::find` gives for `shape` in each square under `area`.
    template <typename Shape>
    void find(const Shape& shape, const Box& area, std::vector<Edge>& edges) {
        const Box searched = area.clipped(extent);
        if (searched.empty()) return;
        CellRange(searched, squareSide).forEach([&](int x, int y) { edgesOfSquare(x, y).find(shape, edges); });
    }

    void forget(const Box& area) {
        if (squares.empty() || area.empty()) return;
        const CellRange range(area.grown(squareOverlap), squareSide);
        if (range.count() > 1e4) return squares.clear();
        range.forEach([&](int x, int y) { squares.erase(cellKey(x, y)); });
    }
};

Walls::Walls() : m_impl(std::make_unique<Impl>()) {}
Walls::Walls(Walls&&) noexcept = default;
Walls& Walls::operator=(Walls&&) noexcept = default;
Walls::~Walls() = default;

Walls::Id Walls::add(const Obstacle& obstacle) {
    auto id = static_cast<Id>(m_impl->obstacles.size());
    if (m_impl->freeIds.empty()) {
        m_impl->obstacles.emplace_back();
    } else {
        id = m_impl->freeIds.back();
        m_impl->freeIds.pop_back();
    }
    m_impl->obstacles[id] = onLattice(obstacle);
    const std::vector<Point>& points = m_impl->obstacles[id].points;
    m_impl->points += points.size();
    if (points.size() > 4 * ChunkBounds::edgesPerChunk) m_impl->chunkBounds.emplace(id, points);
    const Box bounds = boundsOf(id);
    m_impl->index.set(id, bounds);
    m_impl->extent = m_impl->extent.joined(bounds);
    m_impl->forget(bounds);
    return id;
}

void Walls::remove(Id id) {
    assert(id < m_impl->obstacles.size());
    m_impl->forget(boundsOf(id));
    m_impl->index.remove(id);
    m_impl->points -= m_impl->obstacles[id].points.size();
    m_impl->obstacles[id] = {};
    m_impl->chunkBounds.erase(id);
    m_impl->freeIds.push_back(id);
}

Box Walls::boundsOf(Id id) const {
    return Box::holding(m_impl->obstacles[id].points);
}

bool Walls::empty() const {
    return m_impl->points == 0;
}

std::size_t Walls::pointCount() const {
    return m_impl->points;
}

bool Walls::crossMoreThan(std::uint64_t limit) const {
    return m_impl->points * m_impl->points / 2 > limit &&
           geometry::crossMoreThan(m_impl->obstacles, m_impl->index, limit);
}

void Walls::edgesIn(const Box& area, std::vector<Edge>& edges) const {
    const auto first = static_cast<std::ptrdiff_t>(edges.size());
    m_impl->find(area, area, edges);

    // Every square that a thin edge crosses holds all of it, so remove the duplicates.
    const auto thin = std::partition(edges.begin() + first, edges.end(),
                                     [](const Edge& edge) { return edge.kind != Edge::Kind::Thin; });
    std::ranges::sort(thin, edges.end(), {},
                      [](const Edge& edge) { return std::pair(sortKeyOf(edge.from), sortKeyOf(edge.to)); });
    edges.erase(std::unique(thin, edges.end()), edges.end());
}

bool Walls::isSolid(Point point) const {
    return m_impl->extent.touches(Box::around(point, 0)) &&
           m_impl->edgesOfSquare(cellOf(point.x, squareSide), cellOf(point.y, squareSide)).windingAt(point) != 0;
}

bool Walls::isClear(const Box& area) const {
    thread_local std::vector<Edge> edges;
    edges.clear();
    m_impl->find(area, area, edges);
    return edges.empty() && !isSolid(area.middle());
}

double Walls::rayLength(Point from, Point direction, double maxLength) const {
    thread_local std::vector<Edge> edges;
    // A short ray first, since a long one may pass very many edges after the one that stops it.
    for (double reach = std::min(maxLength, 8.0);; reach = std::min(maxLength, 8 * reach)) {
        const Edge ray{from, from + direction * reach};
        edges.clear();
        m_impl->find(ray, ray.box(), edges);
        double nearest = maxLength;
        for (const Edge& edge : edges) {
            if (edge.kind == Edge::Kind::Buried) continue;
            const Point along = edge.to - edge.from;
            nearest = std::min(nearest, std::abs(cross(edge.from - from, along) / cross(direction, along)));
        }
        if (nearest < maxLength || reach == maxLength) return nearest;
    }
}

}  // namespace lightbake::geometry
