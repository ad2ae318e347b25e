#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/conditions.hpp>
#include <lightbake/json.hpp>
#include <lightbake/moment.hpp>
#include <lightbake/os/shell.hpp>
#include <lightbake/text.hpp>

namespace lightbake {
namespace {

std::optional<Hold> holdOn(const std::map<std::size_t, Hold>& holds, std::size_t index) {
    const auto found = holds.find(index);
    return found == holds.end() ? std::nullopt : std::optional(found->second);
}

/// As a game's `setState` with no fade.
void enterState(const Level& level, const std::string& name, SavedGame& saved) {
    if (!meansNoState(name) && !findState(level.states, name))
        throw Failure(codes::usage, level.path, "--state: " + describeUnknownState(level, name));
    const State* const old = findState(level.states, saved.state.name);
    const State* const next = findState(level.states, name);
    for (const State* state : {old, next}) {
        if (!state || old == next) continue;
        std::erase_if(saved.heldLights, [&](const auto& held) {
            return held.second.until != Hold::Until::Switched && state->groups.contains(level.lights[held.first].group);
        });
        std::erase_if(saved.heldWalls,
                      [&](const auto& held) { return state->walls.contains(level.walls[held.first].id); });
    }
    saved.state = {name};
}

/// Returns which of the zones hold then.
std::vector<bool> flatten(Level& level, const Moment& moment) {
    SavedGame unsaved;
    SavedGame& saved = level.savedGame ? *level.savedGame : unsaved;
    if (moment.state) enterState(level, *moment.state, saved);
    const float hour = moment.hour.value_or(level.hour);
    std::vector<bool> holds;
    for (Zone& zone : level.zones) {
        holds.push_back(holdsIn(zone, findState(level.states, saved.state.name)) &&
                        (level.day.empty() || holdsAt(zone, hour)));
        zone.states.clear();
        zone.hours.reset();
    }
    if (!hasMoments(level)) return holds;

    Conditions conditions(level.day, hour, nullptr);
    conditions.setState(level.states, saved.state);
    for (Area& area : level.areas) area.ambient = conditions.ambientOf(area, level.settings.ambient);
    level.settings = conditions.over(level.settings);
    for (std::size_t index = 0; index < level.lights.size(); ++index) {
        Light& light = level.lights[index];
        applyFactor(light, conditions.factorOf(light.group, light.enabled, holdOn(saved.heldLights, index)));
    }
    for (std::size_t index = 0; index < level.walls.size(); ++index) {
        Wall& wall = level.walls[index];
        wall.enabled = conditions.stands(wall.id, wall.enabled, holdOn(saved.heldWalls, index));
    }
    level.hour = Level().hour;
    level.day.clear();
    level.states.clear();
    saved.state = {};
    saved.heldLights.clear();
    saved.heldWalls.clear();
    return holds;
}

template <typename Item>
void keepMarked(std::vector<Item>& items, const std::vector<bool>& marks) {
    std::vector<Item> kept;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (marks[index]) kept.push_back(std::move(items[index]));
    }
    items = std::move(kept);
}

}  // namespace

Moment parseMoment(std::string_view state, std::string_view hour) {
    Moment moment;
    if (!state.empty()) moment.state = trimmed(state);
    if (hour.empty()) return moment;
    const std::optional<double> number = parseHour(hour);
    if (!number || *number < 0 || *number > 24)
        throw Failure(codes::usage, {}, "--hour takes 0 to 24, not " + inQuotes(hour), "for example --hour 18.5");
    moment.hour = *number == 24 ? 0.F : std::abs(static_cast<float>(*number));
    return moment;
}

bool meansNoState(std::string_view name) {
    return name.empty() || equalsIgnoringCase(name, noState);
}

const State* findState(std::span<const State> states, std::string_view name) {
    const auto found =
        std::ranges::find_if(states, [name](const State& state) { return equalsIgnoringCase(state.name, name); });
    return found == states.end() ? nullptr : &*found;
}

std::string describeUnknownState(const Level& level, std::string_view name) {
    std::vector<std::string_view> names;
    names.reserve(level.states.size());
    for (const State& state : level.states) names.emplace_back(state.name);
    const std::string help = helpWithName(name, names, "states");
    return "there is no state " + inQuotes(name) + (help.empty() ? "" : "; " + help);
}

std::vector<Moment> mainMomentsOf(const Level& level) {
    std::vector<Moment> moments(1);
    for (const State& keyframe : level.day) {
        // At 24 the day has begun again, with its first keyframe.
        const float hour = keyframe.hour == 24 && level.day.front().hour == 0 ? 23.999F : keyframe.hour;
        if (hour != level.hour) moments.push_back({.hour = hour});
    }
    for (const State& state : level.states) moments.push_back({state.name});
    return moments;
}

std::string flagsOf(const Moment& moment) {
    std::string flags;
    if (moment.state)
        flags = (moment.state->starts_with('-') ? "--state=" : "--state ") + os::asShellWord(*moment.state);
    if (moment.hour) flags += (flags.empty() ? "--hour " : " --hour ") + jsonNumber(*moment.hour);
    return flags;
}

bool holdsIn(const Zone& zone, const State* state) {
    const auto names = [state](const std::string& name) {
        return state ? equalsIgnoringCase(name, state->name) : meansNoState(name);
    };
    return zone.states.empty() || std::ranges::any_of(zone.states, names);
}

bool holdsAt(const Zone& zone, float hour) {
    const Hours hours = zone.hours.value_or(Hours());
    const auto holds = [hours](float at) {
        return hours.from <= hours.to ? hours.from <= at && at <= hours.to : hours.from <= at || at <= hours.to;
    };
    return hour == 0 || hour == 24 ? holds(0) || holds(24) : holds(hour);
}

Level levelAt(Level level, const Moment& moment) {
    const std::vector<bool> holds = flatten(level, moment);
    keepMarked(level.zones, holds);
    return level;
}

LoadedLevel levelAt(LoadedLevel loaded, const Moment& moment) {
    const std::vector<bool> holds = flatten(loaded.level, moment);
    keepMarked(loaded.level.zones, holds);
    keepMarked(loaded.origins.zones, holds);
    loaded.origins.day.clear();
    loaded.origins.states.clear();
    return loaded;
}

}  // namespace lightbake
