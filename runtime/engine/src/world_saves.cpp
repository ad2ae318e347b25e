// Turns a world into a saved game, and back.
#include <lightbake/engine/world.hpp>
#include <unordered_map>
#include <utility>

namespace lightbake::engine {
namespace {

/// Where each thing is in a saved list, by its handle's generation.
using SavedIndices = std::unordered_map<std::uint64_t, std::size_t>;

template <typename Thing>
SavedIndices savedIndicesOf(const std::vector<Handle<Thing>>& all) {
    SavedIndices indices;
    for (std::size_t index = 0; index < all.size(); ++index) indices.emplace(all[index].generation, index);
    return indices;
}

/// Leaves out the handles that are stale.
template <typename Thing>
std::vector<std::size_t> indicesOf(const std::vector<Handle<Thing>>& handles, const SavedIndices& all) {
    std::vector<std::size_t> indices;
    for (const Handle<Thing> handle : handles) {
        if (const auto found = all.find(handle.generation); found != all.end()) indices.push_back(found->second);
    }
    return indices;
}

template <typename Thing>
std::vector<Handle<Thing>> handlesAt(const std::vector<std::size_t>& indices, const std::vector<Handle<Thing>>& all) {
    std::vector<Handle<Thing>> handles;
    for (const std::size_t index : indices) {
        if (index < all.size()) handles.push_back(all[index]);  // Past the end are the cells of the grid.
    }
    return handles;
}

}  // namespace

Level World::snapshot() const {
    Level level = m_main.level();
    level.settings = m_settings;
    SavedGame& saved = level.savedGame.emplace(SavedGame{m_microseconds, m_walls.gridRects(), m_pixelsPerUnit});
    level.hour = m_timeline.hour();
    saved.state = m_timeline.active();
    const std::vector<LightHandle> lights = m_lights.handles();
    level.lights.clear();
    for (const LightHandle handle : lights) {
        Light light = m_lights.toSave(handle);
        if (const auto hold = m_lights.holdOf(handle)) saved.heldLights[level.lights.size()] = *hold;
        if (const auto flash = m_lights.flashOf(handle)) {
            saved.flashes.push_back({level.lights.size(), flash->elapsed, flash->duration, light.intensity});
            light.intensity = m_lights.fadedIntensityOf(handle);
        }
        m_images.copyFileOf(light, saved.images);
        level.lights.push_back(std::move(light));
    }
    for (const auto& [name, preset] : level.presets) m_images.copyFileOf(preset, saved.images);
    m_images.copyFileOf(level.defaults, saved.images);

    const std::vector<WallHandle> walls = m_walls.handles();
    level.walls.clear();
    for (const WallHandle handle : walls) {
        if (const auto hold = m_walls.holdOf(handle)) saved.heldWalls[level.walls.size()] = *hold;
        level.walls.push_back(m_walls[handle]);
    }
    for (const Rect& rect : saved.grid) level.walls.push_back({rect});

    const std::vector<AreaHandle> areas = m_areas.handles();
    level.areas.clear();
    for (const AreaHandle handle : areas) level.areas.push_back(m_areas[handle]);

    saved.casters = savedCasters(lights);

    if (m_chunks.size() == 0) return level;
    const SavedIndices lightIndices = savedIndicesOf(lights);
    const SavedIndices wallIndices = savedIndicesOf(walls);
    const SavedIndices areaIndices = savedIndicesOf(areas);
    for (const LevelHandle handle : m_chunks.handles()) {
        const Chunk& chunk = m_chunks[handle.index];
        saved.chunks.push_back({chunk.path, chunk.offset, indicesOf(chunk.contents.lights(), lightIndices),
                                indicesOf(chunk.contents.walls(), wallIndices),
                                indicesOf(chunk.contents.areas(), areaIndices)});
    }
    return level;
}

std::vector<SavedCaster> World::savedCasters(const std::vector<LightHandle>& lights) const {
    const std::vector<CasterHandle> handles = m_casters.handles();
    const SavedIndices indices = savedIndicesOf(handles);
    std::vector<SavedCaster> casters;
    casters.reserve(handles.size());
    for (const CasterHandle handle : handles) casters.push_back({m_casters[handle]});
    for (std::size_t light = 0; light < lights.size(); ++light) {
        if (const CasterHandle owner = m_casters.ownerOf(lights[light])) {
            casters[indices.at(owner.generation)].lights.push_back(light);
        }
    }
    return casters;
}

void World::adoptAll() {
    Level all = snapshot();
    all.walls.resize(all.walls.size() - all.savedGame->grid.size());  // The grid stays the game's.
    std::set<std::uint64_t> adopted;
    const auto adopt = [&](const auto& handles, const auto& loaded) {
        const SavedIndices known = savedIndicesOf(loaded);
        for (const auto handle : handles) {
            if (!known.contains(handle.generation) || m_adopted.contains(handle.generation))
                adopted.insert(handle.generation);
        }
        return handles;
    };
    m_main = {std::move(all), adopt(m_lights.handles(), m_main.lights()), adopt(m_walls.handles(), m_main.walls()),
              adopt(m_areas.handles(), m_main.areas()), adopt(m_casters.handles(), m_main.casters())};
    m_chunks.forEach([&](LevelHandle chunk) {
        if (!std::exchange(m_chunks[chunk.index].cameWithLevel, true) || m_adopted.contains(chunk.generation))
            adopted.insert(chunk.generation);
    });
    m_adopted = std::move(adopted);
}

void World::releaseAdopted() {
    if (m_adopted.empty()) return;
    const auto withoutAdopted = [&](auto handles) {
        for (auto& handle : handles) {
            if (m_adopted.contains(handle.generation)) handle = {};
        }
        return handles;
    };
    m_main = {m_main.level(), withoutAdopted(m_main.lights()), withoutAdopted(m_main.walls()),
              withoutAdopted(m_main.areas()), withoutAdopted(m_main.casters())};
    m_chunks.forEach(
        [&](LevelHandle chunk) { m_chunks[chunk.index].cameWithLevel &= !m_adopted.contains(chunk.generation); });
    m_adopted.clear();
}

void World::restore(Level& level, bool isReload) {
    const std::vector<Rect> grid = takeGridFrom(level.walls, *level.savedGame);
    const std::optional<SavedGame>& old = m_main.level().savedGame;
    if (isReload ? !old || old->grid != grid : !grid.empty()) m_walls.restoreGrid(grid);
    if (isReload) return;
    setMicroseconds(level.savedGame->microseconds);
    m_pixelsPerUnit = level.savedGame->pixelsPerUnit.value_or(m_pixelsPerUnit);
}

void World::restoreTheRest() {
    const SavedGame& saved = *m_main.level().savedGame;
    for (const SavedFlash& flash : saved.flashes) {
        const LightHandle light = m_main.lights()[flash.light];
        m_lights.setField(light, &Light::intensity, flash.intensity);
        m_lights.setFlash(light, Flash{flash.elapsed, flash.duration});
    }
    for (const auto& [index, hold] : saved.heldLights) m_lights.setHold(m_main.lights()[index], hold);
    for (const auto& [index, hold] : saved.heldWalls) {
        if (index < m_main.walls().size()) m_walls.setHold(m_main.walls()[index], hold);
    }
    for (const SavedChunk& from : saved.chunks) {
        const LevelHandle handle = addChunk(from.path, from.offset);
        Chunk& chunk = m_chunks[handle.index];
        chunk.contents = {{},
                          handlesAt(from.lights, m_main.lights()),
                          handlesAt(from.walls, m_main.walls()),
                          handlesAt(from.areas, m_main.areas())};
        chunk.cameWithLevel = true;
    }
    // The first frame must be the one that was saved.
    m_shownBounce.clear();
    m_shownBounce.settle();
}

}  // namespace lightbake::engine
