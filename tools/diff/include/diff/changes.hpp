#pragma once

#include <lightbake/load.hpp>
#include <string>

namespace lightbake::diff {

/// The settings, rules, defaults, presets, lights, walls, areas, zones, keyframes and states that differ, a line each.
/// Empty if none were. It compares what the levels mean, so order, spelling and includes make no difference.
[[nodiscard]] std::string describeChanges(const LoadedLevel& before, const LoadedLevel& after);

}  // namespace lightbake::diff
