#include <gtest/gtest.h>

#include <algorithm>

#include "check/report.hpp"
#include "fixtures.hpp"

namespace lightbake::test {
namespace {

constexpr std::string_view hostileLevel =
    R"({"lights": [{"id": "\u001b[2J<a>&\n::error::%0A\uffff", "x": 1, "y": 1, "radius": 1}]})";

std::string readReport(const std::string& format) {
    return " --format " + format + " | /usr/bin/python3 " + shellWord(sourceFolder() / "tests/check/read_report.py") +
           " " + format;
}

TEST(Report, JsonHasTheDocumentedShape) {
    const Workspace workspace;
    workspace.write("level.json",
                    "{\"data\": \"é\", \"lights\": [\n {\"data\": \"é\", \"x\": 1, \"y\": 1, \"raduis\": 9}]}");
    const std::string command = "lightbake validate --format json level.json | /usr/bin/python3 -m json.tool --compact";
    EXPECT_EQ(workspace.run(command).out,
              R"({"diagnostics":[{"code":"unknown-key","severity":"error","file":"level.json","line":2,"column":32,)"
              R"("end_line":2,"end_column":40,"message":"\"raduis\" is not a key","help":"type \"radius\""}]})"
              "\n");
    workspace.write("level.json", goodLevel);
    EXPECT_EQ(workspace.run(command).out, "{\"diagnostics\":[]}\n");
}

TEST(Report, WhatALevelHoldsStaysTextInEveryFormat) {
    const Workspace workspace;
    workspace.write("a,b:c%<.json", hostileLevel);
    const std::string command = "lightbake validate --strict .";
    const std::string end = R"(\" has a radius of only 1 px")"
                            "\n";
    EXPECT_EQ(workspace.run(command + readReport("json")).out,
              R"(tiny-light "light \"\u001b[2J<a>&\n::error::%0A\uffff)" + end);
    EXPECT_EQ(workspace.run(command + readReport("sarif")).out,
              R"(tiny-light "light \"\\u001b[2J<a>&\\n::error::%0A\uffff)" + end);
    EXPECT_EQ(workspace.run(command + readReport("junit")).out,
              R"(tiny-light "light \"\\u001b[2J<a>&\\n::error::%0A\\uffff)" + end);
    EXPECT_NE(workspace.run(command + " --format sarif").out.find(R"("uri": "a%2Cb%3Ac%25%3C.json")"),
              std::string::npos);

    const std::string github = workspace.run(command + " --format github").out;
    EXPECT_TRUE(
        github.starts_with("::warning file=a%2Cb%3Ac%25<.json,line=1,endLine=1,col=83,endColumn=84,title=tiny-light::"
                           R"(light "\u001b[2J<a>&\n::error::%250A)"))
        << github;
    EXPECT_EQ(std::ranges::count(github, '\n'), 1);

    const std::string text = workspace.run(command).out;
    EXPECT_EQ(std::ranges::count(text, '\n'), 4) << text;
    EXPECT_EQ(text.find('\x1b'), std::string::npos);
}

TEST(Report, NoFormatHoldsACommandForARunner) {
    const Workspace workspace;
    workspace.write(" ::error::##[error].json", R"({"lights": [{"id": "##[error]", "x": 1, "y": 1, "radius": 1}]})");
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
    const Outcome outcome = workspace.run("lightbake validate ." + readReport("junit"));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out, "");
    EXPECT_TRUE(workspace.run("lightbake validate --strict ." + readReport("junit")).out.starts_with("tiny-light "));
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
    const Workspace workspace;
    workspace.write("game/real/tiny.json", tinyLevel);
    workspace.write("other/tiny.json", tinyLevel);
    workspace.run("ln -s game checkout && ln -s real game/link");
    const auto report = [&workspace](const std::string& arguments) {
        return workspace.run("cd checkout && lightbake validate " + arguments).out;
    };
    for (const std::string path : {"link/tiny.json", "\"$PWD/real/tiny.json\""}) {
        EXPECT_TRUE(report(path + " --format github").starts_with("::warning file=real/tiny.json,")) << path;
        EXPECT_NE(report(path + " --format sarif").find(R"("uri": "real/tiny.json")"), std::string::npos) << path;
    }
    const std::string outside = report("\"$PWD/../other/./tiny.json\" --format sarif");
    EXPECT_NE(outside.find("file://" + canonical(workspace / "other/tiny.json").string()), std::string::npos);
}

TEST(Report, SarifSaysThatACarriageReturnEndsALine) {
    const Workspace workspace;
    workspace.write("a.lights", "1 1\r5 5 radius=1\r");
    const std::string report =
        workspace.run("lightbake validate a.lights --format sarif | /usr/bin/python3 -m json.tool --compact").out;
    EXPECT_NE(report.find(R"("startLine":2,)"), std::string::npos);
    EXPECT_NE(report.find(R"("newlineSequences":["\r\n","\r","\n"])"), std::string::npos);
}

TEST(Report, SarifPassesItsSchema) {
    if (corpusFolder().empty()) GTEST_SKIP() << "needs LIGHTBAKE_CORPUS";
    const Workspace workspace;
    workspace.write("a b.json", hostileLevel);
    const Outcome outcome = workspace.run("lightbake validate . absent.json" + readReport("sarif") + " " +
                                          shellWord(corpusFolder() / "sarif/sarif-schema-2.1.0.json"));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 2);
}

}  // namespace
}  // namespace lightbake::test
