#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "authoring/map_guess.hpp"
#include "map_samples.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;

/// A point light at 0,0 for each item.
std::string mapOfLights(const std::vector<std::string>& lights, const std::string& otherLayers = {}) {
    std::string objects;
    for (const std::string& words : lights) objects += "<object>" + properties(words) + "</object>";
    return tmx(objectLayer("lights", objects) + otherLayers);
}

MapGuess guessFor(const std::string& map) {
    const auto files = [&](const std::filesystem::path& path) {
        return path == "map.tmx" ? std::optional(map) : std::nullopt;
    };
    return guessMapSettings("map.tmx", "level.json", {.files = files, .useDisk = false, .needsArt = false});
}

/// The faults that are left, and the lights without their positions of 0,0.
std::string guessedLights(const std::string& map) {
    const MapGuess guess = guessFor(map);
    std::string text = spellLights(guess.loaded.level);
    for (std::size_t at = 0; (at = text.find("x=0 y=0 ")) != std::string::npos;) text.erase(at, 8);
    return spellFaults(guess.loaded) + text;
}

TEST(MapGuesses, AnotherNameForAKeyIsAWarningThatShowsWhatInitWrites) {
    const std::vector<std::pair<std::string, std::string>> cases = {{"brightness=0.3", "intensity=0.3"},
                                                                    {"Energy=3", "intensity=3"},
                                                                    {"light_power=150", "intensity=1.5"},
                                                                    {"LightRange=30", "radius=30"},
                                                                    {"lightDistance=5", "radius=80"},
                                                                    {"range_px=5", "radius=5"},
                                                                    {"diameter=90", "radius=45"},
                                                                    {"coneDegree=4", "spread=4"},
                                                                    {"LightFov=1.25", "spread=71.61975"},
                                                                    {"fov=6.2832", "spread=358.1424"},
                                                                    {"direction=90", "angle=90"},
                                                                    {"LightAngle=-1.25", "angle=-71.61975"},
                                                                    {"angle=1.25", "angle=71.61975"},
                                                                    {"Activated=false", "enabled=false"},
                                                                    {"isOn=0", "enabled=false"},
                                                                    {"disabled=true", "enabled=false"},
                                                                    {"castShadows=false", "shadows=false"},
                                                                    {"tint=ff800080", "color=#ff800080"},
                                                                    {"light_colour=red", "color=#ff0000"},
                                                                    {"flickers=true", "flicker.amount=0.25"},
                                                                    {"lightShape=hard", "shape=hard"}};
    for (const auto& [words, expected] : cases) {
        const std::string map = mapOfLights({words});
        EXPECT_EQ(guessedLights(map), expected);
        const LoadedLevel bare = loadFiles({{"map.tmx", map}});
        EXPECT_TRUE(bare) << words;
        EXPECT_THAT(spellFaults(bare), HasSubstr(R"("fields": )" + guessFor(map).settings.back().json)) << words;
    }
}

TEST(MapGuesses, NoWarningWhereTheKeyIsSetOrTheDesignerHasDecided) {
    const auto faults = [](const std::string& words, const std::string& settings = {}) {
        return spellFaults(loadMap({{"map.tmx", mapOfLights({words})}}, settings));
    };
    EXPECT_EQ(faults("brightness=3 intensity=1 fuel=3 angle=3 spread=5"), "");
    EXPECT_EQ(faults("brightness=3", R"("fields": {"intensity": {}})"), "");
    EXPECT_EQ(faults("brightness=3", R"("fields": {"intensity": "-"})"), "");
    EXPECT_EQ(faults("angle=1.5", R"("fields": {"angle": {}})"), "");
    EXPECT_THAT(faults("energy=3", R"("fields": {"intensity": "brightness"})"),
                HasSubstr(R"({"intensity": ["brightness", {"from": "energy"}]})"));
}

