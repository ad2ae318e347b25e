#pragma once

#include <cstdint>
#include <lightbake/level.hpp>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "check/light_sum.hpp"
#include "check/zones/animation.hpp"
#include "check/zones/light_bound.hpp"
#include "check/zones/work_budget.hpp"

namespace lightbake::check {

struct LoadedLight {
    std::uint32_t index = 0;  ///< Into the level's lights.
    const Light* light = nullptr;
    const lighting::LightImage* image = nullptr;
    const lighting::ShapeBounds* shape = nullptr;
};

/// Says which phases of some lights occur together. Each axis runs from 0 to 1 and drives the clocks of one
/// `PeriodGroup`, or one flicker. Axes drift apart, so every combination of their values occurs.
class Schedule {
public:
    /// An interval of each axis.
    using Times = std::vector<Interval>;

    struct Member : LoadedLight {
        PhasedLight animation;
        bool takesAway = false;
        bool isMax = false;  ///< Such lights do not add up, so if any changes, they are all in one component.
        std::array<std::size_t, ClockCount> axes{};
        std::array<double, ClockCount> turns{};  ///< Along the whole axis; 0 for a clock that does not run.

        [[nodiscard]] Phases phasesAt(const Times& times) const;
    };

    /// Members that share no axis with any other component, apart from the cutset.
    struct Component {
        std::vector<std::size_t> members;
        std::vector<std::size_t> axes;
        bool changesColor = false;  ///< If so, its channels may be worst at different moments.
    };

    /// Lights that only dim, in step with each other, are fixed at their worst phase for `extreme`.
    Schedule(std::span<const LoadedLight> lights, Mode mode, Extreme extreme, int maxTurns, WorkBudget& budget);

    /// Lights that never change, or are fixed at their worst.
    [[nodiscard]] const std::vector<Pose>& stillPoses() const { return m_still; }

    /// Every animated light, fixed or not, and every `max` one.
    [[nodiscard]] const std::vector<Member>& members() const { return m_members; }

    /// Those that change colour come last.
    [[nodiscard]] const std::vector<Component>& components() const { return m_components; }

    /// Axes that are in no component, because they would join many into one: a spin that all the patrols have, say.
    /// Once they are fixed, the components are independent.
    [[nodiscard]] const std::vector<std::size_t>& cutset() const { return m_cutset; }

    /// Merges the components that change colour. Returns false if there were fewer than two.
    bool joinColorChanges();

    /// The full range of each axis, or the point at which it is fixed.
    [[nodiscard]] const Times& allTimes() const { return m_all; }

    /// The largest `PhasedLight::changeOf` over the whole axis.
    [[nodiscard]] double changeAlong(std::size_t axis) const { return m_changes[axis]; }

    /// Whether one period of game time covers everything the lights do, apart from flicker.
    [[nodiscard]] bool isOnePeriod() const { return m_periods.size() == 1 && m_all.front().width() > 0; }

    /// The moment closest to these phases, which are keyed by each member's light index.
    [[nodiscard]] Times timesNear(const std::map<std::uint32_t, Phases>& phases, WorkBudget& budget) const;

    /// The game's time at the low end of `times`, if `isOnePeriod`.
    [[nodiscard]] std::optional<double> secondsAt(const Times& times) const;

private:
    void assignAxes(int maxTurns, WorkBudget& budget);
    void holdDimming(Extreme extreme);
    void findComponents();
    bool growCutset();
    void classifyComponents(Mode mode);
    [[nodiscard]] bool isFixed(const Member& member) const;
    [[nodiscard]] std::set<std::size_t> freeAxesOf(const Member& member) const;

    bool m_doesMaxChange = false;
    std::vector<Pose> m_still;
    std::vector<Member> m_members;
    std::vector<Component> m_components;
    std::vector<std::size_t> m_cutset;
    std::vector<double> m_periods;  ///< For the leading axes. The rest are flickers.
    Times m_all;
    std::vector<double> m_changes;
};

}  // namespace lightbake::check
