#include <algorithm>
#include <lightbake/engine/usable.hpp>
#include <lightbake/engine/world.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/moment.hpp>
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

/// The level's defaults count as a preset.
void forEachPreset(const Level& level, const auto& visit) {
    visit(level.defaults);
    for (const auto& [name, preset] : level.presets) visit(preset);
}

}  // namespace

std::vector<LightHandle> World::setLevel(Level level, ImageCache images, bool isReload, OpenBake bake) {
    for (const LevelHandle chunk : m_chunks.handles()) {
        if (!isReload && m_chunks[chunk.index].cameWithLevel) removeChunk(chunk);
    }
    // What is shown of another level must not fade into this one.
    if (!isReload && (level.path.empty() || level.path != m_main.level().path)) m_shownBounce.clear();
    forgetImagesOfBounce();
    const ImageCache oldImages = std::exchange(m_images, std::move(images));
    m_lights.forEach([&](LightHandle handle) {
        m_images.keepFileOf(m_lights[handle], oldImages);
        m_lights.setImage(handle, imageOf(m_lights[handle]));
    });
    if (level.savedGame) restore(level, isReload);
    m_scene.setFloor(lighting::floorOf(level));
    setTimeline(level, isReload);
    if (isReload) {
        followPresets(level);
        Level played{.settings = m_settings};
        applyChanges(Scope::Level, &m_main.level(), &level, &played);
        setSettings(played.settings);
    } else {
        setSettings(level.settings);
    }
    std::vector<LightHandle> switchedByFile =
        m_main.replace(std::move(level), isReload, m_lights, m_walls, m_casters, m_areas, m_images);
    m_areas.findTimedAreas();
    setBake(std::move(bake));
    if (!isReload && m_main.level().savedGame) restoreTheRest();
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

std::vector<LightHandle> World::setChunk(LevelHandle handle, Level level, const ImageCache& images) {
    if (m_images.findClash(images)) forgetImagesOfBounce();
    if (m_images.merge(images)) {
        m_lights.forEach([&](LightHandle light) { m_lights.setImage(light, imageOf(m_lights[light])); });
    }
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
    m_chunks.remove(handle);
    if (!images.empty()) forgetUnused(std::move(images));
}

void World::forgetUnused(std::set<std::filesystem::path> images) {
    const auto keep = [&](const Light& light) {
        if (light.shape == Shape::Image) images.erase(light.image);
    };
    forEachPreset(m_main.level(), keep);
    m_lights.forEach([&](LightHandle light) { keep(m_lights[light]); });
    if (!images.empty()) forgetImagesOfBounce();
    for (const std::filesystem::path& image : images) m_images.forget(image);
}

void World::forgetImagesOfBounce() {
    m_bounce->forgetImages();
    m_shownBounce.forgetImages();
}

void World::setBake(OpenBake bake) {
    std::optional<BounceInputs> inputs;
    if (bake.isExact) {
        const Level baked = levelAt(m_main.level());
        inputs = m_bounce->inputs().withNoEntries();
        inputs->setSettings(baked.settings, lighting::floorOf(baked));
        for (std::uint32_t id = 0; id < baked.lights.size(); ++id)
            inputs->setLight(id, baked.lights[id], imageOf(baked.lights[id]));
        for (std::uint32_t id = 0; id < baked.walls.size(); ++id) {
            if (baked.walls[id].enabled) inputs->setWall(id, baked.walls[id], id);
        }
    }
    m_bounce->setBake(std::move(bake.bounce), std::move(inputs));
}

void World::setBounceMemory(std::size_t bytes) {
    m_bounce->setMemoryBudget(bytes / 4);
    m_shownBounce.setMemoryBudget(bytes - bytes / 4);
}

void World::castAhead() {
    if (!std::exchange(m_hasCastAhead, true)) m_scene.castAhead(std::chrono::milliseconds(20), m_shadowBudget / 2);
}

}  // namespace lightbake::engine
