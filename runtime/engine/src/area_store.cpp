#include <fmt/core.h>

#include <algorithm>
#include <lightbake/engine/area_store.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/limits.hpp>

namespace lightbake::engine {

bool AreaStore::hasRoomFor(std::span<const Area> areas, std::span<const AreaHandle> replaced) const {
    std::uint64_t count = m_pool.size() + areas.size();
    std::uint64_t edges = m_edges;
    for (const Area& area : areas) edges += edgeCountOf(area.outline);
    for (const AreaHandle handle : replaced) {
        if (!contains(handle)) continue;
        --count;
        edges -= edgeCountOf((*this)[handle].outline);
    }
    return count <= limits::areas && edges <= limits::wallEdges;
}

std::string AreaStore::describeLimit() {
    return fmt::format("there may be at most {} areas, with {} edges in all", limits::areas, limits::wallEdges);
}

AreaHandle AreaStore::add(const Area& area, Rank rank) {
    const AreaHandle handle = m_pool.add();
    m_pool[handle.index] = {area};
    m_pool.rename(handle, {}, area.id);
    m_edges += edgeCountOf(area.outline);
    m_scene.editSky().setArea(handle.index, area);
    setRank(handle, rank);
    return handle;
}

void AreaStore::replace(AreaHandle handle, const Area& area) {
    Entry& entry = m_pool[handle.index];
    const bool keepsShape =
        area.outline == entry.area.outline && area.feather == entry.area.feather && area.roof == entry.area.roof;
    if (!keepsShape) {
        m_scene.editSky().setArea(handle.index, area);
    } else if (area.ambient != entry.area.ambient) {
        m_scene.editSky().setAmbient(handle.index, area.ambient);
        entry.activity.note(m_scene.draw());
    }
    m_pool.rename(handle, entry.area.id, area.id);
    m_edges = m_edges - edgeCountOf(entry.area.outline) + edgeCountOf(area.outline);
    entry.area = area;
}

void AreaStore::setAmbient(AreaHandle handle, Color ambient) {
    Entry& entry = m_pool[handle.index];
    if (entry.area.ambient == ambient) return;
    entry.area.ambient = ambient;
    entry.activity.note(m_scene.draw());
    m_scene.editSky().setAmbient(handle.index, ambient);
}

void AreaStore::remove(AreaHandle handle) {
    Entry& entry = m_pool[handle.index];
    m_scene.editSky().removeArea(handle.index);
    m_pool.rename(handle, entry.area.id, {});
    m_edges -= edgeCountOf(entry.area.outline);
    entry = {};
    m_pool.remove(handle);
}

std::vector<AreaHandle> AreaStore::handles() const {
    std::vector<AreaHandle> all = m_pool.handles();
    std::ranges::sort(
        all, [this](AreaHandle one, AreaHandle other) { return m_scene.sky().liesUnder(one.index, other.index); });
    return all;
}

}  // namespace lightbake::engine
