#include <gtest/gtest.h>

#include <algorithm>
#include <lightbake/text.hpp>
#include <nlohmann/json.hpp>

#include "check/report.hpp"
#include "fixtures.hpp"

namespace lightbake::test {
namespace {

constexpr std::string_view hostileLevel =
    R"({"lights": [{"id": "\u001b[2J<a>&\n::error::%0A\uffff", "x": 1, "y": 1, "radius": 1}]})";

std::string compact(const std::string& json) {
    return nlohmann::ordered_json::parse(json).dump();
}

/// The end of a shell's command.
std::string readReport(const std::string& format) {
    return " --format " + format + " | /usr/bin/python3 " + shellWord(sourceFolder() / "tests/check/read_report.py") +
           " " + format;
}

TEST(Report, JsonHasTheDocumentedShape) {
    const Workspace workspace;
    workspace.write("level.json",
                    "{\"data\": \"é\", \"lights\": [\n {\"data\": \"é\", \"x\": 1, \"y\": 1, \"raduis\": 9}]}");
    const std::string command = "lightbake validate --format json level.json";
    EXPECT_EQ(compact(workspace.run(command).out),
              R"({"diagnostics":[{"code":"unknown-key","severity":"error","file":"level.json","line":2,"column":32,)"
              R"("end_line":2,"end_column":40,"message":"\"raduis\" is not a key","help":"type \"radius\""}]})");
    workspace.write("level.json", goodLevel);
    EXPECT_EQ(compact(workspace.run(command).out), "{\"diagnostics\":[]}");
}

