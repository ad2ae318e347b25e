#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <lightbake/engine/wall_grid.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/limits.hpp>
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

}  // namespace

std::optional<std::string> WallGrid::faultOf(const GridLayout& layout) {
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

bool WallGrid::set(const GridLayout& layout, const std::function<bool(unsigned, unsigned)>& isSolid,
                   std::uint64_t maxEdges) {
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
        if (edges > maxEdges) return false;
    }

    m_edgeCount = edges;
    for (const Restored& old : std::exchange(m_restored, {})) {
        m_scene.removeWall(old.obstacle);
        m_bounce.removeWall(old.obstacle);
    }
    if (!(layout == m_layout)) {
        for (std::size_t index = 0; index < m_strips.size(); ++index) setStrip(index, 0);
        m_layout = layout;
        m_strips.assign(strips.size(), 0);
    }
    for (std::size_t index = 0; index < strips.size(); ++index) setStrip(index, strips[index]);
    return true;
}

void WallGrid::restore(const std::vector<Rect>& saved) {
    set({}, {}, 0);
    m_edgeCount = 4 * saved.size();
    for (const Rect& rect : saved) {
        const Wall wall{rect};
        const geometry::Walls::Id obstacle = m_scene.addWall(wall);
        m_restored.push_back({rect, obstacle});
        if (m_bounce.hasBounce()) m_bounce.setWall(obstacle, wall, rankOfGrid);
    }
}

void WallGrid::setStrip(std::size_t index, Strip cells) {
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

std::vector<Rect> WallGrid::runsOf(std::size_t index, Strip cells) const {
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

std::vector<Rect> WallGrid::rects() const {
    std::vector<Rect> all;
    all.reserve(m_restored.size() + m_stripObstacles.size());
    for (const Restored& restored : m_restored) all.push_back(restored.rect);
    for (std::size_t index = 0; index < m_strips.size(); ++index) {
        for (const Rect& run : runsOf(index, m_strips[index])) all.push_back(run);
    }
    return all;
}

void WallGrid::tellBounce() {
    for (const Restored& restored : m_restored) m_bounce.setWall(restored.obstacle, {restored.rect}, rankOfGrid);
    for (auto obstacle = m_stripObstacles.begin(); obstacle != m_stripObstacles.end();) {
        for (const Rect& run : runsOf(obstacle->first, m_strips[obstacle->first]))
            m_bounce.setWall(obstacle++->second, {run}, rankOfGrid);
    }
}

}  // namespace lightbake::engine
