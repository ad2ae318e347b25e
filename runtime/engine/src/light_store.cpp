#include <lightbake/engine/light_store.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/text.hpp>
#include <utility>

namespace lightbake::engine {

std::string LightStore::describeLimit() {
    return "there may be at most " + counted(limits::lights, "light") + " in all";
}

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
    m_activities[handle.index] = {.isFlash = m_pool[handle.index].flash.has_value()};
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

void LightStore::setFlash(LightHandle handle, std::optional<Flash> flash) {
    Entry& entry = m_pool[handle.index];
    if (!flash && !entry.flash) return;
    entry.flash = flash;
    m_activities[handle.index].isFlash = flash.has_value();
    if (!std::exchange(entry.isListed, true)) m_flashes.push_back(handle.index);
    if (!entry.faded) entry.faded = std::make_unique<Light>();
    tellScene(handle.index);
}

float LightStore::fadedIntensityOf(LightHandle handle) const {
    const Entry& entry = m_pool[handle.index];
    if (!entry.flash) return entry.light.intensity;
    const double spent = static_cast<double>(entry.flash->elapsed) / static_cast<double>(entry.flash->duration);
    return static_cast<float>(entry.light.intensity * (1 - spent));
}

void LightStore::advanceFlashes(std::int64_t from, std::int64_t to) {
    // Unsigned, so that nothing overflows, and a time before a flash's start counts as far past its end.
    const std::uint64_t step = static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
    if (step == 0) return;
    std::erase_if(m_flashes, [&](std::uint32_t index) {
        Entry& entry = m_pool[index];
        if (entry.flash) {
            const std::uint64_t elapsed = static_cast<std::uint64_t>(entry.flash->elapsed) + step;
            if (elapsed < static_cast<std::uint64_t>(entry.flash->duration)) {
                entry.flash->elapsed = static_cast<std::int64_t>(elapsed);
                tellScene(index);
                return false;
            }
            remove(handleAt(index));
        }
        entry.isListed = false;
        return true;
    });
}

void LightStore::remove(LightHandle handle) {
    m_pool[handle.index].flash.reset();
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
    entry.light.resolved = {true};
    entry.image = image;
}

void LightStore::tellScene(std::uint32_t index) {
    const Entry& entry = m_pool[index];
    if (entry.flash) {
        *entry.faded = entry.light;
        entry.faded->intensity = fadedIntensityOf(handleAt(index));
    }
    m_scene.setLight(index, entry.flash ? *entry.faded : entry.light, entry.seed, entry.image);
}

void LightStore::noteChange(std::uint32_t index) {
    const std::uint64_t shapeBefore = m_scene.shapeRevisionOf(index);
    tellScene(index);
    m_activities[index].any.note(m_scene.draw());
    if (m_scene.shapeRevisionOf(index) != shapeBefore) m_activities[index].shape.note(m_scene.draw());
}

}  // namespace lightbake::engine
