#include <algorithm>
#include <lightbake/engine/usable.hpp>
#include <lightbake/engine/world.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/text.hpp>
#include <utility>

#include "level_edits.hpp"

namespace lightbake::engine {
namespace {

template <typename Thing, typename Store>
std::vector<Handle<Thing>> allBut(const Store& store, std::vector<Handle<Thing>> others) {
    std::sort(others.begin(), others.end());
    std::vector<Handle<Thing>> all = store.handles();
    std::erase_if(all, [&](Handle<Thing> handle) { return std::binary_search(others.begin(), others.end(), handle); });
    return all;
}

/// And the defaults.
void forEachPreset(const Level& level, const auto& visit) {
    visit(level.defaults);
    for (const auto& [name, preset] : level.presets) visit(preset);
}

}  // namespace

std::vector<LightHandle> World::setLevel(Level level, ImageCache images, bool isReload,
                                         std::vector<OpenBake> chunkBakes) {
    for (const LevelHandle chunk : m_chunks.handles()) {
        if (!isReload && m_chunks[chunk.index].cameWithLevel) removeChunk(chunk);
    }
    const ImageCache oldImages = std::exchange(m_images, std::move(images));
    m_lights.forEach([&](LightHandle handle) {
        m_images.keepFileOf(m_lights[handle], oldImages);
        m_lights.setImage(handle, imageOf(m_lights[handle]));
    });
    if (level.savedGame) restore(level, isReload);
    if (isReload) {
        followPresets(level);
        Level played{.settings = m_settings};
        applyChanges(Scope::Level, &m_main.level(), &level, &played);
        setSettings(played.settings);
    } else {
        setSettings(level.settings);
    }
    m_scene.setFloor(lighting::floorOf(level));
    std::vector<LightHandle> switchedByFile =
        m_main.replace(std::move(level), isReload, m_lights, m_walls, m_casters, m_areas, m_images);
    if (!isReload && m_main.level().savedGame) restoreFlashesAndChunks(std::move(chunkBakes));
    m_ambientActivity = m_sunActivity = {};
    m_hasCastAhead = false;
    if (!isReload) m_adopted.clear();
    return switchedByFile;
}

const lighting::LightImage* World::imageOf(const Light& light) {
    return m_images.imageOf(light).value_or(nullptr);
}

void World::followPresets(const Level& level) {
    const Level& before = m_main.level();
    if (level.presets == before.presets && level.defaults == before.defaults) return;
    std::vector<LightHandle> loaded = m_main.lights();
    m_chunks.forEach([&](LevelHandle chunk) {
        const std::vector<LightHandle>& own = m_chunks[chunk.index].contents.lights();
        loaded.insert(loaded.end(), own.begin(), own.end());
    });
    for (const LightHandle handle : allBut(m_lights, std::move(loaded))) {
        const Light* old = &before.defaults;
        const Light* now = &level.defaults;
        if (!m_lights.followsDefaults(handle)) {
            const std::string name = lowerCase(m_lights[handle].preset);
            if (!before.presets.contains(name) || !level.presets.contains(name)) continue;
            old = &before.presets.at(name);
            now = &level.presets.at(name);
        }
        const Light light = followingPreset(m_lights[handle], *old, *now);
        if (isUsable(light)) m_lights.set(handle, light, imageOf(light));
    }
}

void World::removeGameMade() {
    for (const LevelHandle chunk : m_chunks.handles()) removeChunk(chunk);
    for (const LightHandle handle : allBut(m_lights, m_main.lights())) m_lights.remove(handle);
    for (const WallHandle handle : allBut(m_walls, m_main.walls())) m_walls.remove(handle);
    for (const AreaHandle handle : allBut(m_areas, m_main.areas())) m_areas.remove(handle);
    for (const CasterHandle handle : allBut(m_casters, m_main.casters())) m_casters.remove(handle);
    m_walls.setGrid({}, {});
}

LevelHandle World::addChunk(const std::filesystem::path& path, Point offset) {
    const LevelHandle handle = m_chunks.add();
    m_chunks[handle.index] = {path, offset, LevelContents(m_areas.newLayer())};
    return handle;
}

std::vector<LightHandle> World::setChunk(LevelHandle handle, Level level, const ImageCache& images, OpenBake bake) {
    if (m_images.merge(images)) {
        m_lights.forEach([&](LightHandle light) { m_lights.setImage(light, imageOf(m_lights[light])); });
    }
    setChunkBake(handle, std::move(bake));
    return m_chunks[handle.index].contents.replace(std::move(level), true, m_lights, m_walls, m_casters, m_areas,
                                                   m_images);
}

void World::removeChunk(LevelHandle handle) {
    LevelContents& contents = m_chunks[handle.index].contents;
    std::set<std::filesystem::path> images;
    const auto note = [&](const Light& light) {
        if (light.shape == Shape::Image) images.insert(light.image);
    };
    forEachPreset(contents.level(), note);
    std::ranges::for_each(contents.level().lights, note);
    for (const LightHandle light : contents.lights()) {
        if (m_lights.contains(light)) note(m_lights[light]);
    }
    contents.removeFrom(m_lights, m_walls, m_areas);
    setChunkBake(handle, {});
    m_chunks.remove(handle);
    if (!images.empty()) forgetUnused(std::move(images));
}

void World::forgetUnused(std::set<std::filesystem::path> images) {
    const auto keep = [&](const Light& light) {
        if (light.shape == Shape::Image) images.erase(light.image);
    };
    forEachPreset(m_main.level(), keep);
    m_lights.forEach([&](LightHandle light) { keep(m_lights[light]); });
    for (const std::filesystem::path& image : images) m_images.forget(image);
}

void World::setChunkBake(LevelHandle handle, OpenBake bake) {
    Chunk& chunk = m_chunks[handle.index];
    chunk.bake = std::move(bake);
    m_bounce->set(handle.index + 1, chunk.bake.bounce, chunk.offset);
    tellScene();
}

void World::setSettings(const Settings& settings) {
    if (settings.ambient != m_settings.ambient) m_ambientActivity.note(m_scene.draw());
    if (settings.sun != m_settings.sun) m_sunActivity.note(m_scene.draw());
    m_settings = settings;
    tellScene();
}

void World::setBake(OpenBake bake) {
    m_bake = std::move(bake);
    tellScene();
}

void World::tellScene() {
    m_bounce->set(0, m_settings.bounce > 0 ? m_bake.bounce : nullptr);
    m_scene.setBounce(m_bounce->empty() ? nullptr : m_bounce);
    m_scene.setSettings(m_settings);
}

void World::setMicroseconds(std::int64_t microseconds) {
    m_scene.setTime(static_cast<double>(microseconds) / 1e6);
    m_lights.advanceFlashes(std::exchange(m_microseconds, microseconds), microseconds);
}

void World::castAhead() {
    if (!std::exchange(m_hasCastAhead, true)) m_scene.castAhead(std::chrono::milliseconds(20), m_shadowBudget / 2);
}

}  // namespace lightbake::engine
