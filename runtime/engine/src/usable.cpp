#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/engine/usable.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/moment.hpp>
#include <lightbake/text.hpp>

namespace lightbake::engine {
namespace {

bool isUsable(const Zone& zone) {
    return isValid(zone.outline) && hasValidValues(Scope::Zone, &zone) && (zone.min || zone.max) &&
           zone.min.value_or(0) <= zone.max.value_or(1);
}

std::string whyUnusable(const Zone& zone) {
    if (!isValid(zone.outline)) return describeInvalid(zone.outline);
    if (!hasValidValues(Scope::Zone, &zone)) return describeInvalidValue(Scope::Zone, &zone);
    return R"(a zone needs a "min" or a "max", and no "min" above its "max")";
}

bool isUsable(const State& state) {
    return hasValidValues(Scope::Keyframe, &state);
}

std::string whyUnusable(const State& state) {
    return describeInvalidValue(Scope::Keyframe, &state);
}

std::optional<std::string> faultOfTimeline(const Level& level) {
    if (level.day.size() > limits::keyframes || level.states.size() > limits::states)
        return fmt::format("a level may have at most {} keyframes and {} states", limits::keyframes, limits::states);
    if (const Key& hour = *findKey(Scope::Level, "hour"); !isInRange(hour, level.hour))
        return describeOutOfRange(hour, fmt::format("{}", level.hour));
    if (std::ranges::adjacent_find(level.day, {}, &State::hour) != level.day.end())
        return "two of the level's keyframes are at one hour";
    for (const State& state : level.states) {
        if (meansNoState(state.name) || !isUtf8(state.name) || findState(level.states, state.name) != &state)
            return R"(each of the level's states needs a name of its own, other than "default")";
    }
    return std::nullopt;
}

bool fitsItsLevel(const SavedGame& saved, const Level& level) {
    const auto isSound = [&level](const auto& part) { return fits(part, level); };
    return isValidPixelsPerUnit(saved.pixelsPerUnit.value_or(1)) && std::ranges::all_of(saved.flashes, isSound) &&
           saved.chunks.size() <= limits::addedLevels && std::ranges::all_of(saved.chunks, isSound) &&
           saved.casters.size() <= limits::casters && std::ranges::all_of(saved.casters, isSound) &&
           fits(saved.state, level) && saved.heldLights.lower_bound(level.lights.size()) == saved.heldLights.end() &&
           saved.heldWalls.lower_bound(level.walls.size()) == saved.heldWalls.end();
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

bool isUsable(const Area& area) {
    return !std::holds_alternative<Line>(area.outline) && isValid(area.outline) && hasValidValues(Scope::Area, &area);
}

bool isUsable(const Settings& settings) {
    const Level level{.settings = settings};
    return hasValidValues(Scope::Level, &level);
}

std::string whyUnusable(const Light& light) {
    if (!hasValidValues(Scope::Light, &light)) return describeInvalidValue(Scope::Light, &light);
    return fmt::format(
        R"(a light may reach at most {} pixels, and its "radius" of {} times its "stretch" of {} is more)",
        limits::reach, light.radius, light.stretch);
}

std::string whyUnusable(const Wall& wall) {
    return isValid(wall.outline) ? describeInvalidValue(Scope::Wall, &wall) : describeInvalid(wall.outline);
}

std::string whyUnusable(const Area& area) {
    if (std::holds_alternative<Line>(area.outline)) return "a line has no inside, so it cannot be an area";
    return isValid(area.outline) ? describeInvalidValue(Scope::Area, &area) : describeInvalid(area.outline);
}

std::string whyUnusable(const Settings& settings) {
    const Level level{.settings = settings};
    return describeInvalidValue(Scope::Level, &level);
}

std::optional<std::string> faultOf(const Level& level) {
    const Size size = level.size.value_or(Size{1, 1});
    const auto [shorter, longer] = std::minmax(size.width, size.height);
    if (shorter < 1 || longer > limits::side) {
        return describeOutOfRange(*findKey(Scope::Level, "size"), fmt::format("[{}, {}]", size.width, size.height));
    }
    if (!isWithinLimits(level.origin)) return "the level's origin is past the limit on coordinates";
    std::optional<std::string> fault;
    const auto check = [&fault](const auto& thing, std::string_view name, std::optional<std::size_t> index = {}) {
        if (fault || isUsable(thing)) return;
        fault =
            fmt::format("in the level's {}{}, {}", name, index ? fmt::format("[{}]", *index) : "", whyUnusable(thing));
    };
    const auto checkAll = [&check](const auto& things, std::string_view name) {
        for (std::size_t index = 0; index < things.size(); ++index) check(things[index], name, index);
    };
    check(level.settings, "settings");
    check(level.defaults, "defaults");
    for (const auto& [name, preset] : level.presets) check(preset, "presets");
    checkAll(level.lights, "lights");
    checkAll(level.walls, "walls");
    checkAll(level.areas, "areas");
    checkAll(level.zones, "zones");
    checkAll(level.day, "day");
    checkAll(level.states, "states");
    if (!fault) fault = faultOfTimeline(level);
    if (!fault && level.savedGame && !fitsItsLevel(*level.savedGame, level)) {
        return "the level's saved game has a value out of range, or refers to something that is not there";
    }
    return fault;
}

}  // namespace lightbake::engine
