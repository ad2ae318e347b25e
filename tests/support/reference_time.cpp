#include "support/reference_time.hpp"

#include <cmath>

namespace lightbake::test {
namespace {

float mixed(float from, float to, double share) {
    return static_cast<float>(from + (to - from) * share);
}

Color mixed(Color from, Color to, double share) {
    return {mixed(from.r, to.r, share), mixed(from.g, to.g, share), mixed(from.b, to.b, share),
            mixed(from.a, to.a, share)};
}

template <typename Value>
std::optional<Value> entryOf(const ByName<Value>& entries, const std::string& name) {
    return entries.contains(name) ? std::optional(entries.at(name)) : std::nullopt;
}

}  // namespace

Level writtenOut(const Level& level, const std::string& state, double hour) {
    State last;
    State next;
    double since = 25;
    double until = 25;
    for (const State& keyframe : level.day) {
        const double ago = std::fmod(hour - keyframe.hour + 24, 24);
        if (ago < since) std::tie(last, since) = std::pair(keyframe, ago);
        if (24 - ago < until) std::tie(next, until) = std::pair(keyframe, 24 - ago);
    }
    const double share = since / (since + until);
    State top;
    for (const State& each : level.states) {
        if (each.name == state) top = each;
    }
    const auto now = [&](auto own, auto valueIn) {
        return valueIn(top).value_or(mixed(valueIn(last).value_or(own), valueIn(next).value_or(own), share));
    };

    Level plain = level;
    plain.day.clear();
    plain.states.clear();
    plain.zones.clear();
    plain.settings.ambient = now(level.settings.ambient, [](const State& at) { return at.ambient; });
    Sun& sun = plain.settings.sun;
    sun.color = now(sun.color, [](const State& at) { return at.sun.color; });
    sun.intensity = now(sun.intensity, [](const State& at) { return at.sun.intensity; });
    sun.elevation = now(sun.elevation, [](const State& at) { return at.sun.elevation; });
    sun.softness = now(sun.softness, [](const State& at) { return at.sun.softness; });
    const float from = last.sun.angle.value_or(sun.angle);
    float to = next.sun.angle.value_or(sun.angle);
    while (std::abs(to - from) > 180) to -= std::copysign(360.F, to - from);
    sun.angle = top.sun.angle.value_or(mixed(from, to, share));

    for (Area& area : plain.areas) {
        const auto ambientIn = [&area](const State& at) { return entryOf(at.areas, area.id); };
        if (area.ambient || ambientIn(top) || ambientIn(last) || ambientIn(next)) {
            const auto with = [&](const State& keyframe) {
                const Color sky = top.ambient.value_or(keyframe.ambient.value_or(level.settings.ambient));
                return ambientIn(keyframe).value_or(area.ambient.value_or(sky));
            };
            area.ambient = ambientIn(top).value_or(mixed(with(last), with(next), share));
        }
    }
    for (Light& light : plain.lights) {
        const float factor =
            now(light.enabled ? 1.F : 0.F, [&light](const State& at) { return entryOf(at.groups, light.group); });
        light.enabled = factor > 0;
        light.intensity = std::min(light.intensity * factor, 8.F);
    }
    for (Wall& wall : plain.walls)
        wall.enabled = entryOf(top.walls, wall.id).value_or(entryOf(last.walls, wall.id).value_or(wall.enabled));
    return plain;
}

}  // namespace lightbake::test
