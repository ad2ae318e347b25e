#include <lightbake/codes.hpp>
#include <lightbake/text.hpp>
#include <memory>

#include "check/rule_text.hpp"
#include "commands.hpp"
#include "console.hpp"

namespace lightbake::cli {
namespace {

struct RulesArguments {
    std::string name;
    bool markdown = false;
};

Status runRules(const RulesArguments& arguments) {
    if (arguments.name.empty()) {
        print(arguments.markdown ? check::ruleReference() : check::listRules());
        return Status::Fine;
    }
    const check::Rule* rule = check::findRule(arguments.name);
    if (!rule)
        throw Failure(codes::usage, {}, "there is no rule " + inQuotes(arguments.name),
                      check::helpForUnknownRule(arguments.name));
    print(check::explainRule(*rule, arguments.markdown));
    return Status::Fine;
}

}  // namespace

Command rulesCommand() {
    const auto arguments = std::make_shared<RulesArguments>();
    return {"rules",
            "List what validate looks for, or explain one rule",
            {{"NAME", "", "The rule to explain", &arguments->name},
             {"--markdown", "", "Write Markdown; with no NAME, the whole reference", &arguments->markdown}},
            {"lightbake rules", "lightbake rules wall-gap"},
            [arguments] { return runRules(*arguments); }};
}

}  // namespace lightbake::cli
