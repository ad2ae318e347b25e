#include <bit>
#include <cassert>
#include <lightbake/geometry/box_index.hpp>

#include "cell_key.hpp"

namespace lightbake::geometry {
namespace {

constexpr std::uint32_t gridCount = 16;

}  // namespace

void BoxIndex::set(std::uint32_t id, const Box& box) {
    if (box.empty()) return remove(id);
    std::uint32_t grid = 0;
    while (grid + 1 < gridCount && cellSideOf(grid) < std::max(box.width(), box.height())) ++grid;
    const std::uint64_t cell = cellKey(cellOf(box.left, cellSideOf(grid)), cellOf(box.top, cellSideOf(grid)));

    if (id >= m_entries.size()) makeRoomFor(id);
    Entry& entry = m_entries[id];
    entry.box = box;
    if (entry.grid == grid && entry.cell == cell) return;
    remove(id);
    entry = {box, cell, grid, static_cast<std::uint32_t>(m_grids[grid].size())};
    m_grids[grid].push_back(id);
    link(id);
}

void BoxIndex::remove(std::uint32_t id) {
    if (id >= m_entries.size() || m_entries[id].grid == none) return;
    Entry& entry = m_entries[id];
    (entry.previous == none ? m_buckets[bucketOf(entry.grid, entry.cell)] : m_entries[entry.previous].next) =
        entry.next;
    if (entry.next != none) m_entries[entry.next].previous = entry.previous;

    std::vector<std::uint32_t>& members = m_grids[entry.grid];
    members[entry.position] = members.back();
    m_entries[members.back()].position = entry.position;
    members.pop_back();
    entry.grid = none;
}

template <typename Visit>
bool BoxIndex::visitUntil(const Box& area, const Visit& visit) const {
    bool isDone = false;
    for (std::uint32_t grid = 0; grid < m_grids.size() && !isDone; ++grid) {
        const std::vector<std::uint32_t>& members = m_grids[grid];
        if (members.empty()) continue;
        // A box is filed under its top left corner, and is at most a cell wide.
        const double side = cellSideOf(grid);
        const CellRange range({area.left - side, area.top - side, area.right, area.bottom}, side);
        if (range.count() > static_cast<double>(members.size())) {
            isDone =
                std::ranges::any_of(members, [&](auto id) { return m_entries[id].box.touches(area) && visit(id); });
            continue;
        }
        range.forEach([&](int x, int y) {
            if (isDone) return;
            const std::uint64_t cell = cellKey(x, y);
            for (std::uint32_t id = m_buckets[bucketOf(grid, cell)]; id != none && !isDone; id = m_entries[id].next) {
                const Entry& entry = m_entries[id];
                isDone = entry.cell == cell && entry.grid == grid && entry.box.touches(area) && visit(id);
            }
        });
    }
    return isDone;
}

bool BoxIndex::touches(const Box& area) const {
    return !area.empty() && visitUntil(area, [](std::uint32_t /*id*/) { return true; });
}

void BoxIndex::find(const Box& area, std::vector<std::uint32_t>& ids) const {
    ids.clear();
    if (area.empty()) return;
    // With more results than this, a linear scan is faster than following chains and sorting.
    const std::size_t many = m_entries.size() / 32 + 64;
    const bool areMany = visitUntil(area, [&](std::uint32_t id) {
        ids.push_back(id);
        return ids.size() > many;
    });
    if (!areMany) return std::sort(ids.begin(), ids.end());
    ids.clear();
    for (std::uint32_t id = 0; id < m_entries.size(); ++id) {
        if (m_entries[id].grid != none && m_entries[id].box.touches(area)) ids.push_back(id);
    }
}

double BoxIndex::cellSideOf(std::uint32_t grid) const {
    return m_finestCell * static_cast<double>(std::uint64_t{1} << (2 * grid));
}

std::size_t BoxIndex::bucketOf(std::uint32_t grid, std::uint64_t cell) const {
    assert(std::has_single_bit(m_buckets.size()));
    std::uint64_t hash = (cell + (std::uint64_t{grid} << 24)) * 0x9e3779b97f4a7c15ULL;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93ULL;
    return static_cast<std::size_t>(hash >> 32) & (m_buckets.size() - 1);
}

void BoxIndex::link(std::uint32_t id) {
    Entry& entry = m_entries[id];
    std::uint32_t& first = m_buckets[bucketOf(entry.grid, entry.cell)];
    entry.previous = none;
    entry.next = first;
    if (first != none) m_entries[first].previous = id;
    first = id;
}

void BoxIndex::makeRoomFor(std::uint32_t id) {
    m_entries.resize(std::size_t{id} + 1);
    m_grids.resize(gridCount);
    if (m_buckets.size() >= 2 * m_entries.size()) return;
    m_buckets.assign(std::bit_ceil(4 * m_entries.size()), none);
    for (const std::vector<std::uint32_t>& members : m_grids) {
        for (const std::uint32_t member : members) link(member);
    }
}

}  // namespace lightbake::geometry
