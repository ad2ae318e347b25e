#include <gtest/gtest.h>

#include <functional>
#include <map>

#include "check/rule.hpp"
#include "fixtures.hpp"
#include "support/workspace_files.hpp"

namespace lightbake::test {
namespace {

/// Where each rule's bad example is at fault.
const std::map<std::string_view, std::string_view> faultPlaces = {
    {"encoding", "level.json:1:15"},
    {"syntax", "level.json:1:23"},
    {"newer-version", "level.json:1:14"},
    {"limit-exceeded", "level.json:1:45"},
    {"unknown-key", "level.json:1:35"},
    {"duplicate-key", "level.json:1:50"},
    {"missing-key", "level.json:1:14"},
    {"bad-value", "level.json:1:58"},
    {"ambiguous-value", "level.json:1:44"},
    {"unknown-preset", "level.json:3:45"},
    {"unknown-name", "level.json:3:42"},
    {"duplicate-id", "level.json:1:59"},
    {"unknown-rule", "level.json:1:14"},
    {"missing-file", "level.json:1:17"},
    {"path-case", "level.json:1:17"},
    {"unsafe-path", "level.json:1:17"},
    {"include-cycle", "cellar.json:1:15"},
    {"bad-image", "level.json:1:17"},
    {"size-mismatch", "level.json:1:36"},
    {"bad-normal-map", "level.json:1:42"},
    {"missing-normal-map", "level.json:1:39"},
    {"bad-map", "hall.tmx:2:44"},
    {"map-without-lights", "level.json:1:10"},
    {"walls-not-taken", "hall.tmx:4:5"},
    {"stale-tile-size", "hall.tmx:2:25"},
    {"transparent-art", "level.json"},
    {"map-report", "level.json:1:10"},
    {"baked-lighting", "hall.dd2vtt:3:38"},
    {"unsupported-art", "hall.tmx:2:42"},
    {"zone-too-dark", "level.json:3:63"},
    {"zone-too-bright", "level.json:3:65"},
    {"light-outside-map", "level.json:3:14"},
    {"invisible-light", "level.json:3:14"},
    {"tiny-light", "level.json:1:45"},
    {"duplicate-light", "level.json:4:5"},
    {"light-in-wall", "level.json:3:14"},
    {"degenerate-wall", "level.json:1:13"},
    {"invisible-area", "level.json:3:5"},
    {"blind-window", "level.json:2:52"},
    {"height-mismatch", "level.json:2:51"},
    {"sun-leak", "level.json:4:49"},
    {"wall-gap", "level.json:4:5"},
    {"flashing", "level.json:1:87"},
    {"overdraw", "level.json:4:37"},
    {"washed-out", "level.json:1:14"},
    {"unused-preset", "level.json:2:25"},
    {"no-effect", "level.json:1:35"},
    {"stale-bake", "level.json:3:13"},
    {"usage", "sounds"},
    {"cannot-read", "levle.json"},
    {"cannot-write", "art.png/diff.png"},
};

/// What the examples ask of a POSIX shell, done without one.
const std::map<std::string, std::function<void(const Workspace&)>> shellSteps = {
    {"touch floor.psd", [](const Workspace& workspace) { workspace.write("floor.psd", ""); }},
    {"mkdir sounds", [](const Workspace& workspace) { std::filesystem::create_directory(workspace / "sounds"); }},
    {R"(printf '{ "data": "caf\351" }' > level.json)",
     [](const Workspace& workspace) { workspace.write("level.json", "{ \"data\": \"caf\351\" }"); }},
    {"rm level.lightmap/light_*",
     [](const Workspace& workspace) { removeFiles(workspace, "level.lightmap", "light_"); }},
};

Outcome runExample(const check::Example& example) {
    const Workspace workspace;
    writeImages(workspace);
    workspace.write("level.json", example.level);
    if (!example.otherName.empty()) workspace.write(example.otherName, example.otherText);
    const std::string command(example.command.empty() ? "lightbake validate level.json" : example.command);
    const std::string separator = " && ";
    Outcome all;
    for (std::size_t start = 0; start < command.size() && all.status == 0;) {
        const std::string step = command.substr(start, command.find(separator, start) - start);
        start += step.size() + separator.size();
        if (shellSteps.contains(step)) {
            shellSteps.at(step)(workspace);
        } else {
            const Outcome outcome = workspace.run(step);
            all.status = outcome.status;
            all.out += outcome.out + outcome.err;
        }
    }
    return all;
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
    const std::string header = readFile(sourceFolder() / "formats/level/include/lightbake/codes.hpp");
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
