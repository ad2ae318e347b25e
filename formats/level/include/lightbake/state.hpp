#pragma once

#include <cstdint>
#include <lightbake/color.hpp>
#include <lightbake/name_order.hpp>
#include <optional>
#include <string>

namespace lightbake {

/// Some of the members of a `Sun`.
struct SunKeys {
    std::optional<float> angle;
    std::optional<float> elevation;
    std::optional<Color> color;
    std::optional<float> intensity;
    std::optional<float> softness;

    bool operator==(const SunKeys&) const;
};

/// A named state, or a keyframe of the day: values that lie over the level's own.
struct State {
    std::string name;  ///< Of a state.
    float hour = 0;    ///< Of a keyframe.
    std::optional<Color> ambient;
    SunKeys sun;
    ByName<Color> areas;   ///< Their ambients, by id.
    ByName<float> groups;  ///< A factor on intensity. At 0 the group is off, and otherwise it is on.
    ByName<bool> walls;    ///< Whether they are enabled, by id.

    bool operator==(const State&) const;
};

/// The state that a game is in, or is fading to.
struct ActiveState {
    std::string name;          ///< Empty for no state, here and in `fadingFrom`.
    ByName<float> fadingFrom;  ///< The share of each state when the fade began. Empty once it is over.
    std::int64_t elapsed = 0;  ///< Microseconds, as is `duration`.
    std::int64_t duration = 0;

    bool operator==(const ActiveState&) const;
};

/// A game's own switch of a light or a wall that the day or a state sets too.
struct Hold {
    enum class Until {
        State,      ///< A state that names it begins or ends.
        EndOfFade,  ///< Such a state has begun or ended, and the hold fades out with it.
        Switched,   ///< The game switches it again.
    };

    bool isOn = false;
    Until until = Until::State;
    float released = 0;  ///< How far interrupted fades have let it go, from 0 to 1.

    bool operator==(const Hold&) const;
};

}  // namespace lightbake
