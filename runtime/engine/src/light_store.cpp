#include <lightbake/engine/light_store.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/text.hpp>
#include <utility>

namespace lightbake::engine {

std::string LightStore::describeLimit() {
    return "there may be at most " + counted(limits::lights, "light") + " in all";
}

LightHandle LightStore::add(const Light& light, const lighting::LightImage* image, PlacedBy placedBy) {
    const LightHandle handle = m_pool.add();
    if (handle.index == m_activities.size()) m_activities.emplace_back();
    followsDefaults(handle) = false;
    m_pool[handle.index].placedBy = placedBy;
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
    m_activities[handle.index] = {.isFlash = m_activities[handle.index].isFlash};
    assign(handle, light, image);
    tellScene(handle.index);
}

void LightStore::setImage(LightHandle handle, const lighting::LightImage* image) {
    if ((*this)[handle].shape != Shape::Image) return;
    m_pool[handle.index].image = image;
    // The new picture may be at the address of an old one, so nothing of the light is kept but its owner.
    const Scene::CasterId owner = m_scene.ownerOf(handle.index);
    m_scene.removeLight(handle.index);
    tellScene(handle.index);
    m_scene.setOwner(handle.index, owner);
}

void LightStore::setPlacedBy(LightHandle handle, PlacedBy placedBy) {
    if (std::exchange(m_pool[handle.index].placedBy, placedBy) != placedBy) tellScene(handle.index);
}

void LightStore::setFlash(LightHandle handle, std::optional<Flash> flash) {
    const bool wasFlash = std::exchange(m_activities[handle.index].isFlash, flash.has_value());
    if (flash) {
        Fade& fade = fadeOf(handle.index);
        fade.flash = *flash;
        if (!std::exchange(fade.isListed, true)) m_flashes.push_back(handle.index);
    }
    if (flash || wasFlash) tellScene(handle.index);
}

std::optional<Flash> LightStore::flashOf(LightHandle handle) const {
    return m_activities[handle.index].isFlash ? std::optional(m_fades[handle.index]->flash) : std::nullopt;
}

float LightStore::fadedIntensityOf(LightHandle handle) const {
    const Flash& flash = m_fades[handle.index]->flash;
    return (*this)[handle].intensity *
           static_cast<float>(1 - static_cast<double>(flash.elapsed) / static_cast<double>(flash.duration));
}

void LightStore::advanceFlashes(std::int64_t from, std::int64_t to) {
    // Unsigned, so that nothing overflows, and a time before a flash's start counts as far past its end.
    const std::uint64_t step = static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
    if (step == 0) return;
    std::erase_if(m_flashes, [&](std::uint32_t index) {
        Fade& fade = *m_fades[index];
        if (m_activities[index].isFlash) {
            const std::uint64_t elapsed = static_cast<std::uint64_t>(fade.flash.elapsed) + step;
            if (elapsed < static_cast<std::uint64_t>(fade.flash.duration)) {
                fade.flash.elapsed = static_cast<std::int64_t>(elapsed);
                tellScene(index);
                return false;
            }
            remove(handleAt(index));
        }
        fade.isListed = false;
        return true;
    });
}

void LightStore::remove(LightHandle handle) {
    m_activities[handle.index].isFlash = false;
    m_pool.rename(handle, std::exchange(m_pool[handle.index].light.id, {}), {});
    joinGroup(handle.index, {});
    m_scene.removeLight(handle.index);
    m_bounce.removeLight(handle.index);
    m_pool.remove(handle);
}

Light LightStore::withSeed(LightHandle handle) const {
    const Entry& entry = m_pool[handle.index];
    Light light = entry.light;
    if (entry.seed != lighting::flickerSeed(light)) light.flicker.seed = entry.seed;
    return light;
}

Light LightStore::toSave(LightHandle handle) const {
    Light light = withSeed(handle);
    if (!mayBounce(handle.index)) light.bounces = false;
    return light;
}

void LightStore::assign(LightHandle handle, const Light& light, const lighting::LightImage* image) {
    Entry& entry = m_pool[handle.index];
    m_pool.rename(handle, entry.light.id, light.id);
    entry.light = light;
    entry.light.flicker.seed = 0;
    entry.light.resolved = {true};
    entry.image = image;
    joinGroup(handle.index, light.group);
}

bool LightStore::mayBounce(std::uint32_t index) const {
    // A light bounces at its dimmest, which for a flash is 0.
    return !m_activities[index].isFlash &&
           m_pool[index].light.bounces.value_or(m_pool[index].placedBy == PlacedBy::Level);
}

LightStore::Fade& LightStore::fadeOf(std::uint32_t index) {
    if (index >= m_fades.size()) m_fades.resize(m_activities.size());
    if (!m_fades[index]) m_fades[index] = std::make_unique<Fade>();
    return *m_fades[index];
}

void LightStore::tellScene(std::uint32_t index) {
    Entry& entry = m_pool[index];
    entry.factor = factorOf(entry);
    const Light* shown = &entry.light;
    if (entry.group || m_activities[index].isFlash) {
        Light& changed = fadeOf(index).shown = entry.light;
        if (m_activities[index].isFlash) changed.intensity = fadedIntensityOf(handleAt(index));
        applyFactor(changed, entry.factor);
        shown = &changed;
    }
    m_scene.setLight(index, *shown, entry.seed, entry.image);
    if (!m_bounce.hasBounce()) return;
    mayBounce(index) ? m_bounce.setLight(index, *shown, entry.image) : m_bounce.removeLight(index);
}

void LightStore::tellBounce() {
    m_pool.forEach([this](LightHandle handle) { tellScene(handle.index); });
}

void LightStore::noteChange(std::uint32_t index) {
    const std::uint64_t shapeBefore = m_scene.shapeRevisionOf(index);
    tellScene(index);
    m_activities[index].any.note(m_scene.draw());
    if (m_scene.shapeRevisionOf(index) != shapeBefore) m_activities[index].shape.note(m_scene.draw());
}

}  // namespace lightbake::engine
