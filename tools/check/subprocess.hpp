#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lightbake::check {

/// Variables to set for a program, or with no value, to unset.
using EnvironmentChanges = std::map<std::string, std::optional<std::string>>;

/// Runs a program from the PATH with no shell and no input, and gives its standard output. Nothing if it cannot be
/// started, or fails. What it says on standard error is dropped.
[[nodiscard]] std::optional<std::string> outputOf(std::vector<std::string> command, const EnvironmentChanges& changes);

}  // namespace lightbake::check
