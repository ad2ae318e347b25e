#include "world.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "name_order.hpp"

namespace lightbake::runtime {
namespace {

template <typename Thing>
struct Carried {
    Handle<Thing> handle;  ///< False for a new thing.
    bool isUnedited = false;
};

/// Hands the handles of the old things to the new ones: by id, else to an equal thing at the same place in the list,
/// counted from either end. Removes the old things that are left.
template <typename Thing, typename Store>
std::vector<Carried<Thing>> carryOver(Store& store, std::vector<Handle<Thing>> handles, const std::vector<Thing>& old,
                                      const std::vector<Thing>& things) {
    std::map<std::string_view, std::size_t, NameOrder> byId;
    for (std::size_t index = 0; index < old.size(); ++index) {
        if (!old[index].id.empty()) byId.emplace(old[index].id, index);
    }
    std::vector<Carried<Thing>> carried(things.size());
    for (std::size_t index = 0; index < things.size(); ++index) {
        const auto take = [&](std::size_t from) {
            if (carried[index].handle || !handles[from]) return;
            carried[index] = {std::exchange(handles[from], {}), old[from] == things[index]};
        };
        if (const auto named = byId.find(things[index].id); named != byId.end()) take(named->second);
        for (const std::size_t from : {index, index + old.size() - things.size()}) {
            if (from < old.size() && old[from] == things[index]) take(from);
        }
    }
    // Backwards, so that the new things take the free places in order.
    for (auto left = handles.rbegin(); left != handles.rend(); ++left) {
        if (store.contains(*left)) store.remove(*left);
    }
    return carried;
}

template <typename Thing, typename Store>
void removeAllBut(Store& store, std::vector<Handle<Thing>> kept) {
    std::sort(kept.begin(), kept.end());
    const std::vector<Handle<Thing>> all = store.handles();
    for (auto handle = all.rbegin(); handle != all.rend(); ++handle) {
        if (!std::binary_search(kept.begin(), kept.end(), *handle)) store.remove(*handle);
    }
}

}  // namespace

World::World()
    : m_walls([this](const geometry::Box& area) { m_lights.wallsChangedIn(area); }), m_lights(m_walls.geometry()) {}

std::vector<LightHandle> World::setLevel(Level level, ImageShelf images, bool isReload) {
    m_images = std::move(images);
    const auto imageOf = [this](const Light& light) { return m_images.imageOf(light).value_or(nullptr); };

    const auto walls = carryOver(m_walls, std::exchange(m_levelWalls, {}), m_level.walls, level.walls);
    for (std::size_t index = 0; index < walls.size(); ++index) {
        WallHandle& handle = m_levelWalls.emplace_back(walls[index].handle);
        if (isReload && walls[index].isUnedited) continue;
        if (m_walls.contains(handle)) {
            m_walls.replace(handle, level.walls[index]);
        } else {
            handle = m_walls.add(level.walls[index]);
        }
    }

    const auto lights = carryOver(m_lights, std::exchange(m_levelLights, {}), m_level.lights, level.lights);
    for (const LightHandle handle : m_lights.handles()) m_lights.setImage(handle, imageOf(m_lights[handle]));
    std::vector<LightHandle> asTyped;
    for (std::size_t index = 0; index < lights.size(); ++index) {
        const Light& light = level.lights[index];
        LightHandle& handle = m_levelLights.emplace_back(lights[index].handle);
        if (isReload && lights[index].isUnedited) continue;
        if (m_lights.contains(handle)) {
            m_lights.reset(handle, light, imageOf(light));
        } else {
            handle = m_lights.add(light, imageOf(light));
        }
        asTyped.push_back(handle);
    }

    setSettings(level.settings);
    m_ambientActivity = {};
    m_hasCastAhead = false;
    m_level = std::move(level);
    return asTyped;
}

void World::adoptAll() {
    Level all = snapshot();
    m_levelLights = m_lights.handles();
    m_levelWalls = m_walls.handles();
    all.walls.resize(m_levelWalls.size());  // The grid stays the game's.
    m_level = std::move(all);
}

void World::removeGameMade() {
    removeAllBut(m_lights, m_levelLights);
    removeAllBut(m_walls, m_levelWalls);
    m_walls.setGrid({}, {});
}

Level World::snapshot() const {
    Level level = m_level;
    level.settings = m_settings;
    level.lights.clear();
    for (const LightHandle handle : m_lights.handles()) level.lights.push_back(m_lights[handle]);
    level.walls.clear();
    for (const WallHandle handle : m_walls.handles()) level.walls.push_back(m_walls[handle]);
    for (const Rect& rect : m_walls.gridRects()) level.walls.push_back({rect});
    return level;
}

void World::setSettings(const Settings& settings) {
    if (!(settings.ambient == m_settings.ambient)) m_ambientActivity.note(m_lights.draw());
    m_settings = settings;
    m_lights.setWallLightDepth(settings.wallLightDepth);
}

void World::setBounce(std::shared_ptr<lighting::TiledBounce> bounce) {
    m_bounce = std::move(bounce);
    ++m_bounceRevision;
    setBounceBudget(m_bounceBudget);
}

void World::setBounceBudget(std::size_t bytes) {
    m_bounceBudget = bytes;
    if (m_bounce) m_bounce->setMemoryBudget(bytes);
}

void World::castAhead() {
    if (!std::exchange(m_hasCastAhead, true)) m_lights.castAhead(std::chrono::milliseconds(20), m_shadowBudget / 2);
}

Color World::lightAt(Point point) {
    trimShadows();
    // Nothing shines that far out, and the ambient is the same everywhere.
    if (!std::isfinite(point.x + point.y)) point = {1e9, 1e9};
    const auto cell = geometry::Region::at({point.x, point.y}, m_settings.pixelSize);
    m_lights.gather(cell.box(), seconds(), m_found);
    m_lamps.clear();
    for (const std::uint32_t index : m_found) m_lamps.push_back(m_lights.lampOf(index));
    lighting::shade(surround(), m_lamps, cell, m_rows);
    return m_rows.at(0, 0);
}

}  // namespace lightbake::runtime
