#include <fmt/core.h>

#include <bit>
#include <lightbake/engine/wall_store.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/outline_points.hpp>
#include <utility>

namespace lightbake::engine {
namespace {

constexpr unsigned stripCells = 32;

/// A save lists the grid last.
constexpr std::uint64_t rankOfGrid = UINT64_MAX;

std::size_t stripsInRow(const GridLayout& layout) {
    return (std::size_t{layout.columns} + stripCells - 1) / stripCells;
}

Point cornerOf(const GridLayout& layout, std::size_t column, std::size_t row) {
    return {layout.origin.x + static_cast<double>(column) * layout.cellSize.x,
            layout.origin.y + static_cast<double>(row) * layout.cellSize.y};
}

std::optional<std::string> faultOfGrid(const GridLayout& layout) {
    const std::uint64_t cells = std::uint64_t{layout.columns} * layout.rows;
    if (cells == 0) return std::nullopt;
    if (cells > limits::tileCells) {
        return fmt::format("a grid may have at most {} cells, and this one is {} by {}", limits::tileCells,
                           layout.columns, layout.rows);
    }
    if (!(layout.cellSize.x > 0 && layout.cellSize.y > 0)) {
        return fmt::format("a cell's size must be above 0, and this is {} by {} pixels", layout.cellSize.x,
                           layout.cellSize.y);
    }
    const Line diagonal{{layout.origin, cornerOf(layout, layout.columns, layout.rows)}};
    if (!isValid(diagonal)) return "at a corner of the grid, " + describeInvalid(diagonal);
    return std::nullopt;
}

std::size_t edgesOf(const Outline& outline) {
    if (std::holds_alternative<Circle>(outline)) return lighting::obstacleOf(outline).points.size();
    return std::holds_alternative<Rect>(outline) ? 4 : pointsOf(outline).size();
}

}  // namespace

bool WallStore::hasRoomFor(std::span<const Wall> walls, std::span<const WallHandle> replaced) const {
    std::uint64_t edges = m_wallEdges + m_gridEdges;
    for (const Wall& wall : walls) edges += edgesOf(wall.outline);
    for (const WallHandle wall : replaced) edges -= contains(wall) ? m_pool[wall.index].edges : 0;
    return edges <= limits::wallEdges;
}

std::string WallStore::describeEdgeLimit() {
    return fmt::format("walls may have at most {} edges in all", limits::wallEdges);
}

WallHandle WallStore::add(const Wall& wall) {
    const WallHandle handle = m_pool.add();
    assign(handle.index, wall);
    m_pool.rename(handle, {}, wall.id);
    follow(handle);
    return handle;
}

void WallStore::replace(WallHandle handle, const Wall& wall) {
    Entry& entry = m_pool[handle.index];
    if (entry.wall != wall) removeObstacle(entry);
    if (!m_timeline.walls().contains(wall.id)) entry.hold.reset();
    m_pool.rename(handle, entry.wall.id, wall.id);
    assign(handle.index, wall);
    follow(handle);
}

void WallStore::setEnabled(WallHandle handle, bool enabled) {
    Entry& entry = m_pool[handle.index];
    if (m_timeline.walls().contains(entry.wall.id)) return setHold(handle, Hold{enabled});
    entry.wall.enabled = enabled;
    follow(handle);
}

void WallStore::setHold(WallHandle handle, std::optional<Hold> hold) {
    m_pool[handle.index].hold = hold;
    follow(handle);
}

void WallStore::follow(WallHandle handle) {
    Entry& entry = m_pool[handle.index];
    if (m_timeline.conditions().stands(entry.wall.id, entry.wall.enabled, entry.hold)) {
        addObstacle(entry, m_pool.rankOf(handle));
        m_bounds.set(handle.index, m_scene.walls().boundsOf(*entry.obstacle));
    } else {
        removeObstacle(entry);
        m_bounds.remove(handle.index);
    }
}

void WallStore::release(const State& state) {
    for (const auto& named : state.walls) {
        for (WallHandle wall = find(named.first); wall; wall = find(named.first, wall)) setHold(wall, {});
    }
}

void WallStore::findTimedWalls() {
    for (const auto& timed : std::exchange(m_timed, {})) {
        if (m_timeline.walls().contains(timed.first)) continue;
        for (WallHandle wall = find(timed.first); wall; wall = find(timed.first, wall)) {
            Entry& entry = m_pool[wall.index];
            if (entry.hold) entry.wall.enabled = entry.hold->isOn;
            setHold(wall, {});
        }
    }
    // No timeline turns a wall round like this, so each is looked at.
    for (const std::string& id : m_timeline.walls()) m_timed[id] = {false, true};
}

void WallStore::followTimeline() {
    const Conditions& now = m_timeline.conditions();
    for (auto& [id, seen] : m_timed) {
        const std::array standing{now.stands(id, true), now.stands(id, false)};
        if (std::exchange(seen, standing) == standing) continue;
        for (WallHandle wall = find(id); wall; wall = find(id, wall)) follow(wall);
    }
}

void WallStore::tellBounce() {
    m_pool.forEach([this](WallHandle handle) {
        const Entry& entry = m_pool[handle.index];
        if (entry.obstacle) m_bounce.setWall(*entry.obstacle, entry.wall, m_pool.rankOf(handle));
    });
    for (const Entry& entry : m_restoredGrid) m_bounce.setWall(*entry.obstacle, entry.wall, rankOfGrid);
    for (auto obstacle = m_stripObstacles.begin(); obstacle != m_stripObstacles.end();) {
        for (const Rect& run : runsOf(obstacle->first, m_strips[obstacle->first]))
            m_bounce.setWall(obstacle++->second, {run}, rankOfGrid);
    }
}

void WallStore::moveToEnd(WallHandle handle) {
    m_pool.moveToEnd(handle);
    const Entry& entry = m_pool[handle.index];
    if (entry.obstacle && m_bounce.hasBounce()) m_bounce.setWall(*entry.obstacle, entry.wall, m_pool.rankOf(handle));
}

void WallStore::remove(WallHandle handle) {
    Entry& entry = m_pool[handle.index];
    removeObstacle(entry);
    m_bounds.remove(handle.index);
    entry.hold.reset();
    entry.sides.reset();
    m_pool.rename(handle, entry.wall.id, {});
    m_wallEdges -= std::exchange(entry.edges, 0);
    m_pool.remove(handle);
}

void WallStore::assign(std::uint32_t index, const Wall& wall) {
    Entry& entry = m_pool[index];
    entry.sides.reset();
    entry.wall = wall;
    m_wallEdges -= std::exchange(entry.edges, edgesOf(wall.outline));
    m_wallEdges += entry.edges;
}

void WallStore::addObstacle(Entry& entry, std::uint64_t rank) {
    if (entry.obstacle) return;
    entry.obstacle = m_scene.addWall(entry.wall);
    if (m_bounce.hasBounce()) m_bounce.setWall(*entry.obstacle, entry.wall, rank);
}

void WallStore::removeObstacle(Entry& entry) {
    if (!entry.obstacle) return;
    m_scene.removeWall(*entry.obstacle);
    m_bounce.removeWall(*entry.obstacle);
    entry.obstacle.reset();
}

std::optional<std::string> WallStore::setGrid(const GridLayout& layout,
                                              const std::function<bool(unsigned, unsigned)>& isSolid) {
    if (auto fault = faultOfGrid(layout)) return fault;
    const std::size_t across = stripsInRow(layout);
    std::vector<Strip> strips(across * layout.rows);
    std::uint64_t edges = 0;
    for (std::size_t index = 0; index < strips.size(); ++index) {
        const auto row = static_cast<unsigned>(index / across);
        const auto first = static_cast<unsigned>(index % across) * stripCells;
        Strip& cells = strips[index];
        for (unsigned cell = 0; cell < std::min(stripCells, layout.columns - first); ++cell) {
            if (isSolid(first + cell, row)) cells |= Strip{1} << cell;
        }
        edges += 4 * std::popcount(cells & ~(cells << 1));
        if (edges > 0 && m_wallEdges + edges > limits::wallEdges) return describeEdgeLimit();
    }

    m_gridEdges = edges;
    for (Entry& entry : std::exchange(m_restoredGrid, {})) removeObstacle(entry);
    if (!(layout == m_layout)) {
        for (std::size_t index = 0; index < m_strips.size(); ++index) setStrip(index, 0);
        m_layout = layout;
        m_strips.assign(strips.size(), 0);
    }
    for (std::size_t index = 0; index < strips.size(); ++index) setStrip(index, strips[index]);
    return std::nullopt;
}

void WallStore::restoreGrid(const std::vector<Rect>& rects) {
    setGrid({}, {});
    m_gridEdges = 4 * rects.size();
    for (const Rect& rect : rects) addObstacle(m_restoredGrid.emplace_back(Entry{{rect}}), rankOfGrid);
}

void WallStore::setStrip(std::size_t index, Strip cells) {
    const Strip changed = std::exchange(m_strips[index], cells) ^ cells;
    if (changed == 0) return;
    const auto [first, last] = m_stripObstacles.equal_range(index);
    for (auto old = first; old != last; ++old) {
        m_scene.editWalls().remove(old->second);
        m_bounce.removeWall(old->second);
    }
    m_stripObstacles.erase(first, last);
    for (const Rect& run : runsOf(index, cells)) {
        const geometry::Walls::Id obstacle = m_scene.editWalls().add(lighting::obstacleOf(Outline(run)));
        m_stripObstacles.emplace(index, obstacle);
        if (m_bounce.hasBounce()) m_bounce.setWall(obstacle, {run}, rankOfGrid);
    }
    for (const Rect& run : runsOf(index, changed))
        m_scene.wallsChangedIn({run.x, run.y, run.x + run.width, run.y + run.height});
}

std::vector<Rect> WallStore::runsOf(std::size_t index, Strip cells) const {
    const std::size_t row = index / stripsInRow(m_layout);
    const std::size_t first = index % stripsInRow(m_layout) * stripCells;
    std::vector<Rect> runs;
    while (cells != 0) {
        const int begin = std::countr_zero(cells);
        const int end = begin + std::countr_one(cells >> begin);
        const Point from = cornerOf(m_layout, first + begin, row);
        const Point to = cornerOf(m_layout, first + end, row + 1);
        runs.push_back({from.x, from.y, to.x - from.x, to.y - from.y});
        cells &= cells + (Strip{1} << begin);
    }
    return runs;
}

std::vector<Rect> WallStore::gridRects() const {
    std::vector<Rect> rects;
    for (const Entry& entry : m_restoredGrid) rects.push_back(std::get<Rect>(entry.wall.outline));
    for (std::size_t index = 0; index < m_strips.size(); ++index) {
        for (const Rect& run : runsOf(index, m_strips[index])) rects.push_back(run);
    }
    return rects;
}

WallHandle WallStore::ownerOf(Point point) const {
    constexpr double rounding = 1.0 / 32;  // More than the union moves any edge.
    thread_local std::vector<std::uint32_t> candidates;
    thread_local std::vector<lighting::WallOwners::Side> sides;
    m_bounds.find(Box::around(point, rounding), candidates);
    WallHandle owner;
    double nearest = rounding;
    for (const std::uint32_t index : candidates) {
        const Entry& entry = m_pool[index];
        if (!entry.sides) entry.sides = std::make_unique<lighting::WallOwners>(std::span(&entry.wall, 1));
        entry.sides->find(point, rounding, sides);
        for (const lighting::WallOwners::Side& side : sides) {
            if (distanceTo(side.edge, point) >= nearest) continue;
            nearest = distanceTo(side.edge, point);
            owner = m_pool.handleAt(index);
        }
    }
    return owner;
}

}  // namespace lightbake::engine
