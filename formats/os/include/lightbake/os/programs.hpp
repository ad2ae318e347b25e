#pragma once

#include <cstdio>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

/// All that differs between operating systems about programs.
namespace lightbake::os {

/// Variables to set for a program, or with no value, to unset.
using EnvironmentChanges = std::map<std::string, std::optional<std::string>>;

struct ProgramSetup {
    EnvironmentChanges environment;
    std::filesystem::path folder;     ///< Where it runs. Empty for here.
    std::filesystem::path inputFile;  ///< Empty for no input.
    std::filesystem::path errorFile;  ///< Empty to discard its standard error.
};

struct ProgramResult {
    int status = 0;  ///< -1 after a signal.
    std::string output;
};

/// Runs a program, by its path or from the PATH, with no shell. Returns nullopt if it cannot start.
[[nodiscard]] std::optional<ProgramResult> runProgram(std::vector<std::string> command, const ProgramSetup& setup);

/// The program of this name in the running program's folder. If that is unknown, the bare name, for the PATH.
[[nodiscard]] std::filesystem::path siblingProgram(const std::string& name);

/// Runs the command in place of this program. Returns only if it cannot.
[[nodiscard]] std::error_code replaceProcess(std::vector<std::string> command);

/// Makes the standard streams pass bytes unchanged, and a console show UTF-8 and colours, until the program ends.
void setUpStandardStreams();

/// Whether the stream is a terminal that takes escape sequences.
[[nodiscard]] bool isTerminal(std::FILE* stream);

/// Calls `cleanUp`, in a signal handler, before Ctrl-C or the like ends the program. Also makes writing past a limit
/// on file size an ordinary error.
void onTermination(void (*cleanUp)());

}  // namespace lightbake::os
