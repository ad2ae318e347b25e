#include "check/rule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/text.hpp>

#include "rules/families.hpp"

namespace lightbake::check {

const Rules& rules() {
    static const Rules table = [] {
        Rules all;
        for (const auto add : {addGrammarRules,        addKeyRules,         addNameRules,          addFileRules,
                               addNormalMapRules,      addMapRules,         addZoneRules,          addUnseenLightRules,
                               addMisplacedLightRules, addLightInWallRule,  addDegenerateWallRule, addInvisibleAreaRule,
                               addHeightRules,         addWallGapRule,      addFlashingRule,       addOverdrawRule,
                               addWashedOutRule,       addDeadSettingRules, addStaleBakeRule,      addCommandRules}) {
            add(all);
        }
        return all;
    }();
    return table;
}

const Rule* findRule(std::string_view name) {
    const auto found =
        std::ranges::find_if(rules(), [&](const Rule& rule) { return equalsIgnoringCase(rule.name, name); });
    return found == rules().end() ? nullptr : &*found;
}

std::string helpForUnknownRule(std::string_view name) {
    const std::string written = lowerCase(name);
    std::vector<std::string_view> likely;
    for (const Rule& rule : rules()) {
        if (isNearMiss(written, rule.name)) return fmt::format("did you mean {}?", inQuotes(rule.name));
        if (written.size() >= 4 && rule.name.find(written) != std::string_view::npos) likely.push_back(rule.name);
    }
    return likely.empty() ? "`lightbake rules` lists them" : fmt::format("did you mean {}?", alternatives(likely));
}

std::string_view nameOf(Severity severity) {
    return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "note";
}

}  // namespace lightbake::check
