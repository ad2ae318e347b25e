#pragma once

#include <lightbake/load.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lightbake {

/// The name that stands for "no state" in a zone's `states` and in `--state`.
inline constexpr std::string_view noState = "default";

/// A state and an hour. What it leaves out is as the level starts, or as it was saved.
struct Moment {
    std::optional<std::string> state;
    std::optional<float> hour;

    bool operator==(const Moment&) const = default;
};

/// From the texts of `--state` and `--hour`, which may be empty. Throws a `usage` `Failure` for a bad hour.
[[nodiscard]] Moment parseMoment(std::string_view state, std::string_view hour);

[[nodiscard]] bool meansNoState(std::string_view name);

/// Null if there is none.
[[nodiscard]] const State* findState(std::span<const State> states, std::string_view name);

/// Like `there is no state "nigth"; type "night"`.
[[nodiscard]] std::string describeUnknownState(const Level& level, std::string_view name);

[[nodiscard]] inline bool hasMoments(const Level& level) {
    return !level.day.empty() || !level.states.empty();
}

/// As the level starts, at each keyframe, and then in each state.
[[nodiscard]] std::vector<Moment> mainMomentsOf(const Level& level);

/// Like `--state power-cut --hour 21.5`, ready for a shell.
[[nodiscard]] std::string flagsOf(const Moment& moment);

/// A null `state` is none.
[[nodiscard]] bool holdsIn(const Zone& zone, const State* state);
[[nodiscard]] bool holdsAt(const Zone& zone, float hour);

/// The level written out plainly as it is at that moment: with no day or states, and only the zones that hold then.
/// Throws a `usage` `Failure` for a state that it lacks.
[[nodiscard]] Level levelAt(Level level, const Moment& moment = {});
[[nodiscard]] LoadedLevel levelAt(LoadedLevel loaded, const Moment& moment = {});

}  // namespace lightbake
