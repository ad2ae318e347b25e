#pragma once

#include <string>

#include "check/rule.hpp"

namespace lightbake::check {

/// One line for each rule.
[[nodiscard]] std::string listRules();

/// The rule's reason, settings and examples, for a terminal or in Markdown.
[[nodiscard]] std::string explainRule(const Rule& rule, bool markdown);

/// The whole of docs/rules.md.
[[nodiscard]] std::string ruleReference();

}  // namespace lightbake::check
