#include <map>
#include <memory>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/help_formats.hpp"

namespace lightbake::cli {
namespace {

Command generateCommand() {
    const auto kind = std::make_shared<std::string>();
    return {"generate",
            "Print a shell's completion script, or the manual page",
            {{"KIND", "", "What to print", kind.get(), true, {"bash", "zsh", "fish", "man"}}},
            {"source <(lightbake generate bash)", "lightbake generate man | man -l -"},
            [kind] {
                const std::map<std::string, std::string (*)(const std::vector<Command>&)> writers{
                    {"bash", bashCompletion}, {"zsh", zshCompletion}, {"fish", fishCompletion}, {"man", manualPage}};
                print(writers.at(*kind)(commands()));
                return Status::Fine;
            }};
}

const Registration generateRegistration(generateCommand);

}  // namespace
}  // namespace lightbake::cli