TEST(MapGuesses, AKeyMayHaveSeveralSourcesAndAllOfAPropertysValuesCount) {
    EXPECT_EQ(guessedLights(mapOfLights({"brightness=0.5", "Energy=3", "intensity=2 Energy=4"})),
              "intensity=0.5 | intensity=3 | intensity=2 data={Energy:4}");
    EXPECT_EQ(guessedLights(mapOfLights({"range=5", "range=200"})), "radius=5 | radius=200");
    EXPECT_EQ(guessedLights(mapOfLights({"direction=1.5", "direction=90"})), "angle=1.5 | angle=90");
    EXPECT_EQ(guessedLights(mapOfLights({"intensity=5", "intensity=80"})), "intensity=0.05 | intensity=0.8");

    const std::string door =
        objectLayer("walls", R"(<object width="1" height="1">)" + properties("enabled=false") + "</object>");
    const MapGuess guess = guessFor(mapOfLights({"active=false"}, door));
    EXPECT_EQ(spellFaults(guess.loaded) + spellWalls(guess.loaded.level), "rect 0 0 1 1 off");

    const auto faultsOfList = [](std::size_t count) {
        std::string list = R"("a")";
        for (std::size_t i = 1; i < count; ++i) list += R"(, "a")";
        return spellFaults(loadMap({{"map.tmx", mapOfLights({"a=1"})}}, R"("fields": {"radius": [)" + list + "]}"));
    };
    EXPECT_EQ(faultsOfList(16), "");
    EXPECT_THAT(faultsOfList(17), HasSubstr("limit-exceeded"));
}

TEST(MapGuesses, WhatDoesNotFitIsLeftOut) {
    EXPECT_EQ(guessedLights(mapOfLights({"lightIntensity=150 lightShape=ellipse"})),
              "intensity=1.5 data={lightShape:ellipse}");
    EXPECT_EQ(guessedLights(mapOfLights({"id=a", "id=a"})), "data={id:a} | data={id:a}");
    EXPECT_EQ(guessedLights(mapOfLights({"preset=torch"})), "data={preset:torch}");
    EXPECT_EQ(guessedLights(mapOfLights({"r=300 g=0 b=0"})), "data={r:300,g:0,b:0}");
    EXPECT_EQ(guessedLights(tmx(objectLayer("lights", R"(<object x="2" width="40000" height="2"/>)"))), "x=20002 y=1");
    EXPECT_EQ(guessedLights(tmx(
                  objectLayer("lights", R"(<object width="8" height="8">)" + properties("size=large") + "</object>"))),
              "x=4 y=4 radius=4 data={size:large}");
}

TEST(MapGuesses, AlwaysLoadWhateverTheProperties) {
    const std::vector<std::string> names = {
        "intensity", "brightness", "radius",       "range",    "size",    "angle",      "fov",
        "spread",    "stretch",    "color",        "tint",     "shape",   "lightShape", "enabled",
        "off",       "flicker",    "pulse_period", "cycle",    "route",   "lightRoute", "id",
        "lightId",   "preset",     "lightPreset",  "blend",    "shadows", "r",          "g",
        "b",         "x",          "lightY",       "softness", "ignore",  "raduis"};
    const std::vector<std::string> values = {"0",    "1",     "-3",  "1.5",      "150",  "400",     "9000", "5e6",
                                             "true", "false", "big", "ff800080", "#f00", "a/b.png", "40px", ""};
    std::mt19937 random(7);
    for (int round = 0; round < 400; ++round) {
        std::vector<std::string> lights(1 + random() % 3);
        for (std::string& words : lights) {
            for (auto i = random() % 6; i > 0; --i) {
                words += names[random() % names.size()] + '=';
                words += values[random() % values.size()] + ' ';
            }
        }
        const MapGuess guess = guessFor(mapOfLights(lights));
        EXPECT_TRUE(guess.loaded) << testing::PrintToString(lights) << spellFaults(guess.loaded);
        EXPECT_EQ(guess.loaded.level.lights.size(), lights.size());
    }
}

