#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "flashing/context.hpp"

namespace lightbake::check::flashing {

/// The groups, lights that start off, and doors that matter to one place, and how they are set now.
class Switches {
public:
    /// Does nothing for a light that is not switched.
    void addLight(const TimedLight& timed);
    void addDoor(std::uint32_t door, const SearchContext& context);

    [[nodiscard]] double combinations() const;

    /// Moves to the next combination, or returns false after the last. The first is the level's initial state. The
    /// second is the likeliest to flash: doors open, and only the groups with animated lights on.
    bool next();

    [[nodiscard]] bool isOn(const TimedLight& timed) const;
    [[nodiscard]] Doors::States doorStates() const;

    /// What differs from the start, as in `group "mains" off and door "hatch" open`. Empty if nothing does.
    [[nodiscard]] std::string changes() const;

private:
    struct Switch {
        std::string name;
        bool isDoor = false;
        bool someStartOn = false;
        bool someStartOff = false;
        bool isAnimated = false;
        SwitchState state = SwitchState::Initial;

        /// The next state, skipping any that equals the initial one.
        [[nodiscard]] SwitchState nextState() const;
    };

    /// A group's name, or else a light's index.
    using LightKey = std::pair<std::string_view, std::uint32_t>;
    [[nodiscard]] static LightKey keyOf(const TimedLight& timed);

    bool advance();
    [[nodiscard]] bool isLikeliest() const;
    [[nodiscard]] static SwitchState likeliestState(const Switch& one);

    std::vector<Switch> m_switches;
    std::map<LightKey, std::size_t> m_ofLight;
    std::map<std::uint32_t, std::size_t> m_ofDoor;
    std::uint64_t m_tried = 0;
};

}  // namespace lightbake::check::flashing
