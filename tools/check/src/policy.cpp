#include "check/policy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/json.hpp>
#include <lightbake/text.hpp>
#include <set>

#include "check/inspection.hpp"

namespace lightbake::check {
namespace {

Diagnostic policyError(const LoadedLevel& loaded, std::string_view code, Span span, std::string message,
                       std::string help) {
    return {std::string(code), Severity::Error, std::move(message), std::move(help), locate(loaded.sources, span)};
}

Diagnostic noSuchRule(const LoadedLevel& loaded, std::string_view name, Span span) {
    return policyError(loaded, unknownRule, span, "there is no rule " + inQuotes(name), helpForUnknownRule(name));
}

Diagnostic cannotSilence(const LoadedLevel& loaded, const Rule& rule, Span span) {
    return policyError(loaded, codes::badValue, span, inQuotes(rule.name) + " is always an error",
                       "remove this: a level that breaks the rule cannot be used");
}

std::string helpForUnknownSetting(const Rule& rule, std::string_view name) {
    std::vector<std::string_view> names{"severity"};
    for (const Setting& setting : rule.settings) names.push_back(setting.name);
    for (const std::string_view known : names) {
        if (isNearMiss(name, known)) return fmt::format("did you mean {}?", inQuotes(known));
    }
    return "it takes " + alternatives(names);
}

}  // namespace

bool ignores(const Origin& origin, const Rule& rule) {
    return !rule.alwaysOn && std::ranges::any_of(origin.ignoredRules, [&](const std::string& name) {
        return equalsIgnoringCase(name, rule.name);
    });
}

Policy::Policy(const LoadedLevel& loaded, Diagnostics& problems) {
    for (const RuleSetting& written : loaded.rules) {
        if (problems.size() < maxListed) readSetting(loaded, written, problems);
    }
    readIgnored(loaded, problems);
}

void Policy::readSetting(const LoadedLevel& loaded, const RuleSetting& written, Diagnostics& problems) {
    const Rule* rule = findRule(written.rule);
    if (!rule) return problems.push_back(noSuchRule(loaded, written.rule, written.span));
    if (rule->alwaysOn && (written.off || written.severity.value_or(Severity::Error) != Severity::Error)) {
        return problems.push_back(cannotSilence(loaded, *rule, written.span));
    }
    Choice& choice = m_choices[rule] = {written.off, written.severity};
    for (const RuleSetting::Value& value : written.values) {
        if (problems.size() >= maxListed) return;
        const auto setting = std::ranges::find(rule->settings, value.name, &Setting::name);
        if (setting == rule->settings.end()) {
            problems.push_back(
                policyError(loaded, unknownRule, value.nameSpan,
                            fmt::format("{} has no setting {}", inQuotes(rule->name), inQuotes(value.name)),
                            helpForUnknownSetting(*rule, value.name)));
        } else if (value.number < setting->min || value.number > setting->max) {
            problems.push_back(
                policyError(loaded, codes::badValue, value.span, inQuotes(value.name) + " is out of range",
                            fmt::format("use {} to {}", formatShort(setting->min), formatShort(setting->max))));
        } else {
            choice.values[setting->name] = value.number;
        }
    }
}

void Policy::readIgnored(const LoadedLevel& loaded, Diagnostics& problems) {
    const Origins& origins = loaded.origins;
    std::set<std::string_view> seen;  // Lights inherit names, so check each only where it first appears.
    const auto read = [&](const Origin& origin) {
        if (origin.ignoredRules.empty()) return;
        if (origin.span) m_ignoring.push_back(&origin);
        for (const std::string& name : origin.ignoredRules) {
            if (problems.size() >= maxListed || !seen.insert(name).second) continue;
            const Rule* rule = findRule(name);
            if (!rule) problems.push_back(noSuchRule(loaded, name, origin.spanOf("ignore")));
            if (rule && rule->alwaysOn) problems.push_back(cannotSilence(loaded, *rule, origin.spanOf("ignore")));
        }
    };
    read(origins.defaults);
    for (const auto& preset : origins.presets) read(preset.second);
    for (const std::vector<Origin>* kind : {&origins.lights, &origins.walls, &origins.areas, &origins.zones}) {
        for (const Origin& origin : *kind) read(origin);
    }
    std::ranges::sort(m_ignoring, startsBefore, &Origin::span);
}

std::optional<Severity> Policy::severityOf(const Rule& rule, Severity usual) const {
    const auto choice = m_choices.find(&rule);
    if (choice == m_choices.end()) return usual;
    if (choice->second.off) return std::nullopt;
    return choice->second.severity.value_or(usual);
}

bool Policy::sets(const Rule& rule, std::string_view setting) const {
    const auto choice = m_choices.find(&rule);
    return choice != m_choices.end() && choice->second.values.contains(setting);
}

double Policy::valueOf(const Rule& rule, std::string_view setting) const {
    if (sets(rule, setting)) return m_choices.at(&rule).values.at(setting);
    return std::ranges::find(rule.settings, setting, &Setting::name)->value;
}

bool Policy::isIgnoredAt(const Rule& rule, Span span) const {
    const auto after = std::ranges::upper_bound(m_ignoring, span, startsBefore, &Origin::span);
    if (after == m_ignoring.begin()) return false;
    const Origin& origin = **std::prev(after);
    return origin.span.file == span.file && span.end <= origin.span.end && ignores(origin, rule);
}

}  // namespace lightbake::check
