#include <algorithm>
#include <lightbake/engine/usable.hpp>
#include <lightbake/engine/world.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/text.hpp>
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

template <typename Thing, typename Store>
std::vector<Handle<Thing>> allBut(const Store& store, std::vector<Handle<Thing>> others) {
    std::sort(others.begin(), others.end());
    std::vector<Handle<Thing>> all = store.handles();
    std::erase_if(all, [&](Handle<Thing> handle) { return std::binary_search(others.begin(), others.end(), handle); });
    return all;
}

}  // namespace

std::vector<LightHandle> World::setLevel(Level level, ImageCache images, bool isReload) {
    const ImageCache oldImages = std::exchange(m_images, std::move(images));
    m_lights.forEach([&](LightHandle handle) {
        m_images.keepFileOf(m_lights[handle], oldImages);
        m_lights.setImage(handle, imageOf(m_lights[handle]));
    });
    if (level.savedGame) restore(level, isReload);
    setLevelWalls(level, isReload);
    if (isReload) followPresets(level);
    std::vector<LightHandle> switchedByFile = setLevelLights(level, isReload);

    if (isReload) {
        Level played{.settings = m_scene.settings()};
        applyChanges(Scope::Level, &m_level, &level, &played);
        setSettings(played.settings);
    } else {
        setSettings(level.settings);
    }
    m_scene.setFloor(lighting::floorOf(level));
    m_ambientActivity = {};
    m_hasCastAhead = false;
    m_level = std::move(level);
    return switchedByFile;
}

const lighting::LightImage* World::imageOf(const Light& light) {
    return m_images.imageOf(light).value_or(nullptr);
}

void World::restore(Level& level, bool isReload) {
    const std::vector<Rect> grid = takeGridFrom(level.walls, *level.savedGame);
    const bool isNew = isReload ? !m_level.savedGame || m_level.savedGame->grid != grid : !grid.empty();
    if (isNew) m_walls.restoreGrid(grid);
    if (!isReload) setMicroseconds(level.savedGame->microseconds);
}

void World::setLevelWalls(const Level& level, bool isReload) {
    const Matches matches = matchVersions(m_level.walls, level.walls, isReload);
    m_levelWalls = carryOver(m_walls, std::move(m_levelWalls), matches);
    for (std::size_t index = 0; index < matches.size(); ++index) {
        WallHandle& handle = m_levelWalls[index];
        const Wall* old = isReload && matches[index] ? &m_level.walls[*matches[index]] : nullptr;
        if (old && (*old == level.walls[index] || !m_walls.contains(handle))) continue;
        Wall wall = level.walls[index];
        if (!m_walls.contains(handle)) {
            handle = m_walls.add(wall);
            continue;
        }
        if (old && old->enabled == wall.enabled) wall.enabled = m_walls[handle].enabled;
        m_walls.replace(handle, wall);
        if (!isReload) m_walls.moveToEnd(handle);
    }
}

std::vector<LightHandle> World::setLevelLights(const Level& level, bool isReload) {
    const Matches matches = matchVersions(m_level.lights, level.lights, isReload);
    m_levelLights = carryOver(m_lights, std::move(m_levelLights), matches);
    std::vector<LightHandle> switchedByFile;
    for (std::size_t index = 0; index < matches.size(); ++index) {
        LightHandle& handle = m_levelLights[index];
        const Light& loaded = level.lights[index];
        const Light* old = isReload && matches[index] ? &m_level.lights[*matches[index]] : nullptr;
        if (old && (*old == loaded || !m_lights.contains(handle))) continue;
        if (!m_lights.contains(handle)) {
            handle = switchedByFile.emplace_back(m_lights.add(loaded, imageOf(loaded)));
        } else if (!old) {
            m_lights.reset(handle, loaded, imageOf(loaded));
            m_lights.moveToEnd(switchedByFile.emplace_back(handle));
        } else {
            Light light = m_lights.withSeed(handle);
            applyChanges(Scope::Light, old, &loaded, &light);
            if (old->position != loaded.position) light.position = loaded.position;
            if (!isUsable(light)) light = loaded;
            m_lights.reset(handle, light, imageOf(light));
            if (old->enabled != loaded.enabled || old->group != loaded.group) switchedByFile.push_back(handle);
        }
    }
    return switchedByFile;
}

void World::followPresets(const Level& level) {
    if (level.presets == m_level.presets && level.defaults == m_level.defaults) return;
    for (const LightHandle handle : allBut(m_lights, m_levelLights)) {
        const Light* old = &m_level.defaults;
        const Light* now = &level.defaults;
        if (!m_lights.followsDefaults(handle)) {
            const std::string name = lowerCase(m_lights[handle].preset);
            if (!m_level.presets.contains(name) || !level.presets.contains(name)) continue;
            old = &m_level.presets.at(name);
            now = &level.presets.at(name);
        }
        const Light light = followingPreset(m_lights[handle], *old, *now);
        if (isUsable(light)) m_lights.set(handle, light, imageOf(light));
    }
}

void World::adoptAll() {
    Level all = snapshot();
    m_levelLights = m_lights.handles();
    m_levelWalls = m_walls.handles();
    all.walls.resize(m_levelWalls.size());  // The grid stays the game's.
    m_level = std::move(all);
}

void World::removeGameMade() {
    for (const LightHandle handle : allBut(m_lights, m_levelLights)) m_lights.remove(handle);
    for (const WallHandle handle : allBut(m_walls, m_levelWalls)) m_walls.remove(handle);
    m_walls.setGrid({}, {});
}

Level World::snapshot() const {
    Level level = m_level;
    level.settings = m_scene.settings();
    SavedGame& saved =
        level.savedGame.emplace(SavedGame{m_microseconds, m_walls.gridRects(), m_bake.folder, m_bake.hash});
    if (saved.bake.empty() && m_level.savedGame) {  // The bake may be there again for the next load.
        saved.bake = m_level.savedGame->bake;
        saved.bounceHash = m_level.savedGame->bounceHash;
    }
    level.lights.clear();
    for (const LightHandle handle : m_lights.handles()) level.lights.push_back(m_lights.withSeed(handle));
    for (const Light& light : level.lights) m_images.copyFileOf(light, saved.images);
    for (const auto& [name, preset] : level.presets) m_images.copyFileOf(preset, saved.images);
    m_images.copyFileOf(level.defaults, saved.images);
    level.walls.clear();
    for (const WallHandle handle : m_walls.handles()) level.walls.push_back(m_walls[handle]);
    for (const Rect& rect : saved.grid) level.walls.push_back({rect});
    return level;
}

void World::setSettings(const Settings& settings) {
    if (settings.ambient != m_scene.settings().ambient) m_ambientActivity.note(m_scene.draw());
    m_scene.setSettings(settings);
}

void World::setMicroseconds(std::int64_t microseconds) {
    m_microseconds = microseconds;
    m_scene.setTime(static_cast<double>(microseconds) / 1e6);
}

void World::setBake(OpenBake bake) {
    m_bake = std::move(bake);
    m_scene.setBounce(m_bake.bounce);
    ++m_bounceRevision;
    setBounceBudget(m_bounceBudget);
}

void World::setBounceBudget(std::size_t bytes) {
    m_bounceBudget = bytes;
    if (m_bake.bounce) m_bake.bounce->setMemoryBudget(bytes);
}

void World::castAhead() {
    if (!std::exchange(m_hasCastAhead, true)) m_scene.castAhead(std::chrono::milliseconds(20), m_shadowBudget / 2);
}

}  // namespace lightbake::engine
