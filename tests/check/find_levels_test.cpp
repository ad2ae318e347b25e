// What a search of a folder finds.
#include <gtest/gtest.h>

#include <lightbake/text.hpp>

#include "fixtures.hpp"
#include "support/manual.hpp"

namespace lightbake::test {
namespace {

class FolderSearch : public testing::Test {
protected:
    void writeLevels(std::initializer_list<const char*> names) const {
        for (const char* name : names) workspace.write(name, goodLevel);
    }

    void shell(const std::string& command) const {
        const Outcome outcome = workspace.runShell("export GIT_CONFIG_GLOBAL=/dev/null; " + command);
        ASSERT_EQ(outcome.status, 0) << command << '\n' << outcome.err;
    }

    /// The levels that `validate` checks, with spaces between them.
    [[nodiscard]] std::string checked(const std::string& paths, const os::EnvironmentChanges& environment = {}) const {
        const Outcome outcome =
            workspace.run("lightbake validate --format junit " + paths, {.environment = environment});
        std::string names;
        for (const std::string& name : partsBetween(outcome.out, "<testsuite name=\"", "\""))
            names += (names.empty() ? "" : " ") + name;
        return names;
    }

    static constexpr const char* commit =
        "git add . && git -c user.name=test -c user.email=test@example.invalid commit -qm Add";

    Workspace workspace;
};

TEST_F(FolderSearch, FindsLevelsThatHaveNoLightsOfTheirOwn) {
    workspace.write("a.json", R"({"map": "castle.tmx"})");
    workspace.write("b.json", R"({"version": 1, "Map": {"file": "w.ldtk", "level": "L"}, "bounce": 0.5, "music": 1})");
    workspace.write("c.json", R"({"map": "tiled.json"})");
    workspace.write("tiled.json", R"({"tilewidth": 16, "layers": []})");
    workspace.write("d.json", R"({"include": "lamps.csv"})");
    workspace.write("e.json", R"({"include": ["part.json", {"file": "lamps.bin", "columns": "x y"}]})");
    workspace.write("part.json", R"([{"x": 1, "y": 1}])");
    workspace.write("f.json", R"({"zones": [{"rect": [0, 0, 9, 9], "min": 0.5}]})");
    workspace.write("g.json", R"({"walls": [{"line": [[0, 0], [9, 9]]}]})");
    workspace.write("h.json", R"({"map": "castle.tmx", "size": [9, 9)");
    EXPECT_EQ(checked("."), "a.json b.json c.json d.json e.json f.json g.json h.json");
}

TEST_F(FolderSearch, PassesOverOtherPeoplesJson) {
    writeLevels({"level.json"});
    workspace.write("tsconfig.json", R"({"include": ["src", "data.json"]})");
    workspace.write("jsconfig.json", R"({"include": ["src/**/*.json"]})");
    workspace.write("CMakeUserPresets.json", R"({"version": 4, "include": ["CMakePresets.json"]})");
    workspace.write("CMakePresets.json", R"({"version": 4, "configurePresets": []})");
    workspace.write("systemjs.json", R"({"map": {"jquery": "lib/jquery.js"}})");
    workspace.write("postcss.json", R"({"map": true})");
    workspace.write("save.json", R"({"player": "ann", "map": "castle.tmx"})");
    workspace.write("dns.json", R"({"zones": [{"id": "example.com"}]})");
    workspace.write("regions.json", R"({"zones": [{"name": "north", "polygon": []}]})");
    workspace.write("scenes/level.json", R"({"lights": [], "walls": [{"_id": "b", "c": [1, 0, 1, 4]}]})");
    workspace.write("scenes/shot.tscn", "[gd_scene format=3]");
    EXPECT_EQ(checked("."), "level.json");
}

TEST_F(FolderSearch, PassesOverWhatGitIgnoresUnlessItIsNamed) {
    SKIP_WITHOUT_POSIX();
    writeLevels({"a/level.json", "a/old.json", "build/deep/level.json", "out/level.json", "tracked.json", "é x.json"});
    workspace.write("out/.gitkeep", "");
    shell("git init -q && git add tracked.json out/.gitkeep");
    workspace.write(".gitignore", "/build/\nout/*\ntracked.json\né*\n");
    workspace.write("a/.gitignore", "*.json\n!level.json\n");
    EXPECT_EQ(checked("."), "a/level.json tracked.json");
    EXPECT_EQ(checked("a/"), "a/level.json");
    EXPECT_EQ(checked("a/old.json build out"), "a/old.json build/deep/level.json out/level.json");
    EXPECT_EQ(checked("build/deep"), "build/deep/level.json");
    // As a hook runs it.
    EXPECT_EQ(checked("a", {{"GIT_DIR", ".git"}, {"GIT_INDEX_FILE", ".git/index"}}), "a/level.json");
    // Without git, nothing is known to be ignored.
    EXPECT_EQ(checked("a", {{"PATH", pathToText(programFolder())}}), "a/level.json a/old.json");
}

TEST_F(FolderSearch, PassesOverSubmodulesButNotRepositoriesSideBySide) {
    SKIP_WITHOUT_POSIX();
    writeLevels({"game/level.json", "library/level.json", "library/build/level.json"});
    workspace.write("library/.gitignore", "build\n");
    shell(std::string("cd library && git init -q && ") + commit);
    shell(
        "cd game && git init -q && git -c protocol.file.allow=always submodule -q add \"$PWD/../library\" "
        "extern/library");
    EXPECT_EQ(checked("game"), "game/level.json");
    EXPECT_EQ(checked("game/extern/library"), "game/extern/library/level.json");
    EXPECT_EQ(checked("."), "game/level.json library/level.json");
}

TEST_F(FolderSearch, RunsNoProgramThatTheRepositoryNames) {
    SKIP_WITHOUT_POSIX();
    writeLevels({"-a; b/level.json", "-a; b/old.json"});
    workspace.write(".gitignore", "old.json\n");
    shell(std::string("git init -q && ") + commit + " && git config core.fsmonitor \"touch '$PWD/ran' #\"");
    EXPECT_EQ(checked("-- '-a; b'"), "-a; b/level.json");
    EXPECT_FALSE(exists(workspace / "ran"));
    shell("git ls-files --others --ignored --exclude-standard && test -f ran");
}

TEST_F(FolderSearch, DoesNotLetAPartialCloneFetch) {
    SKIP_WITHOUT_POSIX();
    writeLevels({"origin/level.json"});
    workspace.write("origin/a/.gitignore", "old.json\n");
    shell(std::string("cd origin && git init -q && git config uploadpack.allowFilter true && ") + commit);
    shell(
        "git clone -q --filter=blob:none --sparse \"file://$PWD/origin\" clone && "
        "git -C clone config remote.origin.uploadpack \"touch '$PWD/ran'; git-upload-pack\"");
    workspace.write("clone/a/notes.txt", "");
    EXPECT_EQ(checked("clone"), "clone/level.json");
    EXPECT_FALSE(exists(workspace / "ran"));
}

}  // namespace
}  // namespace lightbake::test
