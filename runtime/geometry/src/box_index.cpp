#include <lightbake/geometry/box_index.hpp>

#include "cell_key.hpp"

namespace lightbake::geometry {
namespace {

constexpr std::uint32_t gridCount = 16;

double cellSideOf(std::uint32_t grid) {
    return static_cast<double>(std::uint64_t{64} << (2 * grid));
}

}  // namespace

void BoxIndex::set(std::uint32_t id, const Box& box) {
    if (box.empty()) return remove(id);
    std::uint32_t grid = 0;
    while (grid + 1 < gridCount && cellSideOf(grid) < std::max(box.width(), box.height())) ++grid;
    const std::uint64_t key = cellKey(cellOf(box.left, cellSideOf(grid)), cellOf(box.top, cellSideOf(grid)));

    if (id >= m_places.size()) m_places.resize(std::size_t{id} + 1);
    Place& place = m_places[id];
    if (place.cell && place.grid == grid && place.key == key) {
        (*place.cell)[place.position].box = box;
        return;
    }
    remove(id);
    m_grids.resize(gridCount);
    std::vector<Entry>& cell = m_grids[grid].cells[key];
    place = {&cell, static_cast<std::uint32_t>(cell.size()), grid, key};
    cell.push_back({box, id});
}

void BoxIndex::remove(std::uint32_t id) {
    if (id >= m_places.size() || !m_places[id].cell) return;
    const Place place = m_places[id];
    (*place.cell)[place.position] = place.cell->back();
    m_places[place.cell->back().id].position = place.position;
    place.cell->pop_back();
    m_places[id] = {};

    // Empty cells are kept for a while, so that a box that goes round and round allocates nothing.
    Grid& grid = m_grids[place.grid];
    if (place.cell->empty() && ++grid.emptied > grid.cells.size() / 2 && grid.cells.size() > 4096) {
        std::erase_if(grid.cells, [](const auto& cell) { return cell.second.empty(); });
        grid.emptied = 0;
    }
}

void BoxIndex::find(const Box& area, std::vector<std::uint32_t>& ids) const {
    ids.clear();
    if (area.empty()) return;
    for (std::uint32_t grid = 0; grid < m_grids.size(); ++grid) {
        const auto& cells = m_grids[grid].cells;
        if (cells.empty()) continue;
        const auto gather = [&](const std::vector<Entry>& cell) {
            for (const Entry& entry : cell) {
                if (entry.box.touches(area)) ids.push_back(entry.id);
            }
        };
        // A box is filed under its top left corner, and is at most a cell wide.
        const double side = cellSideOf(grid);
        const CellRange range({area.left - side, area.top - side, area.right, area.bottom}, side);
        if (range.count() > static_cast<double>(cells.size())) {
            for (const auto& cell : cells) gather(cell.second);
        } else {
            range.forEach([&](int x, int y) {
                if (const auto cell = cells.find(cellKey(x, y)); cell != cells.end()) gather(cell->second);
            });
        }
    }
    std::sort(ids.begin(), ids.end());
}

}  // namespace lightbake::geometry
