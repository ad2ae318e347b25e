#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace lightbake::cli {

enum class Status { Fine = 0, BadData = 1, CannotRun = 2 };

inline constexpr const char* exitStatuses = "0 fine, 1 the data has errors or differs, 2 the command could not run.";

/// Commands describe their options as data. That keeps CLI11 in one file, and also gives the manual page and the
/// shell completions.
struct Option {
    using Target = std::variant<bool*, std::string*, std::vector<std::string>*, double*, std::optional<double>*, int*>;

    std::string names;      ///< "-o,--output", or "LEVEL" for a positional one.
    std::string valueName;  ///< "FILE". Empty for a flag or a positional one.
    std::string help;
    Target target;
    bool required = false;
    std::vector<std::string> choices;
};

struct Command {
    std::string name;
    std::string summary;
    std::vector<Option> options;
    std::vector<std::string> examples;
    std::function<Status()> run;  ///< Owns the options' targets. It may throw a `Failure`.
};

}  // namespace lightbake::cli
