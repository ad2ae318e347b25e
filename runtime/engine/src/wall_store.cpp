#include <fmt/core.h>

#include <algorithm>
#include <lightbake/engine/wall_store.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/outline_points.hpp>
#include <utility>

namespace lightbake::engine {
namespace {

std::size_t edgesOf(const Outline& outline) {
    if (std::holds_alternative<Circle>(outline)) return lighting::obstacleOf(outline).points.size();
    return std::holds_alternative<Rect>(outline) ? 4 : pointsOf(outline).size();
}

}  // namespace

bool WallStore::hasRoomFor(std::span<const Wall> walls, std::span<const WallHandle> replaced) const {
    std::uint64_t edges = m_wallEdges + m_grid.edgeCount();
    for (const Wall& wall : walls) edges += edgesOf(wall.outline);
    for (const WallHandle wall : replaced) edges -= contains(wall) ? m_pool[wall.index].edges : 0;
    return edges <= limits::wallEdges;
}

std::string WallStore::describeLimit() {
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
    // No timeline inverts `enabled`, so this value makes `followTimeline` update every such wall.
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
    m_grid.tellBounce();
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
    if (auto fault = WallGrid::faultOf(layout)) return fault;
    const std::uint64_t edgesLeft = limits::wallEdges - std::min<std::uint64_t>(m_wallEdges, limits::wallEdges);
    if (!m_grid.set(layout, isSolid, edgesLeft)) return describeLimit();
    return std::nullopt;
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
