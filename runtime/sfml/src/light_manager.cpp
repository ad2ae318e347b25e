// A manager's lifetime, units, settings and clock.
#include <fmt/core.h>

#include <lightbake/fields.hpp>
#include <lightbake/limits.hpp>

#include "light_manager_impl.hpp"

namespace lightbake {

LightManager::LightManager() : m_impl(std::make_unique<Impl>()) {}
LightManager::LightManager(LightManager&&) noexcept = default;
LightManager& LightManager::operator=(LightManager&&) noexcept = default;
LightManager::~LightManager() = default;

bool LightManager::setPixelsPerUnit(float pixels) {
    if (!isValidPixelsPerUnit(pixels)) {
        return impl().refuse(fmt::format("a unit takes {} to {} pixels, and this is {}", limits::minPixelsPerUnit,
                                         limits::maxPixelsPerUnit, pixels));
    }
    impl().world.setPixelsPerUnit(pixels);
    return true;
}

float LightManager::getPixelsPerUnit() const {
    return impl().world.pixelsPerUnit();
}

void LightManager::setAmbient(sf::Color color) {
    Settings settings = getSettings();
    settings.ambient = fromSfml(color);
    setSettings(settings);
}

bool LightManager::setSun(const Sun& sun) {
    Settings settings = getSettings();
    settings.sun = sun;
    settings.sun.angle = engine::unwound(sun.angle);
    settings.sun.intensity = engine::fadedToZero(sun.intensity);
    return setSettings(settings);
}

const Sun& LightManager::getSun() const {
    return getSettings().sun;
}

const Settings& LightManager::getSettings() const {
    return impl().world.settings();
}

bool LightManager::setSettings(const Settings& settings) {
    if (!impl().accepts(settings)) return false;
    impl().world.setSettings(settings);
    return true;
}

void LightManager::update(sf::Time elapsed) {
    setTime(getTime() + elapsed);
}

void LightManager::setTime(sf::Time time) {
    impl().world.setMicroseconds(time.asMicroseconds());
}

sf::Time LightManager::getTime() const {
    return sf::microseconds(impl().world.microseconds());
}

}  // namespace lightbake