TEST(Report, WhatALevelHoldsStaysTextInEveryFormat) {
    const Workspace workspace;
    // Windows forbids : and < in a name.
    workspace.write(isPosix ? "a,b:c%<.json" : "a,b%.json", hostileLevel);
    const std::string command = "lightbake validate --strict .";
    const auto json = nlohmann::json::parse(workspace.run(command + " --format json").out);
    EXPECT_EQ(json.at("diagnostics").at(0).at("message").get<std::string>(),
              "light \"\x1b[2J<a>&\n::error::%0A\xef\xbf\xbf\" has a radius of only 1 px");
    if (isPosix) {
        const std::string end = R"(\" has a radius of only 1 px")"
                                "\n";
        EXPECT_EQ(workspace.runShell(command + readReport("json")).out,
                  R"(tiny-light "light \"\u001b[2J<a>&\n::error::%0A\uffff)" + end);
        EXPECT_EQ(workspace.runShell(command + readReport("sarif")).out,
                  R"(tiny-light "light \"\\u001b[2J<a>&\\n::error::%0A\uffff)" + end);
        EXPECT_EQ(workspace.runShell(command + readReport("junit")).out,
                  R"(tiny-light "light \"\\u001b[2J<a>&\\n::error::%0A\\uffff)" + end);
    }
    const std::string uri = isPosix ? R"("uri": "a%2Cb%3Ac%25%3C.json")" : R"("uri": "a%2Cb%25.json")";
    EXPECT_NE(workspace.run(command + " --format sarif").out.find(uri), std::string::npos);

    const std::string github = workspace.run(command + " --format github").out;
    const std::string file = isPosix ? "a%2Cb%3Ac%25<.json" : "a%2Cb%25.json";
    EXPECT_TRUE(github.starts_with("::warning file=" + file +
                                   ",line=1,endLine=1,col=83,endColumn=84,title=tiny-light::"
                                   R"(light "\u001b[2J<a>&\n::error::%250A)"))
        << github;
    EXPECT_EQ(std::ranges::count(github, '\n'), 1);

    const std::string text = workspace.run(command).out;
    EXPECT_EQ(std::ranges::count(text, '\n'), 4) << text;
    EXPECT_EQ(text.find('\x1b'), std::string::npos);
}

TEST(Report, NoFormatHoldsACommandForARunner) {
    const Workspace workspace;
    workspace.write(isPosix ? " ::error::##[error].json" : " ##[error].json",
                    R"({"lights": [{"id": "##[error]", "x": 1, "y": 1, "radius": 1}]})");
    for (const std::string format : {"text", "json", "github", "sarif", "junit"}) {
        const std::string report = workspace.run("lightbake validate . --format " + format).out;
        EXPECT_NE(report.find("has a radius of only"), std::string::npos) << format;
        EXPECT_EQ(report.find("##["), std::string::npos) << format;
        EXPECT_FALSE(report.starts_with(" ::")) << format;
    }
}

TEST(Report, JunitFailsAWarningOnlyWhenStrict) {
    const Workspace workspace;
    workspace.write("tiny.json", tinyLevel);
    workspace.write("good.json", goodLevel);
    EXPECT_EQ(workspace.run("lightbake validate . --format junit").out.find("<failure"), std::string::npos);
    EXPECT_NE(workspace.run("lightbake validate --strict . --format junit").out.find("<failure"), std::string::npos);
    if (isPosix) {
        const Outcome outcome = workspace.runShell("lightbake validate ." + readReport("junit"));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(outcome.out, "");
        EXPECT_TRUE(
            workspace.runShell("lightbake validate --strict ." + readReport("junit")).out.starts_with("tiny-light "));
    }
}

TEST(Report, ANoteIsForPeopleAndNotForAQuietRunOrAForge) {
    const Workspace workspace;
    workspace.write("a.tmx", R"(<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
        <objectgroup name="lights"><object x="64" y="64"><point/></object></objectgroup></map>)");
    for (const auto& [arguments, hasNote] :
         std::initializer_list<std::pair<std::string, bool>>{{"validate", true},
                                                             {"validate --format json", true},
                                                             {"export", true},
                                                             {"validate -q", false},
                                                             {"-q validate", false},
                                                             {"validate -q --format json", false},
                                                             {"validate --format github", false},
                                                             {"validate --format sarif", false},
                                                             {"validate --format junit", false},
                                                             {"export -q", false},
                                                             {"preview -q", false},
                                                             {"bake -q", false}}) {
        const Outcome outcome = workspace.run("lightbake " + arguments + " a.tmx");
        EXPECT_EQ(outcome.status, 0) << arguments;
        EXPECT_EQ((outcome.out + outcome.err).find("the map gives") != std::string::npos, hasNote) << arguments;
    }
    workspace.write("tiny.json", tinyLevel);
    EXPECT_NE(workspace.run("lightbake validate -q tiny.json").out.find("[tiny-light]"), std::string::npos);
}

TEST(Report, JunitGivesFindingsAtOnePlaceNamesOfTheirOwn) {
    const Diagnostic found{.code = "bad-map", .location = {"a.tmx"}};
    const std::string report = check::formatReport({{{"a.tmx", {found, found}}}}, {"junit"});
    EXPECT_NE(report.find(R"(name="bad-map at a.tmx:1:1")"), std::string::npos);
    EXPECT_NE(report.find(R"-(name="bad-map at a.tmx:1:1 (2)")-"), std::string::npos);
}

TEST(Report, AForgeIsToldOfTheFileThatALinkLeadsTo) {
    SKIP_WITHOUT_POSIX();
    const Workspace workspace;
    workspace.write("game/real/tiny.json", tinyLevel);
    workspace.write("other/tiny.json", tinyLevel);
    workspace.runShell("ln -s game checkout && ln -s real game/link");
    const auto report = [&workspace](const std::string& arguments) {
        return workspace.runShell("cd checkout && lightbake validate " + arguments).out;
    };
    for (const std::string path : {"link/tiny.json", "\"$PWD/real/tiny.json\""}) {
        EXPECT_TRUE(report(path + " --format github").starts_with("::warning file=real/tiny.json,")) << path;
        EXPECT_NE(report(path + " --format sarif").find(R"("uri": "real/tiny.json")"), std::string::npos) << path;
    }
    const std::string outside = report("\"$PWD/../other/./tiny.json\" --format sarif");
    EXPECT_NE(outside.find("file://" + pathToText(workspace / "other/tiny.json")), std::string::npos);
}

TEST(Report, AForgeIsToldAFullPathOnlyOfAFileOutsideTheFolder) {
    const Workspace workspace;
    const auto reportOn = [&workspace](const std::filesystem::path& level) {
        return workspace.run("lightbake validate --format sarif " + shellWord(level), {.folder = "game"}).out;
    };
    EXPECT_NE(reportOn(workspace.write("game/real/tiny.json", tinyLevel)).find(R"("uri": "real/tiny.json")"),
              std::string::npos);
    const std::filesystem::path outside = workspace.write("other/tiny.json", tinyLevel);
    const std::string uri = (isPosix ? "file://" : "file:///") + percentEncoded(pathToText(outside));
    EXPECT_NE(reportOn(workspace / "game/../other/./tiny.json").find(uri), std::string::npos);
}

TEST(Report, SarifSaysThatACarriageReturnEndsALine) {
    const Workspace workspace;
    workspace.write("a.lights", "1 1\r5 5 radius=1\r");
    const std::string report = compact(workspace.run("lightbake validate a.lights --format sarif").out);
    EXPECT_NE(report.find(R"("startLine":2,)"), std::string::npos);
    EXPECT_NE(report.find(R"("newlineSequences":["\r\n","\r","\n"])"), std::string::npos);
}

TEST(Report, SarifPassesItsSchema) {
    SKIP_WITHOUT_POSIX();
    if (corpusFolder().empty()) GTEST_SKIP() << "needs LIGHTBAKE_CORPUS";
    const Workspace workspace;
    workspace.write("a b.json", hostileLevel);
    const Outcome outcome = workspace.runShell("lightbake validate . absent.json" + readReport("sarif") + " " +
                                               shellWord(corpusFolder() / "sarif/sarif-schema-2.1.0.json"));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 2);
}

}  // namespace
}  // namespace lightbake::test
