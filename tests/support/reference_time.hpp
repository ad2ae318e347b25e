#pragma once

#include <lightbake/level.hpp>
#include <string>

namespace lightbake::test {

/// The level as a designer would write it out for one state and hour, straight from docs/states.md. An empty `state`
/// is none. Names must match in letter case.
[[nodiscard]] Level writtenOut(const Level& level, const std::string& state, double hour);

}  // namespace lightbake::test
