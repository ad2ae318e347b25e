#include <algorithm>
#include <cstdint>
#include <lightbake/engine/caster_store.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/text.hpp>
#include <utility>

namespace lightbake::engine {

std::string CasterStore::describeLimit() {
    return "there may be at most " + counted(limits::casters, "caster") + " in all";
}

CasterHandle CasterStore::add(const Caster& caster) {
    const CasterHandle handle = m_pool.add();
    replace(handle, caster);
    return handle;
}

void CasterStore::replace(CasterHandle handle, const Caster& caster) {
    Caster& kept = m_pool[handle.index].caster;
    if (kept == caster) return;
    const bool wasEnabled = kept.wall.enabled;
    m_pool.rename(handle, kept.wall.id, caster.wall.id);
    kept = caster;
    tellScene(handle, wasEnabled);
}

void CasterStore::setTransform(CasterHandle handle, Point position, float angle) {
    Caster& caster = m_pool[handle.index].caster;
    if (caster.position == position && caster.angle == angle) return;
    caster.position = position;
    caster.angle = angle;
    tellScene(handle, caster.wall.enabled);
}

void CasterStore::setEnabled(CasterHandle handle, bool enabled) {
    if (std::exchange(m_pool[handle.index].caster.wall.enabled, enabled) != enabled) tellScene(handle, !enabled);
}

void CasterStore::remove(CasterHandle handle) {
    Entry& entry = m_pool[handle.index];
    prune(entry.lights, handle);
    for (const LightHandle light : entry.lights) setOwner(light, {});
    entry.lights.clear();
    setEnabled(handle, false);
    m_pool.rename(handle, std::exchange(entry.caster.wall.id, {}), {});
    m_pool.remove(handle);
}

void CasterStore::setOwner(LightHandle light, CasterHandle owner) {
    if (ownerOf(light) == owner) return;
    m_scene.setOwner(light.index, sceneIdOf(owner));
    if (!owner) return;
    std::vector<LightHandle>& lights = m_pool[owner.index].lights;
    if (lights.size() == lights.capacity()) {
        // Or a body that owns one flash after another would list them all.
        prune(lights, owner);
        lights.reserve(2 * lights.size());
    }
    lights.push_back(light);
}

CasterHandle CasterStore::ownerOf(LightHandle light) const {
    const Scene::CasterId id = m_scene.ownerOf(light.index);
    return id == Scene::noCaster ? CasterHandle{} : m_pool.handleAt(id);
}

void CasterStore::prune(std::vector<LightHandle>& lights, CasterHandle owner) const {
    std::erase_if(lights, [&](LightHandle light) { return !m_lights.contains(light) || ownerOf(light) != owner; });
    std::sort(lights.begin(), lights.end());
    lights.erase(std::unique(lights.begin(), lights.end()), lights.end());
}

void CasterStore::tellScene(CasterHandle handle, bool wasEnabled) {
    const auto& [wall, position, angle] = (*this)[handle];
    if (wall.enabled) {
        m_scene.setCaster(handle.index, wall, position, angle);
    } else if (wasEnabled) {
        m_scene.removeCaster(handle.index);
    }
}

void addSavedCasters(Scene& scene) {
    Scene::CasterId id = 0;
    for (const auto& [caster, lights] : castersOf(scene.level())) {
        if (caster.wall.enabled) scene.setCaster(id, caster.wall, caster.position, caster.angle);
        for (const std::size_t light : lights) scene.setOwner(static_cast<std::uint32_t>(light), id);
        ++id;
    }
}

}  // namespace lightbake::engine
