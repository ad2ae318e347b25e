#pragma once

#include <lightbake/diagnostic.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace lightbake::check {

class Inspection;

/// A number that a level's `rules` can change.
struct Setting {
    std::string_view name;
    double value = 0;  ///< The default.
    double min = 0;
    double max = 0;
    std::string_view summary;
};

/// A test runs each one, in a folder that also holds `art.png` (64 by 48 pixels) and `half.png` (its first half).
struct Example {
    std::string_view level;      ///< The text of `level.json`.
    std::string_view otherName;  ///< A second file, if the example needs one.
    std::string_view otherText;
    std::string_view command;  ///< If it is not `lightbake validate level.json`.
};

/// How much of a level must load without errors for a rule's verdict to be meaningful.
enum class Needs { Nothing, ItsSubject, WholeLevel };

struct Rule {
    std::string_view name;
    Severity severity = Severity::Warning;
    bool alwaysOn = false;  ///< A level that breaks it cannot be used, so it cannot be turned off.
    std::string_view summary;
    std::string_view reason;  ///< Markdown.
    Example bad;
    Example good;
    std::vector<Setting> settings;
    void (*run)(Inspection&) = nullptr;  ///< Null if only a reader or a command reports it.
    Needs needs = Needs::ItsSubject;
};

using Rules = std::vector<Rule>;

inline constexpr std::string_view unknownRule = "unknown-rule";

/// All rules, in the order they run and are listed.
[[nodiscard]] const Rules& rules();

/// Null if there is no such rule.
[[nodiscard]] const Rule* findRule(std::string_view name);

/// Help text that suggests rules with a similar name.
[[nodiscard]] std::string helpForUnknownRule(std::string_view name);

[[nodiscard]] std::string_view nameOf(Severity severity);

}  // namespace lightbake::check
