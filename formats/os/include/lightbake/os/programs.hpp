#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

/// All that differs between operating systems about programs.
namespace lightbake::os {

/// Variables to set for a program, or with no value, to unset.
using EnvironmentChanges = std::map<std::string, std::optional<std::string>>;

/// Runs a program from the PATH with no shell and no input, and returns its standard output, or nullopt if it cannot
/// start or fails. Its standard error is discarded.
[[nodiscard]] std::optional<std::string> outputOf(std::vector<std::string> command, const EnvironmentChanges& changes);

/// The program of this name in the running program's folder. If that is unknown, the bare name, for the PATH.
[[nodiscard]] std::filesystem::path siblingProgram(const std::string& name);

/// Runs the command in place of this program. Returns only if it cannot.
[[nodiscard]] std::error_code replaceProcess(std::vector<std::string> command);

/// Calls `cleanUp`, in a signal handler, before Ctrl-C or the like ends the program. Also makes writing past a limit
/// on file size an ordinary error.
void onTermination(void (*cleanUp)());

}  // namespace lightbake::os
