#include <gtest/gtest.h>

#include <chrono>
#include <sstream>

#include "fixtures.hpp"

namespace lightbake::test {
namespace {

TEST(Validate, ExitStatus) {
    const Workspace workspace;
    workspace.write("good.json", goodLevel);
    workspace.write("tiny.json", tinyLevel);
    workspace.write("broken.json", "{\"lights\": [");
    workspace.write("empty/notes.txt", "");
    for (const auto& [arguments, status] :
         std::initializer_list<std::pair<std::string, int>>{{"--strict good.json", 0},
                                                            {"tiny.json", 0},
                                                            {"--strict tiny.json", 1},
                                                            {"good.json broken.json", 1},
                                                            {"--format sarif broken.json", 1},
                                                            {"good.json absent.json", 2},
                                                            {"empty", 2},
                                                            {"--format yaml good.json", 2}}) {
        EXPECT_EQ(workspace.run("lightbake validate " + arguments).status, status) << arguments;
    }
    const Outcome quiet = workspace.run("lightbake validate -q good.json");
    EXPECT_EQ(quiet.out + quiet.err, "");
}

TEST(Validate, AFolderGivesItsLevelsAndNothingElse) {
    const Workspace workspace;
    for (const char* name :
         {"a/level.json", "b/Cave.Lights.JSON", "c.json", ".git/level.json", "node_modules/x/level.json"}) {
        workspace.write(name, tinyLevel);
    }
    workspace.write("d.lights", "10 10 radius=1\n");
    workspace.write("e.json", "{\"Ambient\": \"red\", \"walls\": [");
    workspace.write("f.json", std::string("\xff\xfe{\0\"\0l\0i\0g\0h\0t\0s\0\"\0:\0"
                                          "1\0}\0",
                                          26));
    workspace.write("package.json", R"({"name": "game", "config": {"lights": 3}})");
    workspace.write("broken.json", "{\"name\": ");
    workspace.write("notes.txt", "not lights");
    workspace.write("tiled/level.json", R"({"tilewidth": 16, "layers": [{"name": "lights"}]})");
    const Outcome outcome = workspace.run("lightbake validate . a ./b");
    std::vector<std::string> files;
    std::istringstream lines(outcome.out);
    for (std::string line; std::getline(lines, line);) {
        const std::string file = line.substr(0, line.find(':'));
        if (file.empty() || file.starts_with(' ')) continue;
        if (files.empty() || files.back() != file) files.push_back(file);
    }
    EXPECT_EQ(files, (std::vector<std::string>{"a/level.json", "b/Cave.Lights.JSON", "c.json", "d.lights", "e.json",
                                               "f.json"}));
    EXPECT_TRUE(outcome.err.starts_with("6 levels checked")) << outcome.err;
}

TEST(Validate, AnIncludedFileIsCheckedThroughItsLevelsAndListedOnce) {
    const Workspace workspace;
    for (const char* name : {"one/level.json", "two/level.json"}) {
        workspace.write(name, R"({"presets": {"torch": {}}, "include": ["../shared.json"]})");
    }
    workspace.write("shared.json", R"({"lights": [{"x": 1, "y": 1, "preset": "torch", "radius": 1}]})");
    EXPECT_EQ(workspace.run("lightbake validate .").err, "2 levels checked: 0 errors, 1 warning\n");

    workspace.write("loop/a.json", R"({"lights": [], "include": ["b.json"]})");
    workspace.write("loop/b.json", R"({"lights": [], "include": ["a.json"]})");
    EXPECT_EQ(workspace.run("lightbake validate loop").err, "1 level checked: 1 error, 0 warnings\n");
}

TEST(Validate, ALevelThatIsALinkOutOfTheProjectIsNotRead) {
    SKIP_WITHOUT_POSIX();
    const Workspace workspace;
    workspace.write("private.txt", "not for the log");
    workspace.write("game/.git/HEAD", "");
    workspace.write("game/real.txt", "10 10");
    const Outcome outcome = workspace.runShell(
        "cd game && ln -s ../private.txt a.lights && ln -s real.txt b.lights && lightbake validate .");
    EXPECT_EQ(outcome.err, "2 levels checked: 1 error, 0 warnings\n");
    EXPECT_NE(outcome.out.find("[unsafe-path]"), std::string::npos) << outcome.out;
    EXPECT_EQ(outcome.out.find("for the log"), std::string::npos);
}

TEST(Validate, EveryLevelOfAnLdtkProjectIsChecked) {
    const Workspace workspace;
    const auto level = [](const std::string& name, const std::string& x) {
        return R"({"identifier": ")" + name +
               R"(", "pxWid": 64, "pxHei": 64, "layerInstances": [{"__identifier": "Entities",
            "__type": "Entities", "__gridSize": 16, "__cWid": 4, "__cHei": 4, "entityInstances": [{"__identifier": "Light",
            "px": [)" +
               x + R"(, 8], "width": 16, "height": 16, "__pivot": [0.5, 0.5], "fieldInstances": []}]}]})";
    };
    workspace.write("game.ldtk", R"({"jsonVersion": "1.5.3", "defs": {}, "levels": [)" + level("Hall", "8") + "," +
                                     level("Attic", "900") + "]}");
    workspace.write("level.json", R"({"map": "game.ldtk", "weather": 1})");
    const Outcome outcome = workspace.run("lightbake validate level.json");
    EXPECT_EQ(outcome.err, "1 level checked: 0 errors, 2 warnings\n") << outcome.out;
    EXPECT_NE(outcome.out.find("in level \"Attic\", the light at 900,8 never reaches"), std::string::npos)
        << outcome.out;
}

TEST(Validate, FixChangesOnlyTheSlipsAndOnlyOnce) {
    const Workspace workspace;
    const auto level = [](const std::string& key, const std::string& file) {
        return "\xef\xbb\xbf// raduis\r\n{\"lights\": [{\"x\": 1, \"y\": 1, \"" + key +
               "\" : 90, \"fuel\": 2},],\r\n\"include\": [\"" + file + "\"]}";
    };
    const auto list = [](const std::string& key) {
        std::string text;
        for (int row = 0; row < 150; ++row) text += std::to_string(row * 200) + " 300  " + key + "=0.5 # lamp\n";
        return text;
    };
    workspace.write("real/level.json", level("raduis", "Rooms/CELLAR.txt"));
    workspace.write("real/rooms/cellar.txt", list("intensty"));
    const auto mode = static_cast<std::filesystem::perms>(0640);
    permissions(workspace / "real/level.json", mode);
    const Outcome first = workspace.run("lightbake validate --fix real");
    EXPECT_EQ(first.err, "1 level checked: 152 fixed, 0 errors, 1 warning\n");
    EXPECT_EQ(workspace.read("real/level.json"), level("radius", "rooms/cellar.txt"));
    EXPECT_EQ(workspace.read("real/rooms/cellar.txt"), list("intensity"));
    if (isPosix) {
        EXPECT_EQ(status(workspace / "real/level.json").permissions(), mode);
    }

    // A file that was written again would have the time of now.
    const std::vector files{workspace / "real/level.json", workspace / "real/rooms/cellar.txt"};
    for (const auto& file : files) last_write_time(file, last_write_time(file) - std::chrono::hours(24));
    const auto stamps = [&files] {
        std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::perms>> found;
        found.reserve(files.size());
        for (const auto& file : files) found.emplace_back(last_write_time(file), status(file).permissions());
        return found;
    };
    const auto before = stamps();
    workspace.run("lightbake validate --fix real");
    EXPECT_TRUE(stamps() == before);
}

TEST(Validate, FixLeavesANameWhoseValueIsNotTheLikelyKeys) {
    const Workspace workspace;
    const std::string level = R"({"include": "a.txt", "lights": [{"x": 1, "y": 1, "router": "a", "colors": ["red"]}]})";
    workspace.write("level.json", level);
    workspace.write("a.txt", "5 5 angel=gabriel");
    EXPECT_EQ(workspace.run("lightbake validate --fix .").err, "1 level checked: 6 errors, 0 warnings\n");
    EXPECT_EQ(workspace.read("level.json"), level);
    EXPECT_EQ(workspace.read("a.txt"), "5 5 angel=gabriel");
}

TEST(Validate, FixRespellsAColumnOnlyIfEveryCellSuitsTheLikelyKey) {
    const Workspace workspace;
    workspace.write("a.lights", "x,y,angel,raduis\n5,5,90,20\n9,9,gabriel,30\n");
    workspace.run("lightbake validate --fix a.lights");
    EXPECT_EQ(workspace.read("a.lights"), "x,y,angel,radius\n5,5,90,20\n9,9,gabriel,30\n");
}

TEST(Validate, TheSampleLevelsPassStrictly) {
    const Outcome outcome = Workspace().run("lightbake validate --strict " + shellWord(sourceFolder() / "levels"));
    EXPECT_EQ(outcome.status, 0) << outcome.out;
}

}  // namespace
}  // namespace lightbake::test
