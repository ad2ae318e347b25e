#pragma once

#include <cstdint>
#include <lightbake/conditions.hpp>
#include <set>
#include <string>
#include <vector>

namespace lightbake::engine {

/// The main level's day and states, and where the game is in them.
class Timeline {
public:
    using Names = std::set<std::string, NameOrder>;

    Timeline() = default;
    Timeline(const Timeline&) = delete;  // The conditions point into it.
    Timeline& operator=(const Timeline&) = delete;

    /// Stays in a state or a fade whose states the level still has.
    void setLevel(const Level& level);

    /// From 0 to 24.
    void setHour(float hour);

    /// A null `state` is none.
    void setState(const State* state, std::int64_t microseconds);
    void setState(ActiveState active);

    /// A step back to before the fade ends it too. True if a fade was running.
    bool advance(std::int64_t from, std::int64_t to);
    void endFade() { setState({m_active.name}); }

    [[nodiscard]] float hour() const { return m_hour; }
    [[nodiscard]] const ActiveState& active() const { return m_active; }
    [[nodiscard]] const Conditions& conditions() const { return m_conditions; }

    // All that any keyframe or state names.
    [[nodiscard]] const Names& groups() const { return m_groups; }
    [[nodiscard]] const Names& walls() const { return m_walls; }
    [[nodiscard]] const Names& areas() const { return m_areas; }

private:
    std::vector<State> m_day;
    std::vector<State> m_states;
    Names m_groups;
    Names m_walls;
    Names m_areas;
    float m_hour = Level().hour;
    ActiveState m_active;
    Conditions m_conditions;
};

}  // namespace lightbake::engine
