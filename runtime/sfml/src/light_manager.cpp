// A manager's lifetime, units, settings, clock, hour and state.
#include <fmt/core.h>

#include <cmath>
#include <lightbake/fields.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/moment.hpp>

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

const Settings& LightManager::getPosedSettings() const {
    return impl().scene.settings();
}

bool LightManager::setHour(float hour) {
    if (!std::isfinite(hour))
        return impl().refuse(fmt::format("an hour must be a finite number, and this is {}", hour));
    const float wrapped = std::fmod(hour, 24.F);
    impl().world.setHour(wrapped < 0 ? std::fmod(wrapped + 24, 24.F) : wrapped);
    return true;
}

float LightManager::getHour() const {
    return impl().world.timeline().hour();
}

bool LightManager::setState(std::string_view state, sf::Time fade) {
    const State* found = findState(getLevel().states, state);
    if (!found && !meansNoState(state)) return impl().refuse(describeUnknownState(getLevel(), state));
    impl().loader.setState(found, fade.asMicroseconds());
    return true;
}

const std::string& LightManager::getState() const {
    return impl().world.timeline().active().name;
}

void LightManager::settle() {
    impl().world.settle();
}

bool LightManager::setBounceBudget(sf::Time time, unsigned threads) {
    constexpr unsigned maxThreads = 64;
    if (time < sf::Time::Zero || time > sf::seconds(60) || threads < 1 || threads > maxThreads) {
        return impl().refuse(fmt::format("bounce takes 0 to 60 seconds and 1 to {} threads, and this is {} and {}",
                                         maxThreads, time.asSeconds(), threads));
    }
    impl().world.shownBounce().setBudget(std::chrono::microseconds(time.asMicroseconds()), threads);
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