TEST(MapGuesses, TakeTheLightsThatAreCalledLikely) {
    const auto placed = [](const std::string& layer, const std::string& words) {
        return tmx(objectLayer(layer, R"(<object gid="1" y="16"/><object gid="2" x="16" y="16"/>)"),
                   R"(<tile id="0">)" + properties(words) + "</tile>");
    };
    EXPECT_EQ(guessedLights(placed("light_sources", "light_color=#ff8000 light=true")),
              "x=8 y=8 color=#ff8000 data={light:true}");
    EXPECT_EQ(guessedLights(placed("props", "brightness=2")), "x=8 y=8 intensity=2");
    EXPECT_EQ(guessedLights(placed("props", "radius=20")), "x=8 y=8 radius=20");
    EXPECT_EQ(guessedLights(placed("torches", "")), "x=8 y=8 | x=24 y=8");
    EXPECT_EQ(guessedLights(tmx(csvLayer("lamps", "0,1,0,0, 0,0,0,0, 0,0,0,0"))), "x=24 y=8");
    EXPECT_TRUE(guessFor(placed("props", "blocksLight=true highlight=true")).loaded.level.lights.empty());
}

TEST(MapGuesses, AClassOfWallsIsAWarningWhoseFilterKeepsTheOtherWalls) {
    const std::string thing = objectLayer(
        "things", R"(<object type="Wall" width="2" height="3"/><object type="WallTorch" width="9" height="9"/>)");
    const std::vector<std::array<std::string, 3>> cases = {
        {thing, R"([{"class": "Wall"}])", "rect 0 0 2 3"},
        {csvLayer("floor", "2,1,1,1, 1,1,1,1, 1,1,1,1"), R"([{"class": "collider"}])", "rect 0 0 16 16"},
        {csvLayer("Collision", "0,1,0,0, 0,0,0,0, 0,0,0,0") + thing, R"(["Collision", {"class": "Wall"}])",
         "rect 16 0 16 16 | rect 0 0 2 3"}};
    for (const auto& [layers, filter, walls] : cases) {
        const std::string map = tmx(lightWith("") + layers, R"(<tile id="1" type="collider"/>)");
        EXPECT_THAT(spellFaults(loadFiles({{"map.tmx", map}})),
                    testing::AllOf(HasSubstr("walls-not-taken"), HasSubstr(R"("walls": )" + filter)));
        const MapGuess guess = guessFor(map);
        EXPECT_EQ(spellFaults(guess.loaded) + spellWalls(guess.loaded.level), walls);
        EXPECT_EQ(spellFaults(loadMap({{"map.tmx", map}}, R"("walls": [])")), "");
    }
    EXPECT_TRUE(guessFor(tmx(csvLayer("Wall_shadows", "1,0,0,0, 0,0,0,0, 0,0,0,0"))).loaded.level.walls.empty());
}

TEST(Init, MarksItsGuessesAndWritesNothingThatCannotLoad) {
    const Workspace space;
    space.write("a.tmx", mapOfLights({"LightAngle=1.57 LightFov=1.2 LightRange=140"}));
    ASSERT_EQ(space.run("lightbake init a.tmx").status, 0);
    EXPECT_THAT(space.read("a.lights.json"), HasSubstr("Guesses, to confirm"));
    const Light light = loadLevel(space / "a.lights.json").level.lights.at(0);
    EXPECT_EQ((std::array{light.radius, std::round(light.angle), std::round(light.spread)}),
              (std::array<float, 3>{140, 90, 69}));

    space.write("b.tmx", tmx(objectLayer("walls", R"(<object x="999999" width="9" height="9"/>)")));
    EXPECT_EQ(space.run("lightbake init b.tmx").status, 1);
    EXPECT_FALSE(std::filesystem::exists(space / "b.lights.json"));
}

}  // namespace
}  // namespace lightbake::test
