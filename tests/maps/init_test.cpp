#include <gtest/gtest.h>

#include "map_samples.hpp"
#include "support/libpng.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

TEST(Init, AnImagesStarterIsLitAndPassesStrictly) {
    const Workspace space;
    // Windows forbids " in a name.
    const std::string stem = isPosix ? "art/my \"art\" " : "art/my 'art' ";
    for (const auto& [width, height] : {std::pair(1, 1), {320, 180}, {16, 900}, {2000, 40}}) {
        const std::string name = stem + std::to_string(width);
        space.write(name + ".png", noisePng(width, height, 1));
        const Outcome outcome = space.run("lightbake init " + shellWord(name + ".png") +
                                          " && lightbake validate --strict " + shellWord(name + ".lights.json"));
        EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    }
    ASSERT_EQ(
        space.run("lightbake preview " + shellWord(stem + "320.lights.json") + " --light-only -o light.png").status, 0);
    const image::Image light = decodeWithLibpng(space.read("light.png"));
    EXPECT_GT(*light.at(105, 99), 200);
    EXPECT_LT(*light.at(319, 179), 80);
}

TEST(Init, NeverOverwritesAndWritesNothingForABadFile) {
    const Workspace space;
    space.write("a.png", noisePng(9, 9, 1));
    space.write("a.lights.json", "mine");
    space.write("cut.png", noisePng(90, 90, 1).substr(0, 99));
    space.write("cut.tmx", tmx("").substr(0, 99));
    space.write("notes.txt", "1 2");
    for (const auto& [file, status] :
         {std::pair("a.png", 2), {"cut.png", 1}, {"cut.tmx", 1}, {"notes.txt", 2}, {"none.png", 2}}) {
        EXPECT_EQ(space.run(std::string("lightbake init ") + file).status, status) << file;
    }
    EXPECT_EQ(space.list(), (std::vector<std::string>{"a.lights.json", "a.png", "cut.png", "cut.tmx", "notes.txt"}));
    EXPECT_EQ(space.read("a.lights.json"), "mine");
}

TEST(Init, SeesTheNormalMapsOfTheLdtkLevelThatItChose) {
    const Workspace space;
    for (const char* name : {"floor.png", "floor_n.png"}) space.write(name, noisePng(8, 8, 1));
    space.write("world.ldtk", R"({"jsonVersion": "1.5.3", "defs": {"layers": [{"uid": 2}],
        "tilesets": [{"uid": 1, "tileGridSize": 8, "relPath": "floor.png"}]}, "levels": [
        {"identifier": "A", "pxWid": 8, "pxHei": 8, "layerInstances": [{"__identifier": "Floor", "__type": "Tiles",
         "__gridSize": 8, "__cWid": 1, "__cHei": 1, "layerDefUid": 2, "__tilesetDefUid": 1,
         "gridTiles": [{"px": [0, 0], "src": [0, 0]}]}]},
        {"identifier": "B", "pxWid": 8, "pxHei": 8, "layerInstances": []}]})");
    ASSERT_EQ(space.run("lightbake init world.ldtk").status, 0);
    EXPECT_TRUE(loadLevel(space / "world.lights.json").level.settings.normals);
}

TEST(Init, FillsInAMapsLikelySettings) {
    const Workspace space;
    space.write("set.png", noisePng(64, 32, 1));
    space.write("keep.tmx", tmx(csvLayer("Solid ground", "1,1,1,1, 0,0,0,0, 0,0,0,0") + R"(<objectgroup name="things">
        <object type="WallTorch" x="30" y="30"><properties><property name="distance" value="3"/>
        <property name="color" value="ff800080"/><property name="flicker" type="bool" value="true"/></properties></object></objectgroup>)"));
    const Outcome outcome = space.run("lightbake init keep.tmx && lightbake validate --strict keep.lights.json");
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    const Level level = loadLevel(space / "keep.lights.json").level;
    EXPECT_EQ(spellLights(level), "x=30 y=30 color=#ff800080 radius=48 flicker.amount=0.25");
    EXPECT_EQ(spellWalls(level), "rect 0 0 64 16");
}

TEST(Init, GivesAMapWithoutLightsSomeOutsideItsWalls) {
    const Workspace space;
    space.write("set.png", noisePng(64, 32, 1));
    space.write("keep.tmx", tmx(csvLayer("walls", "1,1,1,1, 1,1,1,1, 0,0,0,0")));
    const Outcome outcome = space.run("lightbake init keep.tmx && lightbake validate --strict keep.lights.json");
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    const Level level = loadLevel(space / "keep.lights.json").level;
    ASSERT_EQ(level.lights.size(), 2U);
    for (const Light& light : level.lights) EXPECT_GT(light.position.y, 32);
}

TEST(CastleSample, TakesEverythingFromItsMap) {
    const LoadedLevel loaded = loadLevel(sourceFolder() / "levels/castle/castle.tmx");
    EXPECT_EQ(spellFaults(loaded), "");
    EXPECT_EQ(
        loaded.diagnostics.at(0).message,
        R"(the map gives 10 lights from "props", 4 lights from "lights"; 34 walls from "walls" (171 cells), 1 wall from "collision")");
    EXPECT_EQ(drawUnlit(loaded.level).width, 960);
}

}  // namespace
}  // namespace lightbake::test
