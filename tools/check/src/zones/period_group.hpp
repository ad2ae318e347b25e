#pragma once

#include <vector>

#include "check/zones/work_budget.hpp"

namespace lightbake::check {

/// Periods that repeat together, so that one sweep of time sees every combination of their phases that occurs.
struct PeriodGroup {
    double period = 0;            ///< Their least common multiple, in seconds.
    std::vector<double> members;  ///< The first is the shortest.
};

/// Groups periods, the simplest ratios first, while a group repeats within `maxTurns` turns of its shortest period.
/// The result does not depend on their order.
[[nodiscard]] std::vector<PeriodGroup> groupPeriods(std::vector<double> periods, int maxTurns, WorkBudget& budget);

}  // namespace lightbake::check
