#include "commands.hpp"

namespace lightbake::cli {

std::vector<Option> Verbosities::options() {
    return {{"-q,--quiet", "", "Log errors only", &quiet}, {"-v,--verbose", "", "Log details too", &verbose}};
}

std::vector<Command> allCommands(Verbosities& verbosities) {
    std::vector<Command> commands{initCommand(),     previewCommand(), viewCommand(), probeCommand(),
                                  validateCommand(), rulesCommand(),   diffCommand(), bakeCommand(),
                                  exportCommand(),   schemaCommand(),  lspCommand(),  generateCommand()};
    for (Command& command : commands) {
        for (const Option& option : verbosities.options()) command.options.push_back(option);
    }
    return commands;
}

}  // namespace lightbake::cli
