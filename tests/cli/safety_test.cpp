// The rules on paths and on never losing a file, as each command keeps them.
#include <gmock/gmock.h>

#include <array>

#include "support/workspace.hpp"
#include "support/workspace_files.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;

/// A work tree in game/, with the same files beside it as inside it.
struct GameAndOutside : Workspace {
    GameAndOutside() {
        write("game/.git/HEAD", "");
        for (const std::filesystem::path folder : {".", "game"}) {
            write(folder / "a.png", readFile(sourceFolder() / "levels/station/fan.png"));
            write(folder / "a.txt", "1 1");
            write(folder / "a.tmx", tiledMap(""));
            write(folder / "a.tsx", R"(<tileset tilewidth="8" tileheight="8"/>)");
            write(folder / "a.tx", "<template><object/></template>");
            write(folder / "a.tiled-project", "{}");
            write(folder / "a.ldtkl", R"({"pxWid": 8, "pxHei": 8, "layerInstances": []})");
        }
        write("game/levels/map.tmx", tiledMap(""));
    }

    static std::string tiledMap(const std::string& parts) {
        return R"(<map width="1" height="1" tilewidth="8" tileheight="8">)" + parts + "</map>";
    }
};

TEST(Paths, EveryKindOfNamedFileMustLieInsideTheWorkTree) {
    const auto tiled = GameAndOutside::tiledMap;
    // The @ stands for the way up from game/levels.
    const std::vector<std::array<std::string, 2>> cases{
        {"level.json", R"({"background": "@a.png"})"},
        {"level.json", R"({"include": "@a.txt"})"},
        {"level.json", R"({"lights": [{"x": 1, "y": 1, "shape": "@a.png"}]})"},
        {"level.json", R"({"map": "@a.tmx"})"},
        {"level.json", R"({"map": {"file": "map.tmx", "project": "@a.tiled-project"}})"},
        {"list.txt", "1 1 shape=@a.png"},
        {"b.tmx", tiled(R"(<tileset firstgid="1" source="@a.tsx"/>)")},
        {"b.tmx", tiled(R"(<imagelayer><image source="@a.png"/></imagelayer>)")},
        {"b.tmx", tiled(R"(<objectgroup><object template="@a.tx"/></objectgroup>)")},
        {"b.ldtk", R"({"defs": {}, "levels": [{"identifier": "A", "externalRelPath": "@a.ldtkl"}]})"}};
    const GameAndOutside work;
    for (const auto& each : cases) {
        const auto previewWith = [&](const char* way, const char* options) {
            work.write("game/levels/" + each[0], std::string(each[1]).replace(each[1].find('@'), 1, way));
            return work.run("lightbake preview game/levels/" + each[0] + options);
        };
        EXPECT_EQ(previewWith("../", "").status, 0) << each[1];
        EXPECT_THAT(previewWith("../../", "").err, HasSubstr("[unsafe-path]")) << each[1];
        EXPECT_EQ(previewWith("../../", " --root .").status, 0) << each[1];
    }
}

TEST(Paths, EveryCommandKeepsToTheWorkTreeIfThereIsOne) {
    const GameAndOutside work;
    work.write("game/level.json", R"({"include": "../a.txt"})");
    for (const int status : {1, 0}) {
        for (const std::string command : {"preview level.json", "validate level.json", "bake level.json",
                                          "probe level.json 1 1", "export level.json", "diff level.json level.json"}) {
            const Outcome outcome = work.run("lightbake " + command, {.folder = "game"});
            EXPECT_EQ(outcome.status, status) << command;
            EXPECT_EQ((outcome.out + outcome.err).find("[unsafe-path]") != std::string::npos, status == 1) << command;
        }
        std::filesystem::remove_all(work / "game/.git");
    }
}

TEST(NothingIsLost, AFullDiskLeavesEveryFileAsItWas) {
    SKIP_WITHOUT_POSIX();
    const Workspace work;
    work.write("art.png", readFile(sourceFolder() / "levels/station/fan.png"));
    work.write("a.lights", "9 9\n");
    work.write("slip.lights", "9 9 raduis=50\n");
    work.write("old.png", "mine");
    ASSERT_EQ(work.run("lightbake export a.lights -o old.json").status, 0);
    const auto before = contentsOf(work);
    for (const std::string command : {"preview a.lights -o old.png", "preview a.lights --animate 0.1 -o old.png",
                                      "diff a.lights a.lights -o old.png", "export a.lights -o old.json",
                                      "init art.png", "validate --fix slip.lights"}) {
        // The limit on a file's size does not hold for a pipe.
        const Outcome outcome = work.runShell("(ulimit -f 0; lightbake " + command + " 2>&1) | cat");
        EXPECT_THAT(outcome.out, HasSubstr("[cannot-write]")) << command;
        EXPECT_TRUE(contentsOf(work) == before) << command;
    }
}

TEST(NothingIsLost, ExportReplacesOnlyAnEarlierExport) {
    const Workspace work;
    work.write("a.lights", "9 9\n");
    work.write("typed.json", R"({"lights": [{"x": 1, "y": 2}]} // mine)");
    work.write("art.png", readFile(sourceFolder() / "levels/station/fan.png"));
    ASSERT_EQ(work.run("lightbake export a.lights -o edited.json").status, 0);
    work.write("edited.json", work.read("edited.json") + "// mine\n");
    for (const std::string name : {"typed.json", "art.png", "edited.json"}) {
        const std::string before = work.read(name);
        EXPECT_EQ(work.run("lightbake export a.lights -o " + name).status, 2) << name;
        EXPECT_EQ(work.read(name), before) << name;
    }
    work.write("out.json", "");
    int samples = 0;
    // On Windows, the sources may be on another drive.
    std::filesystem::copy(sourceFolder() / "levels", work / "levels", std::filesystem::copy_options::recursive);
    for (const auto& sample : std::filesystem::directory_iterator(work / "levels")) {
        const std::filesystem::path level = sample.path() / "level.json";
        if (!exists(level)) continue;
        EXPECT_EQ(work.run("lightbake export " + shellWord(level) + " -o out.json").status, 0) << level;
        ++samples;
    }
    EXPECT_GT(samples, 0);
    EXPECT_EQ(work.run("lightbake export a.lights -o out.json").status, 0);
    EXPECT_EQ(work.read("out.json"), work.run("lightbake export a.lights").out);
}

TEST(NothingIsLost, InitLeavesASchemaThatIsThere) {
    const GameAndOutside work;
    work.write("lightbake.schema.json", "mine");
    EXPECT_EQ(work.run("lightbake init a.png").status, 0);
    EXPECT_TRUE(is_regular_file(work / "a.lights.json"));
    EXPECT_EQ(work.read("lightbake.schema.json"), "mine");
}

TEST(NothingIsLost, FixLeavesAMapThatItWouldMendInALevel) {
    const GameAndOutside work;
    const std::string map = GameAndOutside::tiledMap(R"(<tileset firstgid="1" source="A.tsx"/>)");
    work.write("b.tmx", map);
    work.write("level.json", R"({"map": "B.tmx"})");
    EXPECT_THAT(work.run("lightbake validate --fix level.json").out, HasSubstr("[path-case]"));
    EXPECT_EQ(work.read("level.json"), R"({"map": "b.tmx"})");
    EXPECT_EQ(work.read("b.tmx"), map);
}

}  // namespace
}  // namespace lightbake::test
