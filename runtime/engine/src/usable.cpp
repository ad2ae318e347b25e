#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/engine/usable.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/limits.hpp>

namespace lightbake::engine {
namespace {

bool isUsable(const Zone& zone) {
    return isValid(zone.outline) && hasValidValues(Scope::Zone, &zone) && (zone.min || zone.max) &&
           zone.min.value_or(0) <= zone.max.value_or(1);
}

}  // namespace

float fadedToZero(float value) {
    return std::isfinite(value) ? std::max(value, 0.F) : value;
}

float unwound(float degrees) {
    static const Key& angle = *findKey(Scope::Light, "angle");
    return isInRange(angle, degrees) ? degrees : std::fmod(degrees, 360.F);
}

Light normalized(Light light) {
    light.radius = fadedToZero(light.radius);
    light.intensity = fadedToZero(light.intensity);
    light.angle = unwound(light.angle);
    return light;
}

bool isWithinReachLimit(const Light& light) {
    return double{light.radius} * std::max(light.stretch, 1.F) <= limits::reach;
}

bool isUsable(const Light& light) {
    return hasValidValues(Scope::Light, &light) && isWithinReachLimit(light);
}

bool isUsable(const Wall& wall) {
    return isValid(wall.outline) && hasValidValues(Scope::Wall, &wall);
}

bool isUsable(const Settings& settings) {
    const Level level{.settings = settings};
    return hasValidValues(Scope::Level, &level);
}

std::optional<std::string> unusablePartOf(const Level& level) {
    const Size size = level.size.value_or(Size{1, 1});
    const auto [shorter, longer] = std::minmax(size.width, size.height);
    if (shorter < 1 || longer > limits::side || !isWithinLimits(level.origin)) return "size";
    if (!isUsable(level.settings)) return "settings";
    if (!isUsable(level.defaults)) return "defaults";
    for (const auto& [name, preset] : level.presets) {
        if (!isUsable(preset)) return "presets";
    }
    std::optional<std::string> part;
    const auto check = [&part](const auto& things, const std::string& name) {
        for (std::size_t index = 0; index < things.size() && !part; ++index) {
            if (!isUsable(things[index])) part = fmt::format("{}[{}]", name, index);
        }
    };
    check(level.lights, "lights");
    check(level.walls, "walls");
    check(level.zones, "zones");
    return part;
}

}  // namespace lightbake::engine
