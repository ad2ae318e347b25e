#include "check/moments.hpp"

#include <algorithm>
#include <lightbake/fields.hpp>
#include <map>
#include <set>

namespace lightbake::check {
namespace {

float sunStrengthOf(const Settings& settings) {
    return hasSun(settings) ? settings.sun.intensity * settings.sun.color.a * lighting::lumaOf(settings.sun.color) : 0;
}

/// Keeps one end of the range of some values, and the width of the widest such range.
class Widener {
public:
    explicit Widener(Extreme extreme) : m_isBrightest(extreme == Extreme::Brightest) {}

    void widen(float& bound, float value, bool takesAway = false) {
        m_spread = std::max(m_spread, std::abs(bound - value));
        bound = m_isBrightest != takesAway ? std::max(bound, value) : std::min(bound, value);
    }
    void widen(Color& bound, Color color) {
        for (float Color::*channel : {&Color::r, &Color::g, &Color::b, &Color::a})
            widen(bound.*channel, color.*channel);
    }
    [[nodiscard]] float spread() const { return m_spread; }

private:
    bool m_isBrightest;
    float m_spread = 0;
};

/// Few keyframes, among which the sky and each area that the day sets are at their extreme, and each group that it sets
/// is at its strongest.
std::vector<float> representativeHoursOf(const Level& level, const State* state, Extreme extreme) {
    const float sign = extreme == Extreme::Darkest ? -1 : 1;
    const auto skyAt = [&](const Conditions& now) {
        const Settings settings = now.over(level.settings);
        return sign * (lighting::lumaOf(settings.ambient) + sunStrengthOf(settings));
    };
    std::vector<float> hours;
    const auto reach = [&](const auto& measure) {
        const auto rankAt = [&](float hour) {
            const Conditions now(level.day, hour, state);
            return std::pair(measure(now), skyAt(now));
        };
        const float best =
            std::ranges::max_element(level.day, {}, [&](const State& at) { return rankAt(at.hour); })->hour;
        if (std::ranges::none_of(hours, [&](float hour) { return rankAt(hour).first == rankAt(best).first; }))
            hours.push_back(best);
    };
    reach(skyAt);
    std::set<std::string, NameOrder> areas;
    std::set<std::string, NameOrder> groups;
    for (const State& keyframe : level.day) {
        for (const auto& area : keyframe.areas) areas.insert(area.first);
        for (const auto& group : keyframe.groups) groups.insert(group.first);
    }
    for (const Area& area : level.areas) {
        if (areas.erase(area.id) == 0) continue;
        reach([&](const Conditions& now) {
            const Color ambient =
                now.ambientOf(area, level.settings.ambient).value_or(now.over(level.settings).ambient);
            return sign * lighting::lumaOf(ambient);
        });
    }
    for (const Light& light : level.lights) {
        if (groups.erase(light.group) > 0)
            reach([&](const Conditions& now) { return now.factorOf(light.group, light.enabled); });
    }
    return hours;
}

}  // namespace

std::vector<Conditions> extremeConditionsOf(const Level& level) {
    std::vector<Conditions> corners{{level.day, level.hour, nullptr}};
    for (const State& keyframe : level.day) {
        // At 24 the day has begun again.
        corners.emplace_back(std::span(&keyframe, 1), 0.F, nullptr);
    }
    for (const State& state : level.states) corners.emplace_back(level.day, level.hour, &state);
    return corners;
}

Bound boundOver(const Level& level, std::span<const Conditions> conditions, Extreme extreme) {
    const Conditions& first = conditions.front();
    Bound bound{{.path = level.path,
                 .size = level.size,
                 .origin = level.origin,
                 .settings = first.over(level.settings),
                 .lights = level.lights,
                 .walls = level.walls,
                 .areas = level.areas}};
    Settings& settings = bound.level.settings;
    Widener widener(extreme);
    for (const Conditions& each : conditions) {
        const Settings now = each.over(level.settings);
        widener.widen(settings.ambient, now.ambient);
        widener.widen(settings.sun.color, now.sun.color);
        widener.widen(settings.sun.intensity, now.sun.intensity);
        bound.sunMoves |= now.sun.angle != settings.sun.angle || now.sun.elevation != settings.sun.elevation ||
                          now.sun.softness != settings.sun.softness;
    }
    for (Area& area : bound.level.areas) {
        if (area.id.empty()) continue;
        std::optional<Color> widest;
        bool isEverUnset = false;
        for (const Conditions& each : conditions) {
            const std::optional<Color> ambient = each.ambientOf(area, level.settings.ambient);
            isEverUnset |= !ambient;
            if (ambient) widener.widen(widest ? *widest : widest.emplace(*ambient), *ambient);
        }
        // It then shows whatever lies under it.
        if (widest && isEverUnset) {
            widener.widen(*widest, settings.ambient);
            for (const Area* under = bound.level.areas.data(); under != &area; ++under)
                widener.widen(*widest, under->ambient.value_or(settings.ambient));
        }
        area.ambient = widest;
    }
    std::map<std::tuple<std::string, bool, bool>, float> factors;
    for (Light& light : bound.level.lights) {
        if (light.group.empty()) continue;
        const bool takesAway = light.blend == Blend::Subtract;
        const auto [entry, isNew] =
            factors.try_emplace({light.group, light.enabled, takesAway}, first.factorOf(light.group, light.enabled));
        for (const Conditions& each : conditions.first(isNew ? conditions.size() : 0))
            widener.widen(entry->second, each.factorOf(light.group, light.enabled), takesAway);
        applyFactor(light, entry->second);
    }
    for (Wall& wall : bound.level.walls) wall.enabled = first.stands(wall.id, wall.enabled);
    bound.spread = widener.spread();
    return bound;
}

Level withExtremeSky(const Level& level, Extreme extreme) {
    Bound bound = boundOver(level, extremeConditionsOf(level), extreme);
    Level skied = level;
    skied.settings = bound.level.settings;
    if (bound.sunMoves && extreme == Extreme::Darkest) skied.settings.sun.intensity = 0;
    skied.areas = std::move(bound.level.areas);
    return skied;
}

Level withStrongestSun(const Level& level) {
    const auto rankOf = [&](const Conditions& conditions) {
        const Settings settings = conditions.over(level.settings);
        return std::pair(hasSun(settings) && settings.sun.elevation > 0, sunStrengthOf(settings));
    };
    Level sunny = level;
    sunny.settings.sun = std::ranges::max(extremeConditionsOf(level), {}, rankOf).over(level.settings).sun;
    return sunny;
}

std::vector<Moment> representativeMomentsOf(const Level& level, Extreme extreme) {
    std::vector<Moment> moments;
    for (const Moment& moment : mainMomentsOf(level)) {
        if (!moment.state || level.day.empty()) {
            moments.push_back(moment);
            continue;
        }
        for (const float hour : representativeHoursOf(level, findState(level.states, *moment.state), extreme))
            moments.push_back({moment.state, hour});
    }
    return moments;
}

std::uint64_t hashOfLightsAndWalls(const Level& level) {
    Hash hash;
    for (const Light& light : level.lights) hash.addNumber(light.enabled ? light.intensity : 0);
    for (const Wall& wall : level.walls) hash.add(wall.enabled);
    return hash.value();
}

std::uint64_t hashOfSky(const Level& level) {
    Level shown{.settings = level.settings};
    if (!hasSun(shown.settings)) shown.settings.sun = Settings().sun;
    Hash hash;
    hash.add(hashOfValues(keysOf(Scope::Level), &shown));
    for (const Area& area : level.areas) hash.add(hashOfValues(keysOf(Scope::Area), &area));
    return hash.value();
}

}  // namespace lightbake::check
