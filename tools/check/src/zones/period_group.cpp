#include "zones/period_group.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace lightbake::check {
namespace {

constexpr double periodRounding = 2e-7;  // Periods are floats.

/// The least common multiple, if that is at most `longest`. It tries the convergents of their ratio's continued
/// fraction.
std::optional<double> commonPeriod(double one, double other, double longest) {
    const double ratio = one / other;
    double rest = ratio;
    for (double turns = 1, turnsBefore = 0; turns * one <= longest * (1 + periodRounding);) {
        const double others = turns * ratio;
        if (std::abs(others - std::round(others)) <= periodRounding * others) return turns * one;
        rest = 1 / (rest - std::floor(rest));
        turnsBefore = std::exchange(turns, turns * std::floor(rest) + turnsBefore);
    }
    return std::nullopt;
}

}  // namespace

std::vector<PeriodGroup> groupPeriods(std::vector<double> periods, int maxTurns, WorkBudget& budget) {
    std::ranges::sort(periods);
    periods.erase(std::unique(periods.begin(), periods.end()), periods.end());
    std::vector<PeriodGroup> groups;
    groups.reserve(periods.size());
    for (const double period : periods) groups.push_back({period, {period}});

    for (int turns = 1; turns <= maxTurns; turns *= 2) {
        for (auto group = groups.begin(); group != groups.end(); ++group) {
            if (group->members.empty()) continue;
            const double longest = turns * group->members.front();
            budget.spend(groups.end() - group);
            for (auto other = group + 1; other != groups.end(); ++other) {
                const auto common =
                    other->members.empty() ? std::nullopt : commonPeriod(other->period, group->period, longest);
                if (!common) continue;
                group->period = *common;
                group->members.insert(group->members.end(), other->members.begin(), other->members.end());
                other->members.clear();
            }
        }
        std::erase_if(groups, [](const PeriodGroup& group) { return group.members.empty(); });
    }
    return groups;
}

}  // namespace lightbake::check
