#include <CLI/CLI.hpp>
#include <climits>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/json.hpp>
#include <lightbake/os/programs.hpp>
#include <lightbake/text.hpp>
#include <type_traits>

#include "authoring/temp_files.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "level_argument.hpp"

namespace lightbake::cli {
namespace {

/// CLI11 would say only that it could not convert, and would read 010 as 8.
CLI::Validator numberCheck(bool isWhole) {
    const auto check = [isWhole](std::string& text) {
        const std::optional<double> number = parseNumber(text);
        if (!number || (isWhole && (*number != std::floor(*number) || *number < 0 || *number > INT_MAX))) {
            return printable(inQuotes(text)) +
                   (isWhole ? " is not a whole number, 0 or more" : " is not a number, like 12 or 0.5");
        }
        text = jsonNumber(*number);
        return std::string();
    };
    return {check, ""};
}

void addOption(CLI::App& parser, const Option& option) {
    CLI::Option* added = std::visit(
        [&](auto* target) {
            if constexpr (std::is_same_v<decltype(target), bool*>) {
                return parser.add_flag(option.names, *target, option.help);
            } else if constexpr (std::is_convertible_v<decltype(*target), std::optional<double>>) {
                return parser.add_option(option.names, *target, option.help)
                    ->transform(numberCheck(std::is_same_v<decltype(target), int*>));
            } else {
                return parser.add_option(option.names, *target, option.help);
            }
        },
        option.target);
    added->required(option.required)->type_name(option.valueName);
    if (option.names.starts_with('-')) added->allow_extra_args(false);
    if (!option.choices.empty()) added->transform(CLI::IsMember(option.choices, CLI::ignore_case));
}

void addCommand(CLI::App& app, const Command& command) {
    CLI::App& parser = *app.add_subcommand(command.name, command.summary)->group("Commands");
    for (const Option& option : command.options) addOption(parser, option);
    std::string examples = "Examples:";
    for (const std::string& example : command.examples) examples += "\n  " + example;
    parser.footer(examples);
}

Status parseAndRun(int argc, char** argv) {
    CLI::App app("Validate, preview and bake the lighting of 2D levels.", "lightbake");
    app.set_version_flag("--version", "lightbake " LIGHTBAKE_VERSION);
    app.footer(std::string("Exit status: ") + exitStatuses);
    app.allow_windows_style_options(false);  // A path may start with a slash.
    app.require_subcommand(0, 1);
    Verbosities asked;
    for (const Option& option : asked.options()) addOption(app, option);
    const std::vector<Command> commands = allCommands(asked);
    for (const Command& command : commands) addCommand(app, command);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Status::Fine : Status::CannotRun;
    }
    setVerbosity(asked.quiet ? Verbosity::Quiet : asked.verbose ? Verbosity::Verbose : Verbosity::Normal);
    for (const Command& command : commands) {
        if (app.got_subcommand(command.name)) return command.run();
    }
    std::cerr << app.help();
    return Status::CannotRun;
}

Status run(int argc, char** argv) {
    try {
        return parseAndRun(argc, argv);
    } catch (const Stop& stop) {
        return stop.status;
    } catch (const Failure& failure) {
        report(failure.diagnostic());
        return statusOf({failure.diagnostic()});
    } catch (const std::exception& error) {
        report({std::string(codes::usage), Severity::Error, std::string("could not finish: ") + error.what()});
        return Status::CannotRun;
    }
}

}  // namespace
}  // namespace lightbake::cli

int main(int argc, char** argv) {
    lightbake::os::setUpStandardStreams();
    lightbake::removeTempFilesOnTermination();
    return static_cast<int>(lightbake::cli::run(argc, argv));
}
