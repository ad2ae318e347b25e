#include <map>
#include <memory>

#include "authoring/tiled_types.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "help_formats.hpp"

namespace lightbake::cli {

Command generateCommand() {
    const auto kind = std::make_shared<std::string>();
    return {"generate",
            "Print a shell's completion script, the manual page, or classes for Tiled",
            {{"KIND", "", "What to print", kind.get(), true, {"bash", "zsh", "fish", "man", "tiled-types"}}},
            {"source <(lightbake generate bash)", "lightbake generate man | man -l -",
             "lightbake generate tiled-types > lightbake-types.json"},
            [kind] {
                const std::map<std::string, std::string (*)(const std::vector<Command>&)> writers{
                    {"bash", bashCompletion}, {"zsh", zshCompletion}, {"fish", fishCompletion}, {"man", manualPage}};
                Verbosities unused;
                print(*kind == "tiled-types" ? tiledTypes() : writers.at(*kind)(allCommands(unused)));
                return Status::Fine;
            }};
}

}  // namespace lightbake::cli
