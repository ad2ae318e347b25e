// The workflow and the hooks of docs/ci.md.
#include <gtest/gtest.h>

#include "fixtures.hpp"
#include "support/manual.hpp"

namespace lightbake::test {
namespace {

TEST(Hooks, RunAndFailOnABrokenLevel) {
    const Workspace workspace;
    workspace.write("maps/level.json", R"({"ambiant": "#222"})");
    std::vector<int> statuses;
    for (const std::string& hook :
         partsBetween(readFile(sourceFolder() / ".pre-commit-hooks.yaml"), "\n  entry: ", "\n")) {
        statuses.push_back(workspace.run(hook).status);
    }
    EXPECT_EQ(statuses, (std::vector{1, 0}));
}

TEST(Hooks, TheManualsHookRunsAndNeedsNoRevision) {
    const Workspace workspace;
    const std::string config = blocksOf("docs/ci.md", "yaml").back();
    EXPECT_NE(config.find("repo: local"), std::string::npos);
    EXPECT_EQ(config.find("rev:"), std::string::npos);
    workspace.write("level.json", tinyLevel);
    EXPECT_EQ(workspace.run(partsBetween(config, " entry: ", "\n").at(0)).status, 1);
}

TEST(Workflow, TheSarifUploadHasItsPermission) {
    const std::string steps = blocksOf("docs/ci.md", "yaml").at(1);
    EXPECT_NE(steps.find("upload-sarif"), std::string::npos);
    EXPECT_NE(steps.find("security-events: write"), std::string::npos);
}

TEST(Workflow, PassesActionlint) {
    SKIP_WITHOUT_POSIX();
    const Workspace workspace;
    if (workspace.runShell("command -v actionlint").status != 0) GTEST_SKIP() << "needs actionlint";
    workspace.write("lighting.yml", blocksOf("docs/ci.md", "yaml").at(0));
    const Outcome outcome = workspace.runShell("actionlint lighting.yml");
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST(Workflow, DrawsEachLevelAndTheDifferenceOfThoseThatChanged) {
    SKIP_WITHOUT_POSIX();
    const Workspace workspace;
    const std::string workflow = blocksOf("docs/ci.md", "yaml").at(0);
    const std::size_t start = workflow.find("shopt");
    workspace.write("step.sh", workflow.substr(start, workflow.find("\n\n", start) - start));
    workspace.write("levels/same/level.json", goodLevel);
    workspace.write("levels/a b/level.json", tinyLevel);
    workspace.run(
        "git init -q && git add levels && git -c user.name=test -c user.email=test@example.invalid commit -qm Add");
    for (const char* name : {"levels/new.lights.json", "levels/a b/level.json"}) workspace.write(name, goodLevel);
    const Outcome outcome = workspace.runShell(
        "BASE=HEAD RUNNER_TEMP=t GITHUB_STEP_SUMMARY=summary bash -eo pipefail step.sh && cd t/pictures/levels && "
        "find . -type f | LC_ALL=C sort");
    EXPECT_EQ(outcome.out, "./a b/level.diff.png\n./a b/level.png\n./new.lights.png\n./same/level.png\n")
        << outcome.err;
    EXPECT_NE(workspace.read("summary").find("radius 1 -> 128"), std::string::npos);
    EXPECT_NE(workspace.read("summary").find("new level: levels/new.lights.json"), std::string::npos);
}

}  // namespace
}  // namespace lightbake::test
