#include <gtest/gtest.h>

#include <lightbake/export.hpp>
#include <nlohmann/json.hpp>

#include "formats/loading.hpp"
#include "support/workspace.hpp"
#include "support/workspace_files.hpp"

namespace lightbake::test {
namespace {

TEST(Export, LoadsAgainAsTheSameLevel) {
    const Workspace folder;
    folder.write("a/glow", "");
    folder.write("a/bg.png", "");
    const LoadedLevel first = loadLevel(folder.write("a/level.json", R"({"size": [9, 8], "background": "bg.png",
        "pixel_size": 2, "bounce": 0.3, "data": [1, {"a": "é\n"}],
        "defaults": {"preset": "base", "shadows": false, "group": "all"},
        "presets": {"base": {"spin": 3}, "Odd \"one\"": {"shape": "./glow", "cycle": ["red", "#0000ff80"], "data": 1, "route": [[1, 2]]}},
        "lights": [{"x": 0.1, "y": 1e-7, "id": "a\u001b", "color": "2700K", "intensity": 0.7},
            {"x": 1, "y": 2, "preset": "odd \"one\""},
            {"x": 1, "y": 2, "preset": "odd \"one\"", "shape": "soft", "cycle": false, "data": null, "route": [], "shadows": true, "group": ""}],
        "walls": [{"rect": [1, 2, 3, 4], "id": "d", "enabled": false, "color": "red"}, {"line": [[0, 0], [1, 1]], "data": {}}],
        "zones": [{"polygon": [[0, 0], [1, 1], [2, 0]], "min": 0}, {"circle": [1, 2, 3], "max": 0.3}]})"));
    ASSERT_EQ(faultsOf(first), "");
    for (const char* name : {"a/out.json", "b/c/out.json"}) {
        const LoadedLevel again =
            loadLevel(folder.write(name, exportLevel(first.level, (folder / name).parent_path())));
        ASSERT_EQ(faultsOf(again), "");
        const Level& level = again.level;
        EXPECT_TRUE(level.lights == first.level.lights) << folder.read(name);
        EXPECT_TRUE(level.presets == first.level.presets);
        EXPECT_TRUE(level.walls == first.level.walls && level.zones == first.level.zones);
        EXPECT_TRUE(level.settings == first.level.settings && level.size == first.level.size &&
                    level.background == first.level.background && level.data == first.level.data);
    }
}

TEST(Export, MendsWhatAGameMayHaveMade) {
    Level level;
    level.settings.mode = Mode::Reveal;
    level.lights = {{.id = "twin", .preset = "gone", .data = "not JSON"}, {.id = "Twin"}};
    const LoadedLevel again = loadJson(exportLevel(level, {}));
    EXPECT_EQ(faultsOf(again), "");
    EXPECT_EQ(again.level.lights.at(0).data, "\"not JSON\"");
}

TEST(Export, KeepsTheAreaOfAMapThatStartsLeftOfZero) {
    const Workspace folder;
    const LoadedLevel first =
        loadLevel(folder.write("a.tmx", R"(<map orientation="orthogonal" infinite="1" width="1" height="1"
        tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="1" columns="1">
        <image source="t.png" width="8" height="8"/></tileset><layer name="floor"><data encoding="csv">
        <chunk x="-2" y="-1" width="2" height="1">1,1</chunk></data></layer></map>)"));
    const LoadedLevel again = loadLevel(folder.write("a.json", exportLevel(first.level, folder.path())));
    EXPECT_LE(first.level.origin.x, -16);
    EXPECT_TRUE(again && again.level.origin == first.level.origin && again.level.size == first.level.size);
}

TEST(Export, PrintsPlainJsonAndNeverReplacesAnInput) {
    const Workspace folder;
    folder.write("a.txt", "1 2 red\n");
    const std::string printed = nlohmann::ordered_json::parse(folder.run("lightbake export a.txt").out).dump();
    EXPECT_EQ(
        printed.substr(0, printed.find(R"(,"checksum":")")),
        R"({"version":1,"ambient":"#333333ff","lights":[{"x":1,"y":2,"color":"#ff0000ff","intensity":1,"radius":128}])");
    EXPECT_EQ(folder.run("lightbake export a.txt -o a.txt").status, 2);
    EXPECT_EQ(folder.read("a.txt"), "1 2 red\n");
    EXPECT_EQ(folder.run("lightbake export none.txt").status, 2);
    folder.write("bad.txt", "1 2 3\n");
    const Outcome refused = folder.run("lightbake export bad.txt");
    EXPECT_TRUE(refused.status == 1 && refused.out.empty());
}

TEST(Export, KeepsColoursThatHexCannotHoldAndWallsThatShareAnId) {
    const LoadedLevel first = loadJson(R"({"ambient": [0.01, 0.02, 0.03],
        "lights": [{"x": 1, "y": 2, "color": [1, 0.6, 0.25, 0.03], "intensity": 8, "cycle": [[0.5, 0, 0], "red"]}],
        "walls": [{"id": "gate", "rect": [0, 0, 1, 1], "color": [0.3, 0.3, 0.3]}, {"id": "gate", "rect": [5, 0, 1, 1]}]})");
    const LoadedLevel again = loadJson(exportLevel(first.level, {}));
    EXPECT_EQ(faultsOf(again), "");
    EXPECT_TRUE(again.level.lights == first.level.lights && again.level.walls == first.level.walls &&
                again.level.settings == first.level.settings);
}

TEST(Export, ReplacesOnlyWhatIsProvablyUnedited) {
    const Workspace folder;
    folder.write("a.txt", "1 2 radius=100\n");
    folder.write("b.txt", "3 4\n");
    ASSERT_EQ(folder.run("lightbake export a.txt -o out.json").status, 0);
    const std::string written = folder.read("out.json");
    for (const std::string& edited : {withReplaced(written, "100", "120"), withoutLine(written, "checksum"),
                                      withReplaced(written, "\n}", "\n} // mine")}) {
        folder.write("out.json", edited);
        EXPECT_EQ(folder.run("lightbake export b.txt -o out.json").status, 2) << edited;
        EXPECT_EQ(folder.read("out.json"), edited);
    }
    std::string withCrLf;
    for (const char letter : written) {
        if (letter == '\n') withCrLf += '\r';
        withCrLf += letter;
    }
    folder.write("out.json", withCrLf);
    EXPECT_EQ(folder.run("lightbake export b.txt -o out.json").status, 0);
    EXPECT_EQ(loadLevel(folder / "out.json").level.lights.at(0).position, (Point{3, 4}));
}

TEST(Export, KeepsTheSamplesPicturesMapArtIncluded) {
    const Workspace folder;
    for (const char* name : {"castle", "cave", "crypt"}) {
        std::filesystem::copy(sourceFolder() / "levels" / name, folder / name);
        const std::string level = std::string(name) + "/level.json";
        const Outcome outcome =
            folder.run("lightbake export " + level + " -o out.json && lightbake preview out.json -o b.png");
        ASSERT_EQ(outcome.status, 0) << name << outcome.out << outcome.err;
        ASSERT_EQ(folder.run("lightbake preview " + level + " -o a.png").status, 0) << name;
        EXPECT_TRUE(folder.read("a.png") == folder.read("b.png")) << name;
    }
}

TEST(Export, CopiesOfAnIncludeFlickerAndFollowStatesAsBefore) {
    const Workspace folder;
    folder.write("room.json", R"({"areas": [{"id": "room", "rect": [0, 0, 100, 100], "ambient": "gray"}],
        "lights": [{"id": "torch", "x": 50, "y": 50, "radius": 30, "flicker": 0.9}]})");
    folder.write("level.json", R"({"size": [300, 100], "states": {"dark": {"areas": {"room": "black"}}},
        "include": ["room.json", {"file": "room.json", "offset": [200, 0]}]})");
    ASSERT_EQ(folder.run("lightbake export level.json -o out.json").status, 0);
    ASSERT_EQ(folder.run("lightbake preview level.json --state dark --time 1.3 -o level.png").status, 0);
    ASSERT_EQ(folder.run("lightbake preview out.json --state dark --time 1.3 -o out.png").status, 0);
    EXPECT_TRUE(folder.read("level.png") == folder.read("out.png"));
    folder.write("edited.json", " " + folder.read("out.json"));
    EXPECT_EQ(loadLevel(folder / "edited.json").diagnostics.at(0).code, "duplicate-id");
}

TEST(Export, ToAnotherDriveIsRefused) {
    const Workspace folder;
    if (folder.path().root_name() == sourceFolder().root_name()) GTEST_SKIP() << "this needs two drives";
    const Outcome outcome =
        folder.run("lightbake export " + shellWord(sourceFolder() / "levels/cave/level.json") + " -o out.json");
    EXPECT_TRUE(outcome.status != 0 && folder.list().empty());
    EXPECT_NE(outcome.err.find("another drive"), std::string::npos);
}

}  // namespace
}  // namespace lightbake::test
