#pragma once

#include "command.hpp"

namespace lightbake::cli {

[[nodiscard]] Command initCommand();
[[nodiscard]] Command previewCommand();
[[nodiscard]] Command viewCommand();
[[nodiscard]] Command probeCommand();
[[nodiscard]] Command validateCommand();
[[nodiscard]] Command rulesCommand();
[[nodiscard]] Command diffCommand();
[[nodiscard]] Command bakeCommand();
[[nodiscard]] Command exportCommand();
[[nodiscard]] Command schemaCommand();
[[nodiscard]] Command lspCommand();
[[nodiscard]] Command generateCommand();

struct Verbosities {
    bool quiet = false;
    bool verbose = false;

    [[nodiscard]] std::vector<Option> options();
};

/// In the order of `--help`, each with the options that all share.
[[nodiscard]] std::vector<Command> allCommands(Verbosities& verbosities);

}  // namespace lightbake::cli
