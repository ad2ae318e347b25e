#include "flashing/switches.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "check/words.hpp"

namespace lightbake::check::flashing {

Switches::LightKey Switches::keyOf(const TimedLight& timed) {
    return {timed.light->group, timed.light->group.empty() ? timed.index : 0};
}

void Switches::addLight(const TimedLight& timed) {
    if (!timed.isSwitched()) return;
    const Light& light = *timed.light;
    const auto [entry, isNew] = m_ofLight.try_emplace(keyOf(timed), m_switches.size());
    if (isNew) m_switches.push_back({light.group.empty() ? nameOf(light) : "group " + inQuotes(light.group)});
    Switch& one = m_switches[entry->second];
    (light.enabled ? one.someStartOn : one.someStartOff) = true;
    one.isAnimated = one.isAnimated || !timed.animations.empty();
}

void Switches::addDoor(std::uint32_t door, const SearchContext& context) {
    if (!m_ofDoor.try_emplace(door, m_switches.size()).second) return;
    Switch one{"door " + inQuotes(context.doors.all()[door].id), true};
    for (const std::uint32_t wall : context.doors.all()[door].walls)
        (context.level.walls[wall].enabled ? one.someStartOn : one.someStartOff) = true;
    m_switches.push_back(std::move(one));
}

double Switches::combinations() const {
    double count = 1;
    for (const Switch& one : m_switches) count *= one.someStartOn && one.someStartOff ? 3 : 2;
    return count;
}

SwitchState Switches::Switch::nextState() const {
    if (state == SwitchState::Initial && someStartOff) return SwitchState::On;
    return state != SwitchState::Off && someStartOn ? SwitchState::Off : SwitchState::Initial;
}

SwitchState Switches::likeliestState(const Switch& one) {
    if (one.isAnimated) return one.someStartOff ? SwitchState::On : SwitchState::Initial;
    return one.someStartOn ? SwitchState::Off : SwitchState::Initial;
}

bool Switches::isLikeliest() const {
    return std::ranges::all_of(m_switches, [](const Switch& one) { return one.state == likeliestState(one); });
}

/// Counts through the combinations like an odometer. False when it is back at the start.
bool Switches::advance() {
    for (Switch& one : m_switches) {
        one.state = one.nextState();
        if (one.state != SwitchState::Initial) return true;
    }
    return false;
}

bool Switches::next() {
    if (++m_tried == 1 && !isLikeliest()) {
        for (Switch& one : m_switches) one.state = likeliestState(one);
        return true;
    }
    if (m_tried == 2 && isLikeliest()) {
        for (Switch& one : m_switches) one.state = SwitchState::Initial;
    }
    while (advance()) {
        if (!isLikeliest()) return true;
    }
    return false;
}

bool Switches::isOn(const TimedLight& timed) const {
    return !timed.isSwitched() || check::isOn(m_switches[m_ofLight.at(keyOf(timed))].state, timed.light->enabled);
}

Doors::States Switches::doorStates() const {
    Doors::States states;
    for (const auto& [door, at] : m_ofDoor) states[door] = m_switches[at].state;
    return states;
}

std::string Switches::changes() const {
    constexpr int maxNamed = 4;
    std::string text;
    int count = 0;
    for (const Switch& one : m_switches) {
        if (one.state == SwitchState::Initial || ++count > maxNamed) continue;
        const bool on = one.state == SwitchState::On;
        text += (count > 1 ? " and " : "") + one.name + (one.isDoor ? (on ? " shut" : " open") : (on ? " on" : " off"));
    }
    return count > maxNamed ? fmt::format("{} and {} more switched", text, count - maxNamed) : text;
}

}  // namespace lightbake::check::flashing
