// `diff --git`, against what `diff` says of a copy that was made before the edit.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <lightbake/text.hpp>

#include "check/fixtures.hpp"
#include "support/workspace_files.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;

class DiffWithGit : public testing::Test {
protected:
    void SetUp() override {
        if (space.run("git init -q game").status != 0) GTEST_SKIP() << "needs git";
        std::filesystem::create_directory(space / "temp");
    }

    void git(const std::string& commands, const std::string& folder = "game") const {
        const Outcome outcome = space.run(commands, {.folder = folder});
        ASSERT_EQ(outcome.status, 0) << commands << '\n' << outcome.err;
    }

    void commit(const std::string& folder = "game") const {
        git("git add . && git -c maintenance.auto=false -c user.name=test -c user.email=test@example.invalid commit "
            "-qm Add",
            folder);
    }

    Outcome diff(const std::string& arguments, const std::string& folder = "game") const {
        const std::string temp = pathToText(space / "temp");
        return space.run("lightbake diff " + arguments,
                         {.folder = folder, .environment = {{"TMPDIR", temp}, {"TMP", temp}, {"TEMP", temp}}});
    }

    Workspace space;
};

TEST_F(DiffWithGit, ReadsIncludesMapsClassesAndArtAsTheyWere) {
    const auto writeGame = [this](const std::string& folder, int version) {
        const std::string number = std::to_string(20 + version);
        const auto grey = static_cast<std::uint8_t>(100 + 90 * version);
        space.write(folder + "/levels/a b/level.json", R"({"normals": true, "include": ["../more.txt"],
            "map": {"file": "map.tmx", "project": "../../game.tiled-project"}})");
        space.write(folder + "/levels/a b/map.tmx",
                    R"(<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
            <imagelayer name="floor"><image source="../../art/floor.png"/></imagelayer>
            <objectgroup name="things"><object name="lamp" type="light" x="9" y="9"><point/></object></objectgroup></map>)");
        space.write(folder + "/game.tiled-project", R"({"propertyTypes": [{"type": "class", "name": "light",
            "useAs": ["object"], "members": [{"name": "radius", "type": "int", "value": )" +
                                                        number + "}]}]}");
        space.write(folder + "/levels/more.txt",
                    "x y radius shape\n40 30 " + number + " ../art/glow.png\n" + (version == 0 ? "5 40 9 soft\n" : ""));
        space.write(folder + "/art/floor.png", greyPng(64, 48, 200));
        space.write(folder + "/art/glow.png", greyPng(8, 8, grey));
        space.write(folder + "/art/floor_n.png",
                    version == 0 ? image::encodePng(bumpNormals({64, 48}).rows(), false) : greyPng(64, 48, 128));
    };
    writeGame("game", 0);
    writeGame("copy", 0);
    commit();
    for (const char* level : {"level.json", "level.json --light-only", "map.tmx"})
        EXPECT_EQ(diff(std::string("--git HEAD ") + level, "game/levels/a b").out, "no difference\n") << level;

    writeGame("game", 1);
    const auto contents = contentsOf(space);
    const Outcome ours = diff("--git HEAD 'a b/level.json'", "game/levels");
    EXPECT_EQ(contentsOf(space), contents);  // The repository, and the folder for temporary files.
    EXPECT_EQ(ours.status, 1) << ours.err;
    EXPECT_THAT(ours.out, HasSubstr("lights: 0 added, 1 removed, 2 changed"));
    const Outcome copied =
        diff("'../../copy/levels/a b/level.json' 'a b/level.json' -o ../../copied.png", "game/levels");
    EXPECT_EQ(ours.out, withReplaced(copied.out, "../../copy/", "HEAD:"));
    diff("--git HEAD 'game/levels/a b/level.json' -o ours.png", ".");
    EXPECT_EQ(space.read("ours.png"), space.read("copied.png"));
}

TEST_F(DiffWithGit, TakesTheSizeFromTheOldBackgroundWithLightOnly) {
    space.write("game/level.json", R"({"background": "art.png"})");
    space.write("game/art.png", greyPng(10, 10));
    commit();
    space.write("game/art.png", greyPng(10, 40));
    EXPECT_THAT(diff("--git HEAD level.json --light-only").out, HasSubstr("75% differs"));
}

TEST_F(DiffWithGit, SaysWhatIsWrongWithTheRevision) {
    space.write("game/level.json", goodLevel);
    commit();
    const auto contents = contentsOf(space);
    for (const std::string revision : {"nonesuch", "HEAD~5", "HEAD@{5}", "HEAD..HEAD", "^HEAD", "HEAD:level.json",
                                       "--all", "--output=made", "HEAD > made"}) {
        const Outcome outcome = diff("'--git=" + revision + "' level.json --exit-zero");
        EXPECT_EQ(outcome.status, 2) << revision;
        EXPECT_THAT(outcome.err, HasSubstr("git knows no revision \"" + revision + '"'));
    }
    EXPECT_EQ(contentsOf(space), contents);
    EXPECT_EQ(diff("--git :/Add level.json").out, "no difference\n");
    for (const char* words : {"level.json", "--git HEAD level.json level.json"})
        EXPECT_THAT(diff(words).err, HasSubstr("diff compares two levels")) << words;
}

