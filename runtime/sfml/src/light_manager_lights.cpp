// Making, finding and changing lights.
#include <fmt/core.h>

#include <cmath>
#include <lightbake/fields.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/text.hpp>
#include <set>

#include "light_manager_impl.hpp"

namespace lightbake {

const Light* LightManager::Impl::findPreset(std::string_view name) {
    const auto& presets = world.level().presets;
    if (const auto found = presets.find(lowerCase(name)); found != presets.end()) return &found->second;
    std::vector<std::string_view> names;
    for (auto known = presets.begin(); known != presets.end() && names.size() < namesToSearch; ++known)
        names.push_back(known->first);
    refuseName(name, names, "preset", "presets");
    return nullptr;
}

const Light* LightManager::Impl::resolve(const Light& given) {
    const bool takesPreset = !given.preset.empty() && !given.resolved.value;
    // Games add thousands of lights a frame, so one that needs no change is not copied.
    if (!takesPreset && world.pixelsPerUnit() == 1 && engine::isUsable(given)) return &given;

    static const Light plain;
    converted = given;
    scaleLengths(converted, toPixels());
    if (takesPreset) {
        const Light* preset = findPreset(given.preset);
        if (!preset) return nullptr;
        for (const Key& key : keysOf(Scope::Light)) {
            if (!key.required && haveSameValue(key, &given, &plain)) copyValue(key, preset, &converted);
        }
        converted.preset = lowerCase(given.preset);
    } else if (!given.resolved.value && given.radius == plain.radius) {
        converted.radius = plain.radius;  // The one length whose default is not 0.
    }
    converted = engine::normalized(std::move(converted));
    return accepts(converted) ? &converted : nullptr;
}

std::optional<const lighting::LightImage*> LightManager::Impl::imageOf(const Light& light) {
    const auto image = world.images().imageOf(light);
    if (!image) refuse(world.images().faultOf(light));
    return image;
}

LightHandle LightManager::Impl::add(const Light& light) {
    if (lights.size() >= limits::lights) return refuse<LightHandle>(engine::LightStore::describeLimit());
    const auto image = imageOf(light);
    return image ? lights.add(light, *image, PlacedBy::Game) : LightHandle{};
}

void LightManager::Impl::replace(LightHandle handle, const Light& light, const lighting::LightImage* image) {
    // Other units may round a position that is only copied.
    const Light& old = lights[handle];
    if (length(light.position - old.position) > 1e-3 || light.angle != old.angle)
        lights.setPlacedBy(handle, PlacedBy::Game);
    if (!world.timeline().groups().contains(light.group)) return lights.set(handle, light, image);
    Light own = light;
    own.enabled = old.enabled;
    const bool isSwitched = light.enabled != lights.isOn(handle);
    lights.set(handle, own, image);
    if (isSwitched) lights.switchAlone(handle, light.enabled);
}

LightHandle LightManager::Impl::addAt(sf::Vector2f position, const Light& model) {
    converted = model;
    converted.position = toPixels(position);
    return accepts(converted) ? add(converted) : LightHandle{};
}

template <typename Value>
bool LightManager::Impl::setField(LightHandle light, Value Light::*field, Value value, bool isInRange) {
    if (isInRange && lights.setField(light, field, value)) return true;
    if (!has(light)) return false;
    converted = lights[light];
    converted.*field = value;
    return refuse(engine::whyUnusable(converted));
}

template <typename Value>
bool LightManager::Impl::move(LightHandle light, Value Light::*field, Value value, bool isInRange) {
    if (isInRange && lights.contains(light) && lights[light].*field != value) lights.setPlacedBy(light, PlacedBy::Game);
    return setField(light, field, value, isInRange);
}

LightHandle LightManager::createLight(sf::Vector2f position) {
    const LightHandle handle = impl().addAt(position, getLevel().defaults);
    if (handle) impl().lights.followsDefaults(handle) = true;
    return handle;
}

LightHandle LightManager::createLight(sf::Vector2f position, std::string_view preset) {
    const Light* model = impl().findPreset(preset);
    return model ? impl().addAt(position, *model) : LightHandle{};
}

LightHandle LightManager::addLight(const Light& given) {
    Impl& self = impl();
    const Light* light = self.resolve(given);
    if (!light) return {};
    const bool followsTime = self.world.timeline().groups().contains(light->group);
    const bool ownEnabled = followsTime ? given.resolved.ownEnabled.value_or(light->enabled) : light->enabled;
    if (ownEnabled == light->enabled) return self.add(*light);
    Light own = *light;
    own.enabled = ownEnabled;
    return self.add(own);
}

LightHandle LightManager::createFlash(const Light& light, sf::Time duration) {
    if (duration <= sf::Time::Zero) {
        return impl().refuse<LightHandle>(
            fmt::format("a flash's duration must be above 0, and this is {} seconds", duration.asSeconds()));
    }
    const LightHandle handle = addLight(light);
    if (handle) impl().lights.setFlash(handle, engine::Flash{0, duration.asMicroseconds()});
    return handle;
}

bool LightManager::removeLight(LightHandle light) {
    Impl& self = impl();
    if (!self.has(light)) return false;
    self.lights.remove(light);
    return true;
}

LightHandle LightManager::findLight(std::string_view id) const {
    return impl().findIn(impl().lights, id, "light with the id");
}

LightHandle LightManager::findLight(std::string_view id, LevelHandle level) const {
    if (!impl().has(level)) return {};
    return impl().findAmong(impl().lights, impl().world.chunks()[level.index].contents.lights(), id,
                            "light of that level with the id");
}

LightHandle LightManager::findLevelLight(std::size_t index) const {
    const std::vector<LightHandle>& handles = impl().world.contents().lights();
    if (index >= handles.size()) {
        return impl().refuse<LightHandle>(
            fmt::format("the level has {}, so none has the index {}", counted(handles.size(), "light"), index));
    }
    if (contains(handles[index])) return handles[index];
    return impl().refuse<LightHandle>(fmt::format("the level's light with the index {} has been removed", index));
}

std::vector<LightHandle> LightManager::getLights() const {
    return impl().lights.handles();
}

std::size_t LightManager::getLightCount() const {
    return impl().lights.size();
}

bool LightManager::contains(LightHandle light) const {
    return impl().lights.contains(light);
}

std::optional<Light> LightManager::getLight(LightHandle light) const {
    if (!impl().has(light)) return std::nullopt;
    Light copy = impl().scaled(impl().lights[light], impl().toUnits());
    if (copy.enabled != impl().lights.isOn(light) && !impl().lights.holdOf(light))
        copy.resolved.ownEnabled = copy.enabled;
    copy.enabled = impl().lights.isOn(light);
    return copy;
}

bool LightManager::setLight(LightHandle light, const Light& given) {
    const Light* value = impl().has(light) ? impl().resolve(given) : nullptr;
    const auto image = value ? impl().imageOf(*value) : std::nullopt;
    if (image) impl().replace(light, *value, *image);
    return image.has_value();
}

std::optional<Light> LightManager::getPosedLight(LightHandle light) const {
    if (!impl().has(light)) return std::nullopt;
    const engine::PosedLight& posed = impl().scene.posed(light.index);
    return impl().scaled(lighting::withPose(*posed.light, posed.pose), impl().toUnits());
}

bool LightManager::setPosition(LightHandle light, sf::Vector2f position) {
    Impl& self = impl();
    const Point point = self.toPixels(position);
    return self.move(light, &Light::position, point, isWithinLimits(point));
}

bool LightManager::setColor(LightHandle light, sf::Color color) {
    return impl().setField(light, &Light::color, fromSfml(color));
}

bool LightManager::setIntensity(LightHandle light, float intensity) {
    static const Key& key = lightKey("intensity");
    intensity = engine::fadedToZero(intensity);
    return impl().setField(light, &Light::intensity, intensity, isInRange(key, intensity));
}

bool LightManager::setRadius(LightHandle light, float radius) {
    const float pixels = radius * getPixelsPerUnit();
    return impl().setField(light, &Light::radius, engine::fadedToZero(pixels), std::isfinite(pixels));
}

bool LightManager::setAngle(LightHandle light, float degrees) {
    const bool isFinite = std::isfinite(degrees);
    return impl().move(light, &Light::angle, isFinite ? engine::unwound(degrees) : degrees, isFinite);
}

bool LightManager::setEnabled(LightHandle light, bool enabled) {
    if (!impl().has(light)) return false;
    impl().lights.switchAlone(light, enabled);
    return true;
}

bool LightManager::setGroupEnabled(std::string_view group, bool enabled) {
    Impl& self = impl();
    if (self.loader.switchGroup(group, enabled)) return true;
    std::set<std::string_view, NameOrder> groups;
    self.lights.forEach([&](LightHandle light) {
        const std::string& name = self.lights[light].group;
        if (!name.empty() && groups.size() < Impl::namesToSearch) groups.insert(name);
    });
    return self.refuseName(group, std::vector(groups.begin(), groups.end()), "light in the group", "groups");
}

}  // namespace lightbake
