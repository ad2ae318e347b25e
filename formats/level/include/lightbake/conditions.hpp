#pragma once

#include <lightbake/level.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace lightbake {

/// What the day and the states make of a level's own values, at one moment. The preview, the game and the checks all
/// ask it. It points into the keyframes and states that it is given.
class Conditions {
public:
    /// No day, and no state.
    Conditions() = default;

    /// A null `state` is none.
    Conditions(std::span<const State> day, float hour, const State* state);

    /// `hour` is from 0 to 24.
    void setHour(std::span<const State> day, float hour);
    void setState(std::span<const State> states, const ActiveState& active);

    [[nodiscard]] Settings over(Settings own) const;

    /// What a light's intensity is multiplied by. At 0 it is off.
    [[nodiscard]] float factorOf(std::string_view group, bool isEnabled, std::optional<Hold> hold = {}) const;

    /// An area with no ambient of its own blends from the level's, whose own value is `levelAmbient`.
    [[nodiscard]] std::optional<Color> ambientOf(const Area& area, Color levelAmbient) const;

    [[nodiscard]] bool stands(std::string_view wallId, bool isEnabled, std::optional<Hold> hold = {}) const;

    /// From 0 as a fade begins, to 1 with no fade.
    [[nodiscard]] float fadeShare() const { return m_fadeShare; }

private:
    /// `find` gives a state's value, or null.
    template <typename Value, typename Find, typename Blend>
    [[nodiscard]] Value blended(Value own, const Find& find, const Blend& blend) const;

    /// `valueIn` gives the value in a state, or for null in none.
    template <typename ValueIn, typename Blend>
    [[nodiscard]] auto faded(const ValueIn& valueIn, const Blend& blend) const;

    std::span<const State> m_day;
    const State* m_before = nullptr;  ///< The keyframes round the hour.
    const State* m_after = nullptr;
    float m_dayShare = 0;  ///< Of `m_after`.
    const State* m_state = nullptr;
    std::vector<std::pair<const State*, float>> m_fadingFrom;
    float m_fadeShare = 1;
};

/// Switches and scales the light by what `Conditions::factorOf` gave.
void applyFactor(Light& light, float factor);

/// How far a shadow turns from one angle to the other, the short way round.
[[nodiscard]] float turnBetween(float from, float to);

}  // namespace lightbake
