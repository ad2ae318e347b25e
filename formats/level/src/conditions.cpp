#include <algorithm>
#include <cmath>
#include <lightbake/conditions.hpp>
#include <lightbake/keys.hpp>
#include <lightbake/moment.hpp>

namespace lightbake {
namespace {

constexpr float hoursADay = 24;
constexpr float horizonElevation = 0.01F;

float blendNumbers(float from, float to, float share) {
    return std::lerp(from, to, share);
}

Color blendColors(Color from, Color to, float share) {
    return {std::lerp(from.r, to.r, share), std::lerp(from.g, to.g, share), std::lerp(from.b, to.b, share),
            std::lerp(from.a, to.a, share)};
}

float blendAngles(float from, float to, float share) {
    if (share == 0 || from == to) return from;
    return share == 1 ? to : std::fmod(from, 360.F) + turnBetween(from, to) * share;
}

template <typename Value>
const Value* entryIn(const ByName<Value>& entries, std::string_view name) {
    const auto found = name.empty() ? entries.end() : entries.find(name);
    return found == entries.end() ? nullptr : &found->second;
}

template <typename Value>
const Value* addressOf(const std::optional<Value>& value) {
    return value ? &*value : nullptr;
}

}  // namespace

Conditions::Conditions(std::span<const State> day, float hour, const State* state) : m_state(state) {
    setHour(day, hour);
}

void Conditions::setHour(std::span<const State> day, float hour) {
    m_day = day;
    m_before = m_after = nullptr;
    if (day.empty()) return;
    if (hour == hoursADay) hour = 0;
    const auto after = std::ranges::upper_bound(day, hour, {}, &State::hour);
    m_before = after == day.begin() ? &day.back() : &after[-1];
    m_after = after == day.end() ? &day.front() : &*after;
    const double start = double{m_before->hour} - (after == day.begin() ? hoursADay : 0);
    const double end = double{m_after->hour} + (after == day.end() ? hoursADay : 0);
    m_dayShare = static_cast<float>((hour - start) / (end - start));
}

void Conditions::setState(std::span<const State> states, const ActiveState& active) {
    m_state = findState(states, active.name);
    m_fadingFrom.clear();
    for (const auto& [name, share] : active.fadingFrom) m_fadingFrom.emplace_back(findState(states, name), share);
    m_fadeShare = m_fadingFrom.empty()
                      ? 1
                      : static_cast<float>(static_cast<double>(active.elapsed) / static_cast<double>(active.duration));
}

template <typename ValueIn, typename Blend>
auto Conditions::faded(const ValueIn& valueIn, const Blend& blend) const {
    auto before = valueIn(nullptr);
    float shares = 0;
    for (const auto& [state, share] : m_fadingFrom) {
        shares += share;
        before = blend(before, valueIn(state), share / shares);
    }
    return blend(before, valueIn(m_state), m_fadeShare);
}

template <typename Value, typename Find, typename Blend>
Value Conditions::blended(Value own, const Find& find, const Blend& blend) const {
    const auto valueIn = [&find](const State* state, Value under) {
        const Value* value = state ? find(*state) : nullptr;
        return value ? *value : under;
    };
    const Value byDay = blend(valueIn(m_before, own), valueIn(m_after, own), m_dayShare);
    return faded([&](const State* state) { return valueIn(state, byDay); }, blend);
}

Settings Conditions::over(Settings own) const {
    const auto hasHighSun = [ownElevation = own.sun.elevation](const State& keyframe) {
        return keyframe.sun.elevation.value_or(ownElevation) > 0;
    };
    own.ambient = blended(
        own.ambient, [](const State& state) { return addressOf(state.ambient); }, blendColors);
    const auto blendSun = [&](auto Sun::*value, auto SunKeys::*key, auto blend) {
        own.sun.*value = blended(
            own.sun.*value, [key](const State& state) { return addressOf(state.sun.*key); }, blend);
    };
    blendSun(&Sun::angle, &SunKeys::angle, blendAngles);
    blendSun(&Sun::elevation, &SunKeys::elevation, blendNumbers);
    blendSun(&Sun::color, &SunKeys::color, blendColors);
    blendSun(&Sun::intensity, &SunKeys::intensity, blendNumbers);
    blendSun(&Sun::softness, &SunKeys::softness, blendNumbers);
    // In a day that is seen from above, 0 is a sunrise, and not an instant of side view.
    if (own.sun.elevation == 0 && !(m_state && m_state->sun.elevation) && std::ranges::any_of(m_day, hasHighSun))
        own.sun.elevation = horizonElevation;
    return own;
}

float Conditions::factorOf(std::string_view group, bool isEnabled, std::optional<Hold> hold) const {
    const float factor = blended(
        isEnabled ? 1.F : 0.F, [group](const State& state) { return entryIn(state.groups, group); }, blendNumbers);
    if (!hold) return factor;
    const float released = hold->until == Hold::Until::EndOfFade ? std::lerp(hold->released, 1.F, m_fadeShare) : 0;
    return std::lerp(hold->isOn ? 1.F : 0.F, factor, released);
}

std::optional<Color> Conditions::ambientOf(const Area& area, Color levelAmbient) const {
    bool isSet = area.ambient.has_value();
    const auto ambientAt = [&](const State* keyframe, const State* state) {
        for (const State* setter : {state, keyframe}) {
            const Color* ambient = setter ? entryIn(setter->areas, area.id) : nullptr;
            isSet = isSet || ambient != nullptr;
            if (ambient) return *ambient;
        }
        if (area.ambient) return *area.ambient;
        return state && state->ambient         ? *state->ambient
               : keyframe && keyframe->ambient ? *keyframe->ambient
                                               : levelAmbient;
    };
    const auto ambientIn = [&](const State* state) {
        return blendColors(ambientAt(m_before, state), ambientAt(m_after, state), m_dayShare);
    };
    const Color ambient = faded(ambientIn, blendColors);
    return isSet ? std::optional(ambient) : std::nullopt;
}

bool Conditions::stands(std::string_view wallId, bool isEnabled, std::optional<Hold> hold) const {
    if (hold) return hold->isOn;
    for (const State* state : {m_state, m_before}) {
        if (const bool* setting = state ? entryIn(state->walls, wallId) : nullptr) return *setting;
    }
    return isEnabled;
}

void applyFactor(Light& light, float factor) {
    static const auto maxIntensity = static_cast<float>(lightKey("intensity").max);
    light.enabled = factor > 0;
    if (light.enabled) light.intensity = std::min(light.intensity * factor, maxIntensity);
}

float turnBetween(float from, float to) {
    return static_cast<float>(std::remainder(double{to} - from, 360));
}

}  // namespace lightbake
