#include <fmt/core.h>

#include <algorithm>
#include <lightbake/engine/area_store.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/limits.hpp>
#include <utility>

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
    m_pool[handle.index] = {.area = area, .shown = area.ambient};
    m_pool.rename(handle, {}, area.id);
    m_edges += edgeCountOf(area.outline);
    m_scene.editSky().setArea(handle.index, area);
    setRank(handle, rank);
    follow(handle);
    return handle;
}

void AreaStore::replace(AreaHandle handle, const Area& area) {
    Entry& entry = m_pool[handle.index];
    const bool keepsShape =
        area.outline == entry.area.outline && area.feather == entry.area.feather && area.roof == entry.area.roof;
    if (!keepsShape) {
        m_scene.editSky().setArea(handle.index, area);
        entry.shown = area.ambient;
    }
    m_pool.rename(handle, entry.area.id, area.id);
    m_edges = m_edges - edgeCountOf(entry.area.outline) + edgeCountOf(area.outline);
    entry.area = area;
    follow(handle);
}

void AreaStore::setAmbient(AreaHandle handle, Color ambient) {
    m_pool[handle.index].area.ambient = ambient;
    follow(handle);
}

void AreaStore::follow(AreaHandle handle) {
    Entry& entry = m_pool[handle.index];
    const std::optional<Color> ambient = m_timeline.conditions().ambientOf(entry.area, m_settings.ambient);
    if (std::exchange(entry.shown, ambient) == ambient) return;
    entry.activity.note(m_scene.draw());
    m_scene.editSky().setAmbient(handle.index, ambient);
}

void AreaStore::findTimedAreas() {
    m_pool.forEach([this](AreaHandle handle) { follow(handle); });
}

void AreaStore::followTimeline() {
    for (const std::string& id : m_timeline.areas()) {
        for (AreaHandle area = m_pool.find(id); area; area = m_pool.find(id, area)) follow(area);
    }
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
