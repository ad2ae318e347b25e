#include <atomic>
#include <cassert>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/geometry/lattice.hpp>
#include <lightbake/geometry/walls.hpp>
#include <lightbake/hash.hpp>
#include <list>
#include <map>
#include <mutex>
#include <unordered_map>

#include "cell_key.hpp"
#include "crossings.hpp"
#include "culling.hpp"
#include "edge_tree.hpp"
#include "glass_groups.hpp"
#include "line_key.hpp"
#include "prism.hpp"
#include "solid_union.hpp"

namespace lightbake::geometry {
namespace {

constexpr double squareSide = 512;

// Squares overlap, so rounding at a cut opens no crack. The odd width keeps cuts off round coordinates.
constexpr double squareOverlap = 95 / latticePerPixel;

// A line that should end on a slanted wall may miss it through rounding, so its ends are extended slightly.
constexpr double lineOvershoot = 3 / latticePerPixel;

/// The union for one height of lamp.
struct Variant {
    std::once_flag once;
    EdgeTree edges;
};

std::uint64_t newRevision() {
    static std::atomic<std::uint64_t> last = 0;
    return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

Box boxOfSquare(int x, int y) {
    return Box{x * squareSide, y * squareSide, (x + 1) * squareSide, (y + 1) * squareSide}.grown(squareOverlap);
}

/// The outline of the obstacles' union, in the box.
std::vector<Edge> outlineOf(std::vector<const Obstacle*> obstacles, const Box& box) {
    sortAndDropCopies(obstacles);
    std::vector<const std::vector<Point>*> rings;
    for (const Obstacle* obstacle : obstacles) {
        if (obstacle->solid) rings.push_back(&obstacle->points);
    }
    std::vector<Edge> edges = outlineOfUnion(rings, box);
    for (const Obstacle* obstacle : obstacles) {
        if (obstacle->solid) continue;
        obstacle->forEachEdge([&](const Edge& edge) {
            if (passesThrough(edge, box)) edges.push_back(edge);
        });
    }
    mergeCollinearLines(edges);
    return edges;
}

struct Square {
    const std::uint64_t revision = newRevision();
    std::atomic<bool> isTaken = false;  ///< A thread has started to build it.
    std::atomic<bool> isBuilt = false;
    std::once_flag once;
    EdgeTree edges;

    std::once_flag prismsOnce;
    std::vector<Prism> prisms;

    /// Lamps whose heights lie between the same two obstacles' share a variant.
    std::once_flag heightsOnce;
    std::vector<float> solidHeights;  ///< Sorted and distinct, as `shutHeights` are.
    std::vector<float> shutHeights;   ///< Only of obstacles with a window.
    std::map<std::pair<std::ptrdiff_t, std::ptrdiff_t>, Variant> variants;
};

/// Extends the line: moves the last point if that stays collinear on the lattice, and else adds one.
void extendEnd(std::vector<Point>& points) {
    const Point along = points.back() - points[points.size() - 2];
    const Point end = snapped(points.back() + along * (lineOvershoot / length(along)));
    if (cross(along, end - points.back()) == 0) points.pop_back();
    points.push_back(end);
}

Obstacle onLattice(const Obstacle& obstacle) {
    Obstacle made{{}, obstacle.solid, obstacle.extrusion};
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
    Box glassExtent;
    Box floor;
    std::size_t points = 0;
    std::size_t shapedCount = 0;  ///< Of the obstacles whose extrusion is not the default.
    std::size_t glassCount = 0;
    float tallestFinite = 0;  ///< Of every obstacle ever added.
    float defaultHeight = 64;
    float defaultFront = 0;
    std::uint64_t revision = newRevision();
    std::mutex glassMutex;
    std::vector<std::uint32_t> glassGroups;  ///< Empty until they are needed.
    std::mutex mutex;
    std::unordered_map<std::uint64_t, Square> squares;

    [[nodiscard]] std::vector<Id> idsIn(const Box& box) const {
        std::vector<Id> ids;
        index.find(box, ids);
        return ids;
    }

    [[nodiscard]] std::vector<Edge> unite(std::span<const Id> ids, const Box& box) const {
        std::list<Obstacle> shortened;
        std::vector<const Obstacle*> found;
        found.reserve(ids.size());
        for (const Id id : ids) {
            const auto known = chunkBounds.find(id);
            if (known != chunkBounds.end()) shortened.push_back(known->second.within(obstacles[id], box));
            found.push_back(known != chunkBounds.end() ? &shortened.back() : &obstacles[id]);
        }
        return outlineOf(std::move(found), box);
    }

    [[nodiscard]] EdgeTree unionIn(const Box& box, float height, Windows windows) const {
        std::vector<Id> ids = idsIn(box);
        std::erase_if(ids, [&](Id id) { return !blocks(obstacles[id].extrusion, height, windows); });
        return EdgeTree(unite(ids, box));
    }

    static bool blocks(const Extrusion& extrusion, float height, Windows windows) {
        const float top = windows == Windows::Shut ? extrusion.shutHeight() : extrusion.solidHeight();
        return top > 0 && top >= height;
    }

    std::uint32_t glassOf(Id id) {
        if (!obstacles[id].extrusion.tint) return 0;
        const std::scoped_lock lock(glassMutex);
        if (glassGroups.empty()) glassGroups = groupGlass(obstacles, index);
        return glassGroups[id];
    }

    [[nodiscard]] std::vector<Prism> prismsIn(const Box& box) {
        std::vector<std::pair<std::uint32_t, Id>> members;
        for (const Id id : idsIn(box)) members.emplace_back(glassOf(id), id);
        const auto keyOf = [this](const auto& member) {
            return std::pair(obstacles[member.second].extrusion.sortKey(), member.first);
        };
        std::ranges::stable_sort(members, {}, keyOf);
        std::vector<Prism> prisms;
        std::vector<Id> ids;
        for (auto first = members.begin(), last = first; first != members.end(); first = last) {
            for (ids.clear(); last != members.end() && keyOf(*last) == keyOf(*first); ++last)
                ids.push_back(last->second);
            prisms.emplace_back(obstacles[first->second].extrusion, first->first, unite(ids, box));
        }
        return prisms;
    }

    Square& squareAt(int x, int y) {
        const std::scoped_lock lock(mutex);
        return squares[cellKey(x, y)];
    }

    const EdgeTree& edgesOf(Square& square, int x, int y) const {
        if (square.isBuilt) return square.edges;
        square.isTaken = true;
        std::call_once(square.once, [&] {
            square.edges = unionIn(boxOfSquare(x, y), 0, Windows::Open);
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

    void listHeights(Square& square, const Box& box) const {
        for (const Id id : idsIn(box)) {
            const Extrusion& extrusion = obstacles[id].extrusion;
            if (extrusion.solidHeight() > 0) square.solidHeights.push_back(extrusion.solidHeight());
            if (extrusion.shutHeight() > extrusion.solidHeight()) square.shutHeights.push_back(extrusion.shutHeight());
        }
        for (std::vector<float>* heights : {&square.solidHeights, &square.shutHeights}) {
            std::ranges::sort(*heights);
            heights->erase(std::unique(heights->begin(), heights->end()), heights->end());
        }
    }

    const EdgeTree& edgesOfSquare(int x, int y, const Walls& view) {
        if (view.m_height == 0 || shapedCount == 0) return edgesOfSquare(x, y);
        Square& square = squareAt(x, y);
        std::call_once(square.heightsOnce, [&] { listHeights(square, boxOfSquare(x, y)); });
        const auto rankIn = [&](const std::vector<float>& heights) {
            return std::ranges::lower_bound(heights, view.m_height) - heights.begin();
        };
        const std::pair key(rankIn(square.solidHeights), view.m_windows == Windows::Shut
                                                             ? rankIn(square.shutHeights)
                                                             : std::ssize(square.shutHeights));
        if (key.first == 0) return edgesOf(square, x, y);
        std::unique_lock lock(mutex);
        Variant& variant = square.variants[key];
        lock.unlock();
        std::call_once(variant.once,
                       [&] { variant.edges = unionIn(boxOfSquare(x, y), view.m_height, view.m_windows); });
        return variant.edges;
    }

    template <typename Visit>
    void forEachSquareUnder(const Box& area, const Visit& visit) const {
        if (const Box searched = area.clipped(extent); !searched.empty())
            CellRange(searched, squareSide).forEach(visit);
    }

    /// Appends what `EdgeTree::find` gives for `shape` in each square under `area`.
    template <typename Shape>
    void find(const Walls& view, const Shape& shape, const Box& area, std::vector<Edge>& edges) {
        forEachSquareUnder(area, [&](int x, int y) { edgesOfSquare(x, y, view).find(shape, edges); });
    }

    /// `change` is 1 for an obstacle that has come, and -1 for one that is about to go.
    void noteChange(const Obstacle& obstacle, int change, const Box& influence) {
        points += static_cast<std::size_t>(change) * obstacle.points.size();
        if (obstacle.extrusion != Extrusion()) shapedCount += static_cast<std::size_t>(change);
        if (obstacle.extrusion.tint) {
            glassCount += static_cast<std::size_t>(change);
            glassGroups.clear();
        }
        revision = newRevision();
        forget(influence);
    }

    void forget(const Box& area) {
        if (squares.empty() || area.empty()) return;
        const CellRange range(area.grown(squareOverlap), squareSide);
        if (range.count() > 1e4) return squares.clear();
        range.forEach([&](int x, int y) { squares.erase(cellKey(x, y)); });
    }
};

Walls::Walls() : m_impl(std::make_shared<Impl>()) {}
Walls::Walls(std::shared_ptr<Impl> impl, float height, Windows windows)
    : m_impl(std::move(impl)), m_height(height), m_windows(windows) {}
Walls::Walls(Walls&&) noexcept = default;
Walls& Walls::operator=(Walls&&) noexcept = default;
Walls::~Walls() = default;

Walls Walls::seenFrom(float height, Windows windows) const {
    return {m_impl, height, windows};
}

bool Walls::unites(const Extrusion& extrusion) const {
    return Impl::blocks(extrusion, m_height, m_windows);
}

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
    if (points.size() > 4 * ChunkBounds::edgesPerChunk) m_impl->chunkBounds.emplace(id, points);
    const Box bounds = boundsOf(id);
    m_impl->index.set(id, bounds);
    m_impl->extent = m_impl->extent.joined(bounds);
    if (obstacle.extrusion.tint) m_impl->glassExtent = m_impl->glassExtent.joined(bounds);
    if (obstacle.extrusion.top != endless)
        m_impl->tallestFinite = std::max(m_impl->tallestFinite, obstacle.extrusion.top);
    m_impl->noteChange(m_impl->obstacles[id], 1, m_impl->squares.empty() ? Box() : influenceOf(id));
    return id;
}

void Walls::remove(Id id) {
    assert(id < m_impl->obstacles.size());
    m_impl->noteChange(m_impl->obstacles[id], -1, influenceOf(id));
    m_impl->index.remove(id);
    m_impl->obstacles[id] = {};
    m_impl->chunkBounds.erase(id);
    m_impl->freeIds.push_back(id);
}

Box Walls::boundsOf(Id id) const {
    return Box::holding(m_impl->obstacles[id].points);
}

Box Walls::influenceOf(Id id) const {
    const Box bounds = boundsOf(id);
    const Extrusion& extrusion = m_impl->obstacles[id].extrusion;
    const auto isAlike = [&](Id other) { return other != id && m_impl->obstacles[other].extrusion == extrusion; };
    const bool joinsGlass =
        extrusion.tint && !bounds.empty() && std::ranges::any_of(m_impl->idsIn(bounds.grown(glassContact)), isAlike);
    return joinsGlass ? m_impl->glassExtent : bounds;
}

const Box& Walls::extent() const {
    return m_impl->extent;
}

void Walls::setFloor(const Box& floor) {
    if (std::exchange(m_impl->floor, floor) != floor) m_impl->revision = newRevision();
}

const Box& Walls::floor() const {
    return m_impl->floor;
}

void Walls::setDefaults(float height, float front) {
    if (height != m_impl->defaultHeight || front != m_impl->defaultFront) m_impl->revision = newRevision();
    m_impl->defaultHeight = height;
    m_impl->defaultFront = front;
}

float Walls::defaultHeight() const {
    return m_impl->defaultHeight;
}

float Walls::frontOf(const Extrusion& extrusion) const {
    return extrusion.front.value_or(m_impl->defaultFront);
}

bool Walls::isFlat() const {
    return m_impl->shapedCount == 0 && m_impl->defaultFront == 0;
}

bool Walls::hasGlass() const {
    return m_impl->glassCount > 0;
}

float Walls::tallest() const {
    return std::max(m_impl->tallestFinite, m_impl->defaultHeight);
}

std::uint64_t Walls::revision() const {
    return m_impl->revision;
}

std::uint64_t Walls::revisionIn(const Box& area) const {
    constexpr double maxSquares = 64;
    if (const Box searched = area.clipped(extent());
        !searched.empty() && CellRange(searched, squareSide).count() > maxSquares)
        return revision();
    Hash hash;
    m_impl->forEachSquareUnder(area, [&](int x, int y) { hash.add(m_impl->squareAt(x, y).revision); });
    return hash.value();
}

void Walls::findPrisms(const Box& area, std::vector<const Prism*>& prisms) const {
    m_impl->forEachSquareUnder(area, [&](int x, int y) {
        Square& square = m_impl->squareAt(x, y);
        std::call_once(square.prismsOnce, [&] { square.prisms = m_impl->prismsIn(boxOfSquare(x, y)); });
        for (const Prism& prism : square.prisms) {
            if (prism.bounds.touches(area)) prisms.push_back(&prism);
        }
    });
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
    m_impl->find(*this, area, area, edges);

    // Every square that a thin edge crosses holds all of it, so remove the duplicates.
    const auto thin = std::partition(edges.begin() + first, edges.end(),
                                     [](const Edge& edge) { return edge.kind != Edge::Kind::Thin; });
    std::ranges::sort(thin, edges.end(), {},
                      [](const Edge& edge) { return std::pair(sortKeyOf(edge.from), sortKeyOf(edge.to)); });
    edges.erase(std::unique(thin, edges.end()), edges.end());
}

bool Walls::isSolid(Point point) const {
    return m_impl->extent.touches(Box::around(point, 0)) &&
           m_impl->edgesOfSquare(cellOf(point.x, squareSide), cellOf(point.y, squareSide), *this).windingAt(point) != 0;
}

bool Walls::isClear(const Box& area) const {
    thread_local std::vector<Edge> edges;
    edges.clear();
    m_impl->find(*this, area, area, edges);
    return edges.empty() && !isSolid(area.middle());
}

double Walls::rayLength(Point from, Point direction, double maxLength) const {
    thread_local std::vector<Edge> edges;
    // A short ray first, since a long one may pass very many edges after the one that stops it.
    for (double reach = std::min(maxLength, 8.0);; reach = std::min(maxLength, 8 * reach)) {
        const Edge ray{from, from + direction * reach};
        edges.clear();
        m_impl->find(*this, ray, ray.box(), edges);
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
