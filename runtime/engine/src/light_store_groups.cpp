// The groups that the day and the states set, and the game's own switches over them.
#include <cmath>
#include <lightbake/engine/light_store.hpp>
#include <utility>

namespace lightbake::engine {

void LightStore::switchAlone(LightHandle handle, bool enabled) {
    const Entry& entry = m_pool[handle.index];
    if (!entry.group) {
        setField(handle, &Light::enabled, enabled);
    } else if (!enabled) {
        setHold(handle, Hold{false, Hold::Until::Switched});
    } else {
        const bool isGroupOn = m_timeline.conditions().factorOf(entry.light.group, entry.light.enabled) > 0;
        setHold(handle, isGroupOn ? std::nullopt : std::optional(Hold{true}));
    }
}

void LightStore::switchWithGroup(LightHandle handle, bool enabled) {
    if (m_pool[handle.index].group) return setHold(handle, Hold{enabled});
    setField(handle, &Light::enabled, enabled);
}

void LightStore::setHold(LightHandle handle, std::optional<Hold> hold) {
    Entry& entry = m_pool[handle.index];
    if (entry.group && std::exchange(entry.hold, hold) != hold) noteChange(handle.index);
}

void LightStore::release(const State& state) {
    for (const auto& named : state.groups) {
        const auto group = m_groups.find(named.first);
        if (group == m_groups.end()) continue;
        group->second.seen = {-1};  // No factor is negative, so `followTimeline` will update the group.
        for (const std::uint32_t index : group->second.members) {
            std::optional<Hold>& hold = m_pool[index].hold;
            if (hold && hold->until == Hold::Until::State) hold->until = Hold::Until::EndOfFade;
        }
    }
}

void LightStore::interruptFade() {
    const float share = m_timeline.conditions().fadeShare();
    if (share == 1) return;
    for (const auto& named : m_groups) {
        for (const std::uint32_t index : named.second.members) {
            std::optional<Hold>& hold = m_pool[index].hold;
            if (hold && hold->until == Hold::Until::EndOfFade) hold->released = std::lerp(hold->released, 1.F, share);
        }
    }
}

void LightStore::joinGroup(std::uint32_t index, std::string_view name) {
    Entry& entry = m_pool[index];
    const auto found = m_groups.find(name);
    TimedGroup* const group = found == m_groups.end() ? nullptr : &found->second;
    if (group == entry.group) return;
    if (entry.group) entry.group->members.erase(index);
    if (group) group->members.insert(index);
    entry.group = group;
    entry.hold.reset();
}

void LightStore::findTimedLights() {
    const Timeline::Names& names = m_timeline.groups();
    if (names.empty() && m_groups.empty()) return;
    for (const std::string& name : names) m_groups[name].seen = {-1};
    m_pool.forEach([&](LightHandle handle) {
        Entry& entry = m_pool[handle.index];
        const bool isTimed = names.contains(entry.light.group);
        if (isTimed == (entry.group != nullptr)) return;
        if (entry.hold) entry.light.enabled = entry.hold->isOn;
        joinGroup(handle.index, isTimed ? std::string_view(entry.light.group) : "");
        tellScene(handle.index);
    });
    std::erase_if(m_groups, [&names](const auto& group) { return !names.contains(group.first); });
}

float LightStore::factorOf(const Entry& entry) const {
    if (!entry.group) return entry.light.enabled ? 1 : 0;
    return m_timeline.conditions().factorOf(entry.light.group, entry.light.enabled, entry.hold);
}

void LightStore::followTimeline() {
    const Conditions& now = m_timeline.conditions();
    for (auto& [name, group] : m_groups) {
        const std::array factors{now.factorOf(name, true), now.factorOf(name, false), now.fadeShare()};
        if (std::exchange(group.seen, factors) == factors) continue;
        for (const std::uint32_t index : group.members) {
            Entry& entry = m_pool[index];
            if (entry.hold && entry.hold->until == Hold::Until::EndOfFade && now.fadeShare() == 1) entry.hold.reset();
            if (factorOf(entry) != entry.factor) noteChange(index);
        }
    }
}

}  // namespace lightbake::engine
