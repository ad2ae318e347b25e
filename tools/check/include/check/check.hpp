#pragma once

#include <lightbake/load.hpp>
#include <optional>
#include <vector>

#include "check/cancellation.hpp"

namespace lightbake::check {

struct Finding {
    Diagnostic diagnostic;
    std::optional<Point> place;  ///< In the world, if the finding is about one.
};

using Findings = std::vector<Finding>;

/// All that is wrong with a level, in the order of its text: what the readers found and then every rule, under the
/// level's `rules` and each `ignore`. Past 100 findings of a rule, one more counts the rest. It reads the level's
/// images from disk, and a fault in them is a finding too. Throws `Cancelled` soon after that is requested.
[[nodiscard]] Findings checkLevel(const LoadedLevel& loaded, const Cancellation& cancellation = {});

/// The same without the rules that need the whole level, among which are all that shade it.
[[nodiscard]] Findings checkQuickly(const LoadedLevel& loaded);

}  // namespace lightbake::check
