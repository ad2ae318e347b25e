#pragma once

#include <lightbake/load.hpp>
#include <map>
#include <optional>
#include <vector>

#include "check/rule.hpp"

namespace lightbake::check {

/// What a level's `rules` and `ignore` keys ask for.
class Policy {
public:
    /// Appends errors in those keys to `problems`.
    Policy(const LoadedLevel& loaded, Diagnostics& problems);

    /// Nullopt if the rule is off.
    [[nodiscard]] std::optional<Severity> severityOf(const Rule& rule, Severity usual) const;

    [[nodiscard]] bool sets(const Rule& rule, std::string_view setting) const;
    [[nodiscard]] double valueOf(const Rule& rule, std::string_view setting) const;

    /// `span` lies in a light, wall, area, zone or preset that ignores the rule.
    [[nodiscard]] bool isIgnoredAt(const Rule& rule, Span span) const;

private:
    struct Choice {
        bool off = false;
        std::optional<Severity> severity;
        std::map<std::string_view, double> values;
    };

    void readSetting(const LoadedLevel& loaded, const RuleSetting& written, Diagnostics& problems);
    void readIgnored(const LoadedLevel& loaded, Diagnostics& problems);

    std::map<const Rule*, Choice> m_choices;
    std::vector<const Origin*> m_ignoring;  ///< In source order.
};

[[nodiscard]] bool ignores(const Origin& origin, const Rule& rule);

[[nodiscard]] inline bool startsBefore(Span left, Span right) {
    return left.file != right.file ? left.file < right.file : left.begin < right.begin;
}

}  // namespace lightbake::check
