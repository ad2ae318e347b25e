#include <gtest/gtest.h>

#include <lightbake/light_manager.hpp>

#include "support/workspace.hpp"

namespace lightbake {
namespace {

std::string chunkWith(int radius) {
    return R"({"ambient": "white", "presets": {"torch": {"shape": "hard", "radius": )" + std::to_string(radius) + R"(}},
        "lights": [{"id": "lamp", "x": 50, "y": 50, "preset": "torch", "group": "lamps"}],
        "walls": [{"id": "door", "rect": [0, 40, 4, 20]}]})";
}

TEST(Streaming, LevelsShadowEachOtherAndLeaveNothingBehind) {
    LightManager lights;
    lights.setAmbient(sf::Color::Black);
    const std::string empty = lights.saveToMemory();
    const LevelHandle left = lights.addLevelFromMemory(chunkWith(200), {1000, 0});
    EXPECT_GT(lights.brightnessAt({1120, 50}), 0.9F);
    const LevelHandle right = lights.addLevelFromMemory(chunkWith(5), {1100, 0});
    EXPECT_EQ(lights.brightnessAt({1120, 50}), 0);
    EXPECT_EQ(lights.getLight(lights.findLight("lamp", right)).value().position, (Point{1150, 50}));
    ASSERT_TRUE(lights.setWallEnabled(lights.findWall("door", right), false));
    EXPECT_GT(lights.brightnessAt({1120, 50}), 0.9F);
    EXPECT_TRUE(lights.isSolidAt({1002, 50}));

    ASSERT_TRUE(lights.removeLight(lights.findLight("lamp", right)));
    const LightHandle own = lights.createLight({0, 0});
    EXPECT_TRUE(lights.removeLevel(right) && lights.removeLevel(left));
    EXPECT_FALSE(lights.removeLevel(left));
    EXPECT_TRUE(lights.removeLight(own));
    EXPECT_EQ(lights.saveToMemory(), empty);
}

TEST(Streaming, LevelsOutlastALoadUnlessTheyCameWithASave) {
    LightManager lights;
    ASSERT_TRUE(lights.addLevelFromMemory(chunkWith(9), {0, 0}, "a.json"));
    ASSERT_TRUE(lights.loadFromMemory(R"([{"x": 0, "y": 0}])"));
    ASSERT_TRUE(lights.addLevelFromMemory(chunkWith(9), {300, 0}, "chunks/b.json"));
    const std::string saved = lights.saveToMemory();
    lights.clear();
    EXPECT_TRUE(lights.getAddedLevels().empty());
    for (int again = 0; again < 2; ++again) {
        ASSERT_TRUE(lights.loadFromMemory(saved));
        ASSERT_EQ(lights.getAddedLevels().size(), 2);
        const AddedLevel second = lights.getAddedLevels()[1];
        EXPECT_EQ(second.path, "chunks/b.json");
        EXPECT_TRUE(lights.isSolidAt({302, 50}));
        ASSERT_TRUE(lights.removeLevel(second.handle));
        EXPECT_EQ(lights.getLightCount(), 2);
        EXPECT_TRUE(lights.isSolidAt({2, 50}) && !lights.isSolidAt({302, 50}));
    }
}

TEST(Streaming, EachLevelReloadsAloneAndKeepsWhatTheGameChanged) {
    const test::Workspace folder;
    LightManager lights;
    ASSERT_TRUE(lights.loadFromFile(folder.write("main.json", R"({"presets": {"torch": {"radius": 7}}})")));
    folder.write("other.json", chunkWith(7));
    for (int count = 0; count < 20; ++count) ASSERT_TRUE(lights.addLevel(folder / "other.json"));
    const LevelHandle chunk = lights.addLevel(folder.write("chunk.json", chunkWith(7)), {500, 0});
    const LightHandle lamp = lights.findLight("lamp", chunk);
    const auto reload = [&] {
        auto result = lights.reloadIfChanged();
        return result ? result : lights.reloadIfChanged();
    };
    EXPECT_FALSE(reload());
    lights.setColor(lamp, sf::Color::Red);
    lights.setWallEnabled("door", false);

    folder.write("main.json", R"({"presets": {"torch": {"radius": 99}}})");
    ASSERT_TRUE(reload().value());
    EXPECT_EQ(lights.getLight(lamp)->radius, 7) << "the main level's preset is not the chunk's";

    folder.write("chunk.json", chunkWith(-1));
    EXPECT_FALSE(reload().value());
    folder.write("chunk.json", chunkWith(333));
    ASSERT_TRUE(reload().value());
    const Light light = lights.getLight(lamp).value();
    EXPECT_TRUE(light.radius == 333 && light.position == (Point{550, 50}) && light.color == (Color{1, 0, 0}));
    EXPECT_FALSE(lights.isSolidAt({502, 50}));
    EXPECT_EQ(lights.getLightCount(), 21);
    EXPECT_FALSE(lights.saveToFile(folder / "chunk.json"));

    lights.removeLevel(chunk);
    folder.write("chunk.json", chunkWith(4444));
    EXPECT_FALSE(reload());
}

