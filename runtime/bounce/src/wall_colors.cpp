#include <lightbake/bounce/wall_colors.hpp>
#include <lightbake/fields.hpp>

namespace lightbake::bounce {

void WallColors::set(std::uint32_t id, const Wall* wall, std::uint64_t rank) {
    if (id >= m_entries.size()) m_entries.resize(std::size_t{id} + 1);
    std::unique_ptr<Entry>& entry = m_entries[id];
    if (entry && entry->wall->color != Color()) --m_tintedCount;
    entry.reset();
    m_bounds.set(id, wall ? extentOf(wall->outline) : Box{});
    if (!wall) return;
    entry = std::make_unique<Entry>();
    entry->wall = wall;
    entry->rank = rank;
    if (wall->color != Color()) ++m_tintedCount;
}

Color WallColors::at(Point point, double reach, geometry::Edge::Kind kind) const {
    if (m_tintedCount == 0) return {};
    thread_local std::vector<std::uint32_t> near;
    thread_local std::vector<lighting::WallOwners::Side> sides;
    m_bounds.find(Box::around(point, reach), near);
    const Entry* owner = nullptr;
    for (const std::uint32_t id : near) {
        Entry& entry = *m_entries[id];
        if (owner && owner->rank > entry.rank) continue;
        entry.indexed.ensure([&entry] { entry.sides.emplace(std::span(entry.wall, 1)); });
        entry.sides->find(point, reach, sides);
        if (std::ranges::any_of(sides, [kind](const auto& side) { return side.edge.kind == kind; })) owner = &entry;
    }
    return owner ? owner->wall->color : Color();
}

}  // namespace lightbake::bounce