TEST_F(DiffWithGit, SaysThatALevelIsNewOrWasBroken) {
    space.write("game/broken.json", R"({"background": "art.png"})");
    commit();
    space.write("game/art.png", greyPng(8, 8));
    const Outcome broken = diff("--git HEAD broken.json --exit-zero");
    EXPECT_EQ(broken.status, 1);
    EXPECT_THAT(broken.err, testing::StartsWith("HEAD:broken.json:1:16"));
    space.write("game/more/new.json", goodLevel);
    const Outcome added = diff("--git HEAD more/new.json");
    EXPECT_EQ(added.out, "new level: more/new.json is not in HEAD\n");
    EXPECT_EQ(added.status, 1);
    EXPECT_EQ(diff("--git HEAD more/new.json --exit-zero").status, 0);
}

TEST_F(DiffWithGit, DoesNotTakeTodaysFileFromOutsideTheRepository) {
    space.write("art.png", greyPng(8, 8));
    space.write("game/level.json", R"({"background": "../art.png"})");
    commit();
    const Outcome outcome = diff("--git HEAD level.json --root ..");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("leads outside the repository"));
}

TEST_F(DiffWithGit, ReadsLfsArtFromTheStoreOrNamesIt) {
    const std::string object = "abcd" + std::string(60, '0');
    space.write("game/level.json", R"({"background": "art.png"})");
    space.write("game/art.png", "version https://git-lfs.github.com/spec/v1\noid sha256:" + object + "\nsize 90\n");
    commit();
    space.write("game/art.png", greyPng(8, 8));
    const Outcome missing = diff("--git HEAD level.json");
    EXPECT_EQ(missing.status, 2);
    EXPECT_THAT(missing.err, testing::AllOf(HasSubstr("HEAD:art.png is in Git LFS"), HasSubstr("git lfs fetch")));
    space.write("game/.git/lfs/objects/ab/cd/" + object, greyPng(8, 8));
    EXPECT_EQ(diff("--git HEAD level.json").out, "no difference\n");
}

TEST_F(DiffWithGit, FollowsLinksIntoSubmodules) {
    SKIP_WITHOUT_POSIX();
    space.write("game/level.json", R"({"background": "art/floor.png"})");
    space.write("game/extern/pack/images/floor.png", greyPng(8, 8));
    std::filesystem::create_directory_symlink("extern/pack/images", space / "game/art");
    git("git init -q", "game/extern/pack");
    commit("game/extern/pack");
    commit();
    EXPECT_EQ(diff("--git HEAD level.json").out, "no difference\n");
    space.write("game/extern/pack/images/floor.png", greyPng(8, 8, 90));
    commit("game/extern/pack");
    EXPECT_THAT(diff("--git HEAD level.json").out, HasSubstr("100% differs"));
    std::filesystem::remove_all(space / "game/extern/pack/.git");
    EXPECT_THAT(diff("--git HEAD level.json").err, HasSubstr("this submodule lacks the commit"));
}

TEST_F(DiffWithGit, AnInterruptLeavesNoCopies) {
    SKIP_WITHOUT_POSIX();
    space.write("game/levels/level.json", R"({"background": "../art/floors/a.png", "unlit": "../art/b.png"})");
    space.write("game/art/floors/a.png", greyPng(8, 8));
    space.write("game/art/b.png", greyPng(8, 8, 90));
    commit();
    // This git ends its caller once either image has been copied.
    space.write("bin/git", R"sh(#!/bin/sh
[ -z "$(find "$TMPDIR" -name '*.png')" ] || kill $PPID
PATH=${PATH#*:} exec git "$@")sh");
    const Outcome outcome = space.runShell(
        R"(chmod +x bin/git; PATH=$PWD/bin:$PATH TMPDIR=$PWD/temp lightbake diff --git HEAD game/levels/level.json
        kill -l $?)");
    EXPECT_EQ(outcome.out, "TERM\n");
    EXPECT_THAT(space.list("temp", true), testing::IsEmpty());
}

TEST_F(DiffWithGit, SaysThatThereIsNoRepository) {
    space.write("loose/level.json", goodLevel);
    const Outcome outcome =
        space.run("lightbake diff --git HEAD loose/level.json",
                  {.environment = {{"GIT_CEILING_DIRECTORIES", pathToText(space.path())}, {"LC_ALL", "C"}}});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("not a git repository"));
}

TEST(DiffWithoutGit, SaysThatGitIsNeeded) {
    const Workspace space;
    // Windows finds a program's libraries on the PATH, so there it is left as it is.
    if (!isPosix && space.run("git --version").status == 0) GTEST_SKIP() << "git is installed";
    space.write("level.json", goodLevel);
    os::EnvironmentChanges environment;
    if (isPosix) environment["PATH"] = pathToText(space.path());
    const Outcome outcome = space.run("lightbake diff --git HEAD level.json", {.environment = environment});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("--git needs git"));
}

}  // namespace
}  // namespace lightbake::test
