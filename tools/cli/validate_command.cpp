#include <algorithm>
#include <memory>

#include "check/report.hpp"
#include "console.hpp"
#include "level_argument.hpp"

namespace lightbake::cli {
namespace {

struct ValidateArguments {
    std::vector<std::string> paths;
    check::ReportOptions report;
    bool fix = false;
    LevelOptions level;
    MomentOptions momentOptions;
};

Status runValidate(ValidateArguments& arguments) {
    const check::Validation validation = check::validate(arguments.paths, arguments.level.loadOptions(true),
                                                         arguments.fix, arguments.momentOptions.moment());
    arguments.report.colored = wantsColor(stdout);
    arguments.report.quiet = isQuiet();
    print(check::formatReport(validation, arguments.report));
    info(check::summaryOf(validation));
    const Diagnostics all = validation.diagnostics();
    const bool failed =
        std::ranges::any_of(all, [&](const Diagnostic& found) { return check::fails(found, arguments.report.strict); });
    return std::max(statusOf(all), failed ? Status::BadData : Status::Fine);
}

}  // namespace

Command validateCommand() {
    const auto arguments = std::make_shared<ValidateArguments>();
    Command command{
        "validate",
        "Check levels for broken files and bad lighting",
        {{"PATH", "", "Levels, light lists, maps, or folders to search for levels", &arguments->paths, true},
         {"--format", "FORMAT", "How to report (default: text)", &arguments->report.format, false,
          check::reportFormats()},
         {"--strict", "", "Fail on warnings too", &arguments->report.strict},
         {"--fix", "", "First correct near-miss keys and the letter case of paths, in place", &arguments->fix}},
        {"lightbake validate level.json", "lightbake validate --strict --format github levels",
         "lightbake validate --fix ."},
        [arguments] { return runValidate(*arguments); }};
    arguments->momentOptions.addTo(command.options);
    arguments->level.addTo(command.options);
    return command;
}

}  // namespace lightbake::cli
