#include <gtest/gtest.h>

#include <map>

#include "check/rule.hpp"
#include "fixtures.hpp"

namespace lightbake::test {
namespace {

/// Where each rule's bad example is at fault.
const std::map<std::string_view, std::string_view> faultPlaces = {
    // PLACES
};

Outcome runExample(const check::Example& example) {
    const Workspace workspace;
    writeImages(workspace);
    workspace.write("level.json", example.level);
    if (!example.otherName.empty()) workspace.write(example.otherName, example.otherText);
    Outcome outcome =
        workspace.run(std::string(example.command.empty() ? "lightbake validate level.json" : example.command));
    outcome.out += outcome.err;
    return outcome;
}

std::string lineEndingIn(const std::string& text, const std::string& end) {
    const std::size_t at = text.find(end + "\n");
    if (at == std::string::npos) return {};
    const std::size_t start = text.rfind('\n', at) + 1;
    return text.substr(start, at - start);
}

TEST(Examples, TheBadOneTripsItsRuleAtItsLineAndTheGoodOneIsClean) {
    for (const check::Rule& rule : check::rules()) {
        SCOPED_TRACE(rule.name);
        if (rule.name == "stale-bake" && !rule.run) continue;
        const std::string tag = " [" + std::string(rule.name) + "]";
        const Outcome bad = runExample(rule.bad);
        const std::string start =
            std::string(faultPlaces.at(rule.name)) + ": " + std::string(check::nameOf(rule.severity)) + ": ";
        EXPECT_EQ(lineEndingIn(bad.out, tag).substr(0, start.size()), start) << bad.out;
        EXPECT_EQ(bad.status != 0, rule.severity == Severity::Error) << bad.out;

        const Outcome good = runExample(rule.good);
        EXPECT_EQ(good.status, 0) << good.out;
        EXPECT_EQ(good.out.find(tag), std::string::npos) << good.out;
        EXPECT_EQ(good.out.find("warning:"), std::string::npos) << good.out;
    }
}

TEST(Examples, EveryCodeIsExplained) {
    const std::string header = readFile(sourceFolder() / "formats/include/lightbake/codes.hpp");
    int codes = 0;
    for (std::size_t at = header.find("= \""); at != std::string::npos; at = header.find("= \"", at + 1), ++codes) {
        const std::string code = header.substr(at + 3, header.find('"', at + 3) - at - 3);
        EXPECT_NE(check::findRule(code), nullptr) << code;
    }
    EXPECT_GT(codes, 20);
}

TEST(Examples, TheReferencePageIsCurrent) {
    EXPECT_TRUE(Workspace().run("lightbake rules --markdown").out == readFile(sourceFolder() / "docs/rules.md"))
        << "run: lightbake rules --markdown > docs/rules.md";
}

TEST(Examples, TheRulesCommandListsAndExplains) {
    const Workspace workspace;
    const std::string list = workspace.run("lightbake rules").out;
    EXPECT_EQ(static_cast<std::size_t>(std::ranges::count(list, '\n')), check::rules().size());
    EXPECT_NE(workspace.run("lightbake rules Light-In-Wall").out.find("depth = 24"), std::string::npos);
    const Outcome typo = workspace.run("lightbake rules flashnig");
    EXPECT_EQ(typo.status, 2);
    EXPECT_NE(typo.err.find("did you mean \"flashing\""), std::string::npos) << typo.err;
}

}  // namespace
}  // namespace lightbake::test
