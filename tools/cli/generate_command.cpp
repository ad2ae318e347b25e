#include <map>
#include <memory>

#include "commands.hpp"
#include "console.hpp"
#include "help_formats.hpp"

namespace lightbake::cli {

Command generateCommand() {
    const auto kind = std::make_shared<std::string>();
    return {"generate",
            "Print a shell's completion script, or the manual page",
            {{"KIND", "", "What to print", kind.get(), true, {"bash", "zsh", "fish", "man"}}},
            {"source <(lightbake generate bash)", "lightbake generate man | man -l -"},
            [kind] {
                const std::map<std::string, std::string (*)(const std::vector<Command>&)> writers{
                    {"bash", bashCompletion}, {"zsh", zshCompletion}, {"fish", fishCompletion}, {"man", manualPage}};
                Verbosities unused;
                print(writers.at(*kind)(allCommands(unused)));
                return Status::Fine;
            }};
}

}  // namespace lightbake::cli
