#pragma once

#include <lightbake/load.hpp>
#include <optional>
#include <vector>

#include "check/cancellation.hpp"

namespace lightbake::check {

struct Finding {
    Diagnostic diagnostic;
    std::optional<Point> place;  ///< World position, if the finding has one.
};

using Findings = std::vector<Finding>;

/// Returns the loader's diagnostics and every rule's findings in source order, honouring `rules` and `ignore`. After
/// 100 findings of a rule, one more counts the rest. Reads the level's images from disk, and reports their errors as
/// findings too. Throws `Cancelled` soon after cancellation is requested.
[[nodiscard]] Findings checkLevel(const LoadedLevel& loaded, const Cancellation& cancellation = {});

/// Like `checkLevel`, but skips the rules that need the whole level, which include all that shade it.
[[nodiscard]] Findings checkQuickly(const LoadedLevel& loaded);

}  // namespace lightbake::check
