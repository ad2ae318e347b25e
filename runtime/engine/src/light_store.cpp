#include <lightbake/engine/light_store.hpp>

namespace lightbake::engine {

LightHandle LightStore::add(const Light& light, const lighting::LightImage* image) {
    const LightHandle handle = m_pool.add();
    if (handle.index == m_activities.size()) m_activities.emplace_back();
    followsDefaults(handle) = false;
    reset(handle, light, image);
    return handle;
}

void LightStore::set(LightHandle handle, const Light& light, const lighting::LightImage* image) {
    Entry& entry = m_pool[handle.index];
    if (entry.light == light && entry.image == image) return;
    if (entry.light.id != light.id || light.flicker.seed != 0) entry.seed = lighting::flickerSeed(light);
    assign(handle, light, image);
    noteChange(handle.index);
}

void LightStore::reset(LightHandle handle, const Light& light, const lighting::LightImage* image) {
    m_pool[handle.index].seed = lighting::flickerSeed(light);
    m_activities[handle.index] = {};
    assign(handle, light, image);
    tellScene(handle.index);
}

void LightStore::setImage(LightHandle handle, const lighting::LightImage* image) {
    if ((*this)[handle].shape != Shape::Image) return;
    m_pool[handle.index].image = image;
    // The new picture may be at the address of an old one, so nothing of the light is kept.
    m_scene.removeLight(handle.index);
    tellScene(handle.index);
}

void LightStore::remove(LightHandle handle) {
    m_pool.rename(handle, std::exchange(m_pool[handle.index].light.id, {}), {});
    m_scene.removeLight(handle.index);
    m_pool.remove(handle);
}

Light LightStore::withSeed(LightHandle handle) const {
    const Entry& entry = m_pool[handle.index];
    Light light = entry.light;
    if (entry.seed != lighting::flickerSeed(light)) light.flicker.seed = entry.seed;
    return light;
}

void LightStore::assign(LightHandle handle, const Light& light, const lighting::LightImage* image) {
    Entry& entry = m_pool[handle.index];
    m_pool.rename(handle, entry.light.id, light.id);
    entry.light = light;
    entry.light.flicker.seed = 0;
    entry.image = image;
}

void LightStore::tellScene(std::uint32_t index) {
    const Entry& entry = m_pool[index];
    m_scene.setLight(index, entry.light, entry.seed, entry.image);
}

void LightStore::noteChange(std::uint32_t index) {
    const std::uint64_t shapeBefore = m_scene.shapeRevisionOf(index);
    tellScene(index);
    m_activities[index].any.note(m_scene.draw());
    if (m_scene.shapeRevisionOf(index) != shapeBefore) m_activities[index].shape.note(m_scene.draw());
}

}  // namespace lightbake::engine
