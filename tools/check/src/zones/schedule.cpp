#include "check/zones/schedule.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "zones/period_group.hpp"

namespace lightbake::check {
namespace {

constexpr std::array periodicClocks{RouteClock, OrbitClock, SpinClock, CycleClock, PulseClock};

}  // namespace

Phases Schedule::Member::phasesAt(const Times& times) const {
    Phases phases;
    for (int clock = 0; clock < ClockCount; ++clock) {
        if (turns[clock] > 0)
            phases[clock] = {times[axes[clock]].low * turns[clock], times[axes[clock]].high * turns[clock]};
    }
    return phases;
}

Schedule::Schedule(std::span<const LoadedLight> lights, Mode mode, Extreme extreme, int maxTurns, WorkBudget& budget) {
    for (const LoadedLight& loaded : lights) {
        const Light& light = *loaded.light;
        if (mode == Mode::Reveal && light.blend == Blend::Subtract) continue;
        const bool isMax = light.blend == Blend::Max && mode == Mode::Multiply;
        if (lighting::isAnimated(light) || isMax) {
            m_members.push_back(
                {loaded, PhasedLight(light, loaded.image), lighting::takesAway(light.blend, mode), isMax});
        } else {
            m_still.push_back(lighting::poseAtRest(light, loaded.image));
        }
    }
    assignAxes(maxTurns, budget);
    holdDimming(extreme);
    m_doesMaxChange = std::ranges::any_of(
        m_members, [this](const Member& member) { return member.isMax && !freeAxesOf(member).empty(); });
    for (const Member& member : m_members) {
        if (isFixed(member)) m_still.push_back(member.animation.poseAt(member.phasesAt(m_all)));
    }
    findComponents();
    while (growCutset()) findComponents();
    classifyComponents(mode);
}

void Schedule::assignAxes(int maxTurns, WorkBudget& budget) {
    std::vector<double> periods;
    for (const Member& member : m_members) {
        for (const Clock clock : periodicClocks) periods.push_back(member.animation.periodOf(clock));
    }
    std::erase(periods, 0.0);
    std::map<double, std::size_t> axisOfPeriod;
    for (const PeriodGroup& group : groupPeriods(std::move(periods), maxTurns, budget)) {
        for (const double period : group.members) axisOfPeriod[period] = m_periods.size();
        m_periods.push_back(group.period);
    }

    std::map<std::pair<std::uint32_t, float>, std::size_t> axisOfNoise;
    for (Member& member : m_members) {
        for (const Clock clock : periodicClocks) {
            const double period = member.animation.periodOf(clock);
            if (period == 0) continue;
            member.axes[clock] = axisOfPeriod.at(period);
            member.turns[clock] = std::round(m_periods[member.axes[clock]] / period);
        }
        if (member.animation.periodOf(FlickerClock) == 0) continue;
        const std::pair noise{lighting::flickerSeed(*member.light), member.light->flicker.speed};
        member.axes[FlickerClock] = axisOfNoise.try_emplace(noise, m_periods.size() + axisOfNoise.size()).first->second;
        member.turns[FlickerClock] = 1;
    }
    m_all.assign(m_periods.size() + axisOfNoise.size(), {0, 1});
    m_changes.resize(m_all.size());
}

void Schedule::holdDimming(Extreme extreme) {
    constexpr double nowhere = -1;
    std::vector<std::set<double>> worstTimes(m_all.size());
    for (const Member& member : m_members) {
        const bool worstIsDim = member.takesAway == (extreme == Extreme::Brightest);
        for (int clock = 0; clock < ClockCount; ++clock) {
            const double turns = member.turns[clock];
            if (turns == 0) continue;
            const std::size_t axis = member.axes[clock];
            const double dimmest = clock == FlickerClock ? 1 : 0.5 / turns;
            worstTimes[axis].insert(clock < PulseClock ? nowhere : worstIsDim ? dimmest : 0);
            m_changes[axis] = std::max(m_changes[axis], turns * member.animation.changeOf(static_cast<Clock>(clock)));
        }
    }
    for (std::size_t axis = 0; axis < m_all.size(); ++axis) {
        const double worst = *worstTimes[axis].begin();
        if (worstTimes[axis].size() == 1 && worst != nowhere) m_all[axis] = {worst, worst};
    }
}

bool Schedule::isFixed(const Member& member) const {
    return freeAxesOf(member).empty() && !(member.isMax && m_doesMaxChange);
}

std::set<std::size_t> Schedule::freeAxesOf(const Member& member) const {
    std::set<std::size_t> axes;
    for (int clock = 0; clock < ClockCount; ++clock) {
        if (member.turns[clock] > 0 && m_all[member.axes[clock]].width() > 0) axes.insert(member.axes[clock]);
    }
    return axes;
}

void Schedule::findComponents() {
    std::vector<std::vector<std::size_t>> membersOn(m_all.size());
    std::vector<std::size_t> maxMembers;
    for (std::size_t member = 0; member < m_members.size(); ++member) {
        if (m_members[member].isMax) maxMembers.push_back(member);
        for (const std::size_t axis : freeAxesOf(m_members[member])) membersOn[axis].push_back(member);
    }
    for (const std::size_t axis : m_cutset) membersOn[axis].clear();

    m_components.clear();
    std::vector<bool> placed(m_members.size());
    for (std::size_t seed = 0; seed < m_members.size(); ++seed) {
        if (placed[seed] || isFixed(m_members[seed])) continue;
        placed[seed] = true;
        Component& component = m_components.emplace_back(Component{{seed}});
        const auto join = [&](const std::vector<std::size_t>& members) {
            for (const std::size_t member : members) {
                if (!placed[member]) component.members.push_back(member);
                placed[member] = true;
            }
        };
        for (std::size_t next = 0; next < component.members.size(); ++next) {
            if (m_members[component.members[next]].isMax) join(std::exchange(maxMembers, {}));
            for (const std::size_t axis : freeAxesOf(m_members[component.members[next]])) {
                if (!membersOn[axis].empty()) component.axes.push_back(axis);
                join(std::exchange(membersOn[axis], {}));
            }
        }
    }
}

/// Moves the most shared axis of the widest component to the cutset. False if that would not save work.
bool Schedule::growCutset() {
    // The work grows exponentially with the axes of a component, and with those of the cutset.
    constexpr std::size_t fewAxes = 3;
    std::optional<std::size_t> chosen;
    std::size_t widest = fewAxes;
    for (const Component& component : m_components) {
        if (component.axes.size() <= widest) continue;
        std::map<std::size_t, std::size_t> users;
        for (const std::size_t member : component.members) {
            for (const std::size_t axis : freeAxesOf(m_members[member])) ++users[axis];
        }
        const auto [leastUsed, mostUsed] =
            std::ranges::minmax(component.axes, {}, [&](std::size_t axis) { return users[axis]; });
        if (users[mostUsed] == 1 || users[leastUsed] == component.members.size()) continue;
        chosen = mostUsed;
        widest = component.axes.size();
    }
    if (!chosen || m_cutset.size() == fewAxes) return false;
    m_cutset.push_back(*chosen);
    return true;
}

void Schedule::classifyComponents(Mode mode) {
    const auto tintOf = [&](std::size_t member) {
        const Color& color = m_members[member].light->color;
        return std::tuple(color.r, color.g, color.b, m_members[member].takesAway);
    };
    for (Component& component : m_components) {
        const auto differs = [&](std::size_t member) {
            return m_members[member].animation.cycles() || m_members[member].shape->isColored() ||
                   tintOf(member) != tintOf(component.members.front());
        };
        component.changesColor = mode == Mode::Multiply && std::ranges::any_of(component.members, differs);
    }
    std::ranges::stable_sort(m_components, {}, &Component::changesColor);
}

bool Schedule::joinColorChanges() {
    const auto joined = std::ranges::find(m_components, true, &Component::changesColor);
    if (m_components.end() - joined < 2) return false;
    for (auto other = joined + 1; other != m_components.end(); ++other) {
        joined->members.insert(joined->members.end(), other->members.begin(), other->members.end());
        joined->axes.insert(joined->axes.end(), other->axes.begin(), other->axes.end());
    }
    m_components.erase(joined + 1, m_components.end());
    return true;
}

Schedule::Times Schedule::timesNear(const std::map<std::uint32_t, Phases>& phases, WorkBudget& budget) const {
    struct TargetPhase {
        double turns;
        double phase;
        double change;
    };
    std::vector<std::vector<TargetPhase>> targetsOn(m_all.size());
    for (const Member& member : m_members) {
        for (int clock = 0; clock < ClockCount; ++clock) {
            if (member.turns[clock] == 0) continue;
            targetsOn[member.axes[clock]].push_back({member.turns[clock],
                                                     std::fmod(phases.at(member.index)[clock].low, 1),
                                                     member.animation.changeOf(static_cast<Clock>(clock))});
        }
    }
    Times times = m_all;
    for (std::size_t axis = 0; axis < times.size(); ++axis) {
        if (times[axis].width() == 0) continue;
        // Of the moments at which the clock that matters most is right, take the best for the others.
        const TargetPhase lead = std::ranges::max(targetsOn[axis], {}, &TargetPhase::change);
        double minError = HUGE_VAL;
        for (int turn = 0; turn < lead.turns; ++turn) {
            budget.spend(targetsOn[axis].size());
            const double time = (turn + lead.phase) / lead.turns;
            double error = 0;
            for (const TargetPhase& target : targetsOn[axis])
                error += target.change * std::abs(std::remainder(time * target.turns - target.phase, 1));
            if (error < minError) times[axis] = {time, time};
            minError = std::min(minError, error);
        }
    }
    return times;
}

std::optional<double> Schedule::secondsAt(const Times& times) const {
    return isOnePeriod() ? std::optional(times.front().low * m_periods.front()) : std::nullopt;
}

}  // namespace lightbake::check
