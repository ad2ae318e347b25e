#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <lightbake/light_manager.hpp>

namespace lightbake {
namespace {

TEST(LastError, EveryRefusalNamesWhatWasWrong) {
    LightManager lights;
    EXPECT_EQ(lights.getLastError(), "");
    ASSERT_TRUE(lights.loadFromMemory(R"({"presets": {"torch": {}}, "walls": [{"id": "gate", "rect": [0, 0, 5, 5]}],
        "lights": [{"x": 1, "y": 2, "id": "porch", "group": "street", "stretch": 4}, {"x": 0, "y": 0}]})"));
    const LightHandle light = lights.findLight("porch");
    const LightHandle gone = lights.findLevelLight(1);
    const LevelHandle level = lights.addLevelFromMemory(R"([{"x": 0, "y": 0, "id": "lamp"}])");
    ASSERT_TRUE(lights.removeLight(gone));
    const auto isRock = [](unsigned, unsigned) { return true; };
    const std::string before = lights.saveToMemory();

    const auto expect = [&](const auto& answer, const char* words) {
        EXPECT_FALSE(static_cast<bool>(answer)) << words;
        EXPECT_THAT(lights.getLastError(), testing::HasSubstr(words));
        lights.setPixelsPerUnit(-77);  // So that the next call cannot pass on this one's words.
    };
    expect(lights.setPosition(gone, {}), "the light's handle is stale");
    expect(lights.setColor({}, sf::Color::Red), "the light's handle is null");
    expect(lights.setEnabled(gone, true), "stale");
    expect(lights.setLight(gone, {}), "stale");
    expect(lights.removeLight(gone), "stale");
    expect(lights.getLight(gone), "stale");
    expect(lights.getPosedLight(gone), "stale");
    expect(lights.removeWall({}), "the wall's handle is null");
    expect(lights.getWall({}), "wall's handle");
    expect(lights.setWallEnabled(WallHandle{}, true), "wall's handle");
    expect(lights.removeLevel({}), "the level's handle is null");
    expect(lights.setPosition(light, {0, 2e6F}), R"("y" takes -1000000 to 1000000 pixels, and this is 2000000)");
    expect(lights.setIntensity(light, 9), R"("intensity" takes 0 to 8, and this is 9)");
    expect(lights.setRadius(light, NAN), R"("radius" takes 0 to 16384 pixels, and this is nan)");
    expect(lights.setRadius(light, 5000), R"(at most 16384 pixels, and its "radius" of 5000 times its "stretch" of 4)");
    expect(lights.setAngle(light, INFINITY), "degrees, and this is inf");
    expect(lights.setLight(light, {.flicker = {.speed = -1}}), R"("flicker.speed" takes 0 to 1000)");
    expect(lights.createLight({.color = {2, 0, 0}}), R"("color" takes channels from 0 to 1, and this is [2, 0, 0, 1])");
    expect(lights.createLight({.route = {{{0, 0}, {3e6, 1}}}}), "this is [3000000, 1]");
    expect(lights.createLight({.id = "\xff"}), R"("id" is not UTF-8)");
    expect(lights.createLight({.blend = static_cast<Blend>(7)}), R"("blend" takes add, subtract or max)");
    expect(lights.createLight({.shape = Shape::Image, .image = "no.png"}), R"(cannot read the image "no.png")");
    expect(lights.createLight(sf::Vector2f(NAN, 0)), R"("x" takes)");
    expect(lights.createLight({0, 0}, "troch"), R"(there is no preset "troch"; type "torch")");
    expect(lights.createLight({.preset = "candle"}), R"(there is no preset "candle"; the presets are torch)");
    expect(lights.createFlash({}, sf::seconds(-1)), "duration must be above 0, and this is -1");
    expect(lights.findLight("prch"), R"("prch"; type "porch")");
    expect(lights.findLight("porch", level), R"("porch"; the ids are lamp)");
    expect(lights.findLevelLight(1), "index 1 has been removed");
    expect(lights.findLevelLight(2), "the level has 2 lights");
    expect(lights.setGroupEnabled("stret", true), R"(group "stret"; type "street")");
    expect(lights.findWall("gaet"), R"("gaet"; type "gate")");
    expect(lights.findWall("gate", level), R"(no wall of that level with the id "gate")");
    expect(lights.setWallEnabled("door", true), R"(no wall with the id "door")");
    expect(lights.addWall({Rect{0, 0, -1, 5}}), "the rect [0, 0, -1, 5] has a negative size");
    expect(lights.addWall({Circle{{1e6, 0}, 5}}), "limit on coordinates");
    expect(lights.addWall({Polygon{{{0, 0}, {1, 1}}}}), "this polygon has 2");
    expect(lights.addWall({Line{std::vector<Point>(4'000'001)}}), "at most 4000000 edges");
    expect(lights.setWallGrid({2, 2}, {0, 8}, isRock), "this is 0 by 8");
    expect(lights.setWallGrid({20'000, 20'000}, {1, 1}, isRock), "this one is 20000 by 20000");
    expect(lights.setWallGrid({2, 2}, {9e5F, 1}, isRock), "[1800000, 2]");
    expect(lights.setSettings({.pixelSize = 0}), R"("pixel_size" takes 1 to 4096)");
    expect(lights.setPixelsPerUnit(0), "0.001 to 100000 pixels, and this is 0");
    expect(lights.canSee({0, 0}, {NAN, 0}), R"("to" takes)");
    expect(lights.castRay({3e6F, 0}, {0, 0}), R"("from" takes)");
    expect(!lights.visibleArea({9, 9}, 2e4F).empty(), R"("range" takes 0 to 16384)");
    expect(!lights.visibleArea({9, 9}, 20, 0, 400).empty(), R"("spread" takes 0 to 360)");
    expect(lights.loadFromMemory(R"([{"x": 1}])"), R"(has no "y")");
    expect(lights.loadFromLevel({.lights = {{}, {.spread = 400}}}), R"(lights[1], "spread" takes)");
    expect(lights.addLevel("nowhere.json"), "nowhere.json");
    EXPECT_EQ(lights.saveToMemory(), before);
}

TEST(LastError, OutlastsCallsThatSucceed) {
    LightManager lights;
    EXPECT_FALSE(lights.findLight("lost"));
    EXPECT_TRUE(lights.setRadius(lights.createLight({1, 2}), 3));
    EXPECT_FALSE(lights.contains(LightHandle{}));
    EXPECT_EQ(lights.getLastError(), R"(there is no light with the id "lost")");
}

}  // namespace
}  // namespace lightbake
