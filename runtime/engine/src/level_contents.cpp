#include <lightbake/engine/level_contents.hpp>
#include <lightbake/engine/usable.hpp>
#include <span>
#include <utility>

#include "level_edits.hpp"

namespace lightbake::engine {
namespace {

/// Gives each new item the handle of its match, and removes the unmatched old items.
template <typename Thing, typename Store>
std::vector<Handle<Thing>> carryOver(Store& store, std::vector<Handle<Thing>> old, const Matches& matches) {
    std::vector<Handle<Thing>> handles;
    handles.reserve(matches.size());
    for (const auto& match : matches) handles.push_back(match ? std::exchange(old[*match], {}) : Handle<Thing>{});
    // Backwards, so that new items reuse the free slots in order.
    for (auto left = old.rbegin(); left != old.rend(); ++left) {
        if (store.contains(*left)) store.remove(*left);
    }
    return handles;
}

std::vector<Wall> wallsOf(std::span<const SavedCaster> casters) {
    std::vector<Wall> walls;
    walls.reserve(casters.size());
    for (const SavedCaster& saved : casters) walls.push_back(saved.caster.wall);
    return walls;
}

}  // namespace

std::vector<LightHandle> LevelContents::replace(Level level, bool isReload, LightStore& lights, WallStore& walls,
                                                CasterStore& casters, AreaStore& areas, ImageCache& images) {
    std::map<LightHandle, CasterHandle> oldOwners = ownersIn(m_level);
    setWalls(walls, level, isReload);
    setAreas(areas, level, isReload);
    std::vector<LightHandle> switchedByFile = setLights(lights, images, level, isReload);
    setCasters(casters, level, isReload);
    if (level.savedGame) {
        std::map<LightHandle, CasterHandle> owners = ownersIn(level);
        for (const LightHandle light : m_lights) {
            if (!lights.contains(light) || (isReload && owners[light] == oldOwners[light])) continue;
            casters.setOwner(light, casters.contains(owners[light]) ? owners[light] : CasterHandle{});
        }
    }
    m_level = std::move(level);
    return switchedByFile;
}

void LevelContents::removeFrom(LightStore& lights, WallStore& walls, AreaStore& areas) {
    m_lights = carryOver(lights, std::move(m_lights), {});
    m_walls = carryOver(walls, std::move(m_walls), {});
    m_areas = carryOver(areas, std::move(m_areas), {});
    m_level = {};
}

void LevelContents::setWalls(WallStore& store, const Level& level, bool isReload) {
    const Matches matches = matchVersions(m_level.walls, level.walls, isReload);
    m_walls = carryOver(store, std::move(m_walls), matches);
    for (std::size_t index = 0; index < matches.size(); ++index) {
        WallHandle& handle = m_walls[index];
        const Wall* old = isReload && matches[index] ? &m_level.walls[*matches[index]] : nullptr;
        if (old && (*old == level.walls[index] || !store.contains(handle))) continue;
        Wall wall = level.walls[index];
        if (!store.contains(handle)) {
            handle = store.add(wall);
            continue;
        }
        if (old && old->enabled == wall.enabled) wall.enabled = store[handle].enabled;
        store.replace(handle, wall);
        if (isReload) continue;
        store.setHold(handle, std::nullopt);
        store.moveToEnd(handle);
    }
}

std::vector<LightHandle> LevelContents::setLights(LightStore& store, ImageCache& images, const Level& level,
                                                  bool isReload) {
    const auto imageOf = [&images](const Light& light) { return images.imageOf(light).value_or(nullptr); };
    const Matches matches = matchVersions(m_level.lights, level.lights, isReload);
    m_lights = carryOver(store, std::move(m_lights), matches);
    std::vector<LightHandle> switchedByFile;
    for (std::size_t index = 0; index < matches.size(); ++index) {
        LightHandle& handle = m_lights[index];
        const Light& loaded = level.lights[index];
        const Light* old = isReload && matches[index] ? &m_level.lights[*matches[index]] : nullptr;
        if (old && (*old == loaded || !store.contains(handle))) continue;
        if (!store.contains(handle)) {
            handle = switchedByFile.emplace_back(store.add(loaded, imageOf(loaded), LightStore::PlacedBy::Level));
        } else if (!old) {
            store.setFlash(handle, std::nullopt);
            store.setHold(handle, std::nullopt);
            store.setPlacedBy(handle, LightStore::PlacedBy::Level);
            store.reset(handle, loaded, imageOf(loaded));
            store.moveToEnd(switchedByFile.emplace_back(handle));
        } else {
            Light light = store.withSeed(handle);
            applyChanges(Scope::Light, old, &loaded, &light);
            if (old->position != loaded.position) {
                light.position = loaded.position;
                store.setPlacedBy(handle, LightStore::PlacedBy::Level);
            }
            if (!isUsable(light)) light = loaded;
            store.reset(handle, light, imageOf(light));
            if (old->enabled != loaded.enabled || old->group != loaded.group) switchedByFile.push_back(handle);
        }
    }
    return switchedByFile;
}

void LevelContents::setAreas(AreaStore& store, const Level& level, bool isReload) {
    const Matches matches = matchVersions(m_level.areas, level.areas, isReload);
    m_areas = carryOver(store, std::move(m_areas), matches);
    for (std::size_t index = 0; index < matches.size(); ++index) {
        AreaHandle& handle = m_areas[index];
        const Area& loaded = level.areas[index];
        const Area* old = isReload && matches[index] ? &m_level.areas[*matches[index]] : nullptr;
        if (!store.contains(handle)) {
            if (!old) handle = store.add(loaded, {m_areaLayer, index});
            continue;
        }
        Area area = old ? store[handle] : loaded;
        if (old) applyChanges(Scope::Area, old, &loaded, &area);
        if (old && old->outline != loaded.outline) area.outline = loaded.outline;
        store.replace(handle, area);
        store.setRank(handle, {m_areaLayer, index});
    }
}

void LevelContents::setCasters(CasterStore& store, const Level& level, bool isReload) {
    const std::span<const SavedCaster> before = castersOf(m_level);
    const std::span<const SavedCaster> now = castersOf(level);
    const Matches matches = matchVersions(wallsOf(before), wallsOf(now), isReload);
    m_casters = carryOver(store, std::move(m_casters), matches);
    for (std::size_t index = 0; index < matches.size(); ++index) {
        CasterHandle& handle = m_casters[index];
        const Caster& loaded = now[index].caster;
        const Caster* old = isReload && matches[index] ? &before[*matches[index]].caster : nullptr;
        if (old && (*old == loaded || !store.contains(handle))) continue;
        if (!store.contains(handle)) {
            handle = store.add(loaded);
            continue;
        }
        store.replace(handle, loaded);
        if (!isReload) store.moveToEnd(handle);
    }
}

std::map<LightHandle, CasterHandle> LevelContents::ownersIn(const Level& level) const {
    std::map<LightHandle, CasterHandle> owners;
    const std::span<const SavedCaster> casters = castersOf(level);
    for (std::size_t index = 0; index < casters.size(); ++index) {
        for (const std::size_t light : casters[index].lights) owners[m_lights[light]] = m_casters[index];
    }
    return owners;
}

}  // namespace lightbake::engine