TEST(Streaming, ALevelBringsItsImagesAndTheirChanges) {
    const test::Workspace folder;
    const std::string pane = test::readFile(test::sourceFolder() / "tests/frozen/0.1.0/files/pane.png");
    const std::string level = R"({"ambient": "black", "lights": [{"x": 0, "y": 0, "shape": "light.png"}]})";
    const auto path = folder.write("chunk.json", level);
    const auto expectAsLoaded = [&](const LightManager& lights) {
        LightManager alone;
        ASSERT_TRUE(alone.loadFromFile(path));
        for (float x = -100; x < 100; x += 13) ASSERT_EQ(lights.lightAt({x + 900, 20}), alone.lightAt({x, 20}));
    };
    folder.write("light.png", pane);
    LightManager lights;
    ASSERT_TRUE(lights.addLevelFromMemory(level, {900, 0}, "pack/chunk.json",
                                          [pane](const auto&) { return std::optional(pane); }));
    ASSERT_TRUE(lights.loadFromMemory(R"({"ambient": "black"})"));
    expectAsLoaded(lights);

    ASSERT_TRUE(lights.removeLevel(lights.getAddedLevels().at(0).handle));
    ASSERT_TRUE(lights.addLevel(path, {900, 0}));
    folder.write("light.png", test::readFile(test::sourceFolder() / "levels/castle/castle.png"));
    ASSERT_TRUE(lights.reloadIfChanged().value());
    expectAsLoaded(lights);
}

TEST(Streaming, AnImageLastsWhileALightShowsItAndNoOtherTakesItsName) {
    const std::string pane = test::readFile(test::sourceFolder() / "tests/frozen/0.1.0/files/pane.png");
    const std::string castle = test::readFile(test::sourceFolder() / "levels/castle/castle.png");
    LightManager lights;
    const auto add = [&](const std::string& png) {
        return lights.addLevelFromMemory(R"([{"x": 0, "y": 0, "shape": "light.png"}])", {}, "level.json",
                                         [png](const auto&) { return png; });
    };
    const LevelHandle first = add(pane);
    const Color shown = lights.lightAt({30, 20});
    const LevelHandle second = add(pane);
    ASSERT_TRUE(lights.removeLevel(first));
    EXPECT_FALSE(add(castle));
    EXPECT_NE(lights.getLastError().find("a different image"), std::string::npos);
    EXPECT_EQ(lights.lightAt({30, 20}), shown);

    ASSERT_TRUE(lights.removeLevel(second));
    EXPECT_TRUE(add(castle)) << "the image is gone with its last light";
    EXPECT_NE(lights.lightAt({30, 20}), shown);
}

TEST(Streaming, WhatTheGameAddedOutlastsASaveOverTheLoadedFile) {
    const test::Workspace folder;
    LightManager lights;
    lights.createLight({0, 0});
    ASSERT_TRUE(lights.saveToFile(folder / "save.json"));
    lights.clear();
    ASSERT_TRUE(lights.loadFromFile(folder / "save.json"));
    const LevelHandle chunk = lights.addLevelFromMemory(chunkWith(9));
    const CasterHandle body = lights.addCaster({Circle{{}, 5}});
    const LightHandle torch = lights.createLight({9, 9});
    for (int again = 0; again < 2; ++again) ASSERT_TRUE(lights.saveToFile(folder / "save.json"));

    ASSERT_TRUE(lights.loadFromFile(folder.write("room.json", R"({"ambient": "black"})")));
    EXPECT_TRUE(lights.contains(body) && lights.contains(torch) && lights.isSolidAt({2, 50}));
    EXPECT_EQ(lights.getLightCount(), 2);
    EXPECT_TRUE(lights.removeLevel(chunk));
    EXPECT_EQ(lights.getLightCount(), 1);
}

TEST(Streaming, ALevelPastALimitIsRefusedWhole) {
    LightManager lights;
    const auto faultOfAdding = [&](const std::string& text, sf::Vector2f offset) {
        const std::size_t before = lights.getLightCount();
        const AddLevelResult result = lights.addLevelFromMemory(text, offset);
        EXPECT_TRUE(!result && !result.handle && lights.getLightCount() == before);
        return result.diagnostics.at(0).code;
    };
    EXPECT_EQ(faultOfAdding("[]", {2e6F, 0}), "limit-exceeded");
    EXPECT_EQ(faultOfAdding(chunkWith(9), {999'980, 0}), "limit-exceeded");
    EXPECT_EQ(faultOfAdding(lights.saveToMemory(), {}), "usage");

    const WallHandle longest = lights.addWall({Line{std::vector<Point>(limits::wallEdges - 3)}});
    EXPECT_EQ(faultOfAdding(chunkWith(9), {}), "limit-exceeded");
    ASSERT_TRUE(lights.removeWall(longest));

    for (std::size_t count = 0; count < limits::addedLevels; ++count) ASSERT_TRUE(lights.addLevelFromMemory("[]"));
    EXPECT_EQ(faultOfAdding("[]", {}), "limit-exceeded");
    EXPECT_TRUE(LightManager().loadFromMemory(lights.saveToMemory()));
    lights.removeLevel(lights.getAddedLevels().at(7).handle);
    EXPECT_TRUE(lights.addLevelFromMemory(chunkWith(9)));
}

}  // namespace
}  // namespace lightbake
