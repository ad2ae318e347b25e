#include "check/rule_text.hpp"

#include <fmt/core.h>

#include "check/words.hpp"

namespace lightbake::check {
namespace {

std::string wrapped(std::string_view text, std::size_t width) {
    std::string lines;
    while (text.size() > width) {
        const std::size_t space = std::min(text.rfind(' ', width), text.size() - 1);
        lines.append(text.substr(0, space)).append("\n");
        text.remove_prefix(space + 1);
    }
    return lines.append(text).append("\n");
}

std::string codeBlock(std::string_view language, std::string_view code, bool markdown) {
    if (markdown) return fmt::format("\n```{}\n{}\n```\n", language, code);
    std::string text = "\n    ";
    for (const char letter : code) text += letter == '\n' ? std::string("\n    ") : std::string(1, letter);
    return text + "\n";
}

std::string showExample(const std::string& title, const Example& example, bool markdown) {
    std::string text = "\n" + title + ":\n";
    if (!example.level.empty()) text += codeBlock("json", example.level, markdown);
    if (!example.otherName.empty()) {
        text +=
            fmt::format("\nwith `{}`:\n{}", example.otherName,
                        codeBlock(example.otherText.starts_with('<') ? "xml" : "json", example.otherText, markdown));
    }
    if (!example.command.empty()) text += codeBlock("sh", example.command, markdown);
    return text;
}

std::string severityInWords(const Rule& rule) {
    return std::string(nameOf(rule.severity)) + (rule.alwaysOn ? ", always" : "");
}

}  // namespace

std::string listRules() {
    std::string text;
    for (const Rule& rule : rules()) {
        text += fmt::format("{:<28} {}\n", fmt::format("{:<19} {}", rule.name, nameOf(rule.severity)), rule.summary);
    }
    return text;
}

std::string explainRule(const Rule& rule, bool markdown) {
    const std::size_t width = markdown ? 120 : 80;
    std::string text =
        markdown ? fmt::format("## {}\n\n", rule.name) : fmt::format("{} ({})\n\n", rule.name, severityInWords(rule));
    text += wrapped(rule.summary, width) + "\n" + wrapped(rule.reason, width);
    if (!rule.settings.empty())
        text += markdown ? "\n| setting | default | meaning |\n| --- | --- | --- |\n" : "\nSettings:\n\n";
    for (const Setting& setting : rule.settings) {
        const std::string value = formatShort(setting.value);
        text += markdown ? fmt::format("| `{}` | {} | {} |\n", setting.name, value, setting.summary)
                         : fmt::format("    {} = {}: {}\n", setting.name, value, setting.summary);
    }
    return text + showExample("Reported", rule.bad, markdown) + showExample("Not reported", rule.good, markdown);
}

std::string ruleReference() {
    std::string text =
        "# Rules\n\n"
        "<!-- Written by `lightbake rules --markdown > docs/rules.md`. To change it, edit tools/check/src/rules. "
        "-->\n\n"
        "What [`lightbake validate`](validate.md) looks for. `lightbake rules NAME` shows one rule in the terminal. A\n"
        "level can [change a rule's severity and settings](validate.md#settings), unless it is always an error.\n\n"
        "Each example is a `level.json`. Beside it are `art.png`, of 64 by 48 pixels, and `half.png`, which is the "
        "first\n"
        "half of that file.\n\n"
        "| rule | default | finds |\n| --- | --- | --- |\n";
    for (const Rule& rule : rules()) {
        text += fmt::format("| [`{0}`](#{0}) | {1} | {2} |\n", rule.name, severityInWords(rule), rule.summary);
    }
    for (const Rule& rule : rules()) text.append("\n").append(explainRule(rule, true));
    return text;
}

}  // namespace lightbake::check
