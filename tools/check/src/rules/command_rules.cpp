// Why a command could not run. These end it with status 2.

#include <lightbake/codes.hpp>

#include "rules/families.hpp"

namespace lightbake::check {

void addCommandRules(Rules& table) {
    constexpr std::string_view level = R"({ "lights": [{ "x": 100, "y": 80 }] })";
    table.push_back({
        .name = codes::usage,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "The command line asks for something that cannot be done.",
        .reason = "Such as an output that would replace an input, or a folder with no level in it: a check that found "
                  "nothing to check has not passed.",
        .bad = {.level = level, .command = "mkdir sounds && lightbake validate sounds"},
        .good = {.level = level, .command = "lightbake validate ."},
    });
    table.push_back({
        .name = codes::cannotRead,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "A file on the command line is not there, or a file cannot be read.",
        .reason = "The message gives the system's reason. The level itself may be sound.",
        .bad = {.level = level, .command = "lightbake validate levle.json"},
        .good = {level},
    });
    table.push_back({
        .name = codes::cannotWrite,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "An output cannot be written.",
        .reason = "The message gives the system's reason, such as a full disk. Whatever was at the path is as it was.",
        .bad = {.level = level, .command = "lightbake diff level.json level.json -o art.png/diff.png"},
        .good = {.level = level, .command = "lightbake diff level.json level.json -o diff.png"},
    });
}

}  // namespace lightbake::check
