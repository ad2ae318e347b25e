#include "help_formats.hpp"

#include <sstream>

namespace lightbake::cli {
namespace {

/// Empty for a positional option.
std::vector<std::string> flagsOf(const Option& option) {
    std::vector<std::string> flags;
    std::istringstream names(option.names);
    for (std::string name; std::getline(names, name, ',') && name.starts_with('-');) flags.push_back(name);
    return flags;
}

std::string joinedBy(const std::vector<std::string>& words, const std::string& separator) {
    std::string text;
    for (const std::string& word : words) text += (text.empty() ? "" : separator) + word;
    return text;
}

std::string replacing(const std::string& text, std::string_view letters, const std::vector<std::string>& spellings) {
    std::string spelled;
    for (const char letter : text) {
        const std::size_t found = letters.find(letter);
        spelled += found == std::string_view::npos ? std::string(1, letter) : spellings[found];
    }
    return spelled;
}

/// Single quotes that bash, zsh and fish all read alike.
std::string inShellQuotes(const std::string& text) {
    return "'" + replacing(text, "'", {"'\\''"}) + "'";
}

std::string inRoff(const std::string& text) {
    return "\\&" + replacing(text, "\\-'", {"\\e", "\\-", "\\(aq"});
}

bool takesPath(const Option& option) {
    return flagsOf(option).empty() || option.valueName == "FILE" || option.valueName == "DIR";
}

}  // namespace

std::string bashCompletion(const std::vector<Command>& commands) {
    std::ostringstream script;
    script << "_lightbake() {\n    local words=\n    case ${COMP_WORDS[1]}:$3:$2 in\n";
    std::vector<std::string> names;
    for (const Command& command : commands) {
        names.push_back(command.name);
        std::vector<std::string> flags{"--help"};
        std::string positional;
        for (const Option& option : command.options) {
            const std::string choices = joinedBy(option.choices, " ");
            if (flagsOf(option).empty()) positional += choices;
            for (const std::string& flag : flagsOf(option)) {
                flags.push_back(flag);
                if (!choices.empty())
                    script << "    " << command.name << ':' << flag << ":*) words='" << choices << "' ;;\n";
            }
        }
        script << "    " << command.name << ":*:-*) words='" << joinedBy(flags, " ") << "' ;;\n";
        if (!positional.empty()) script << "    " << command.name << ":*) words='" << positional << "' ;;\n";
    }
    script << "    esac\n    ((COMP_CWORD > 1)) || words='" << joinedBy(names, " ") << " --help --version'\n"
           << "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
           << "complete -o default -F _lightbake lightbake\n";
    return script.str();
}

std::string zshCompletion(const std::vector<Command>& commands) {
    std::ostringstream script;
    script << "#compdef lightbake\nif ((CURRENT == 2)); then\n    local -a names=(\n";
    for (const Command& command : commands)
        script << "        " << inShellQuotes(command.name + ':' + command.summary) << '\n';
    script << "    )\n    _describe command names\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n";
    for (const Command& command : commands) {
        script << command.name << ") _arguments '--help[Show the options]'";
        std::string positional;
        for (const Option& option : command.options) {
            const std::string action = !option.choices.empty() ? '(' + joinedBy(option.choices, " ") + ')'
                                       : takesPath(option)     ? "_files"
                                                               : " ";
            if (flagsOf(option).empty()) positional = "*:" + option.names + ':' + action;
            const std::string value = option.valueName.empty() ? "" : ':' + option.valueName + ':' + action;
            const std::string rest = '[' + replacing(option.help, "[]", {"\\[", "\\]"}).append("]").append(value);
            for (const std::string& flag : flagsOf(option)) script << " \\\n    " << inShellQuotes(flag + rest);
        }
        script << (positional.empty() ? "" : " " + inShellQuotes(positional)) << " ;;\n";
    }
    script << "esac\n";
    return script.str();
}

std::string fishCompletion(const std::vector<Command>& commands) {
    std::ostringstream script;
    for (const Command& command : commands) {
        script << "complete -c lightbake -f -n __fish_use_subcommand -a " << command.name << " -d "
               << inShellQuotes(command.summary) << '\n';
        for (const Option& option : command.options) {
            if (flagsOf(option).empty() && option.choices.empty()) continue;
            script << "complete -c lightbake -n '__fish_seen_subcommand_from " << command.name << "'";
            for (const std::string& flag : flagsOf(option)) {
                script << (flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1));
            }
            if (!option.choices.empty()) {
                script << " -x -a '" << joinedBy(option.choices, " ") << "'";
            } else if (!option.valueName.empty()) {
                script << (takesPath(option) ? " -r" : " -x");
            }
            script << " -d " << inShellQuotes(option.help) << '\n';
        }
    }
    return script.str();
}

std::string manualPage(const std::vector<Command>& commands) {
    std::ostringstream page;
    page << ".TH LIGHTBAKE 1 \"\" \"lightbake " LIGHTBAKE_VERSION "\"\n"
         << ".SH NAME\nlightbake \\- validate, preview and bake the lighting of 2D levels\n"
         << ".SH SYNOPSIS\n.B lightbake\n.I COMMAND\n[\\fIOPTION\\fR]...\n"
         << ".SH DESCRIPTION\nA level is a JSON level file, a light list, or a Tiled, LDtk or Universal VTT map. "
            "Results go\n"
         << "to standard output, and logs to standard error.\n.SH COMMANDS\n";
    for (const Command& command : commands) {
        page << ".SS " << command.name << '\n' << inRoff(command.summary) << ".\n";
        for (const Option& option : command.options) {
            const std::string value = option.choices.empty() ? option.valueName : joinedBy(option.choices, "|");
            page << ".TP\n\\fB" << inRoff(replacing(option.names, ",", {", "})) << "\\fR \\fI" << inRoff(value)
                 << "\\fR\n"
                 << inRoff(option.help) << '\n';
        }
        page << ".PP\n.EX\n";
        for (const std::string& example : command.examples) page << inRoff(example) << '\n';
        page << ".EE\n";
    }
    page << ".SH EXIT STATUS\n"
         << exitStatuses << "\n.SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf set, nothing is coloured.\n"
         << ".SH SEE ALSO\nThe manual is installed in share/doc/lightbake, and sample levels in share/lightbake.\n";
    return page.str();
}

}  // namespace lightbake::cli
