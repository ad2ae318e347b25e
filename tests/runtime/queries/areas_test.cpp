#include <gmock/gmock.h>

#include <chrono>
#include <lightbake/light_manager.hpp>
#include <lightbake/limits.hpp>

#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

std::string idsOfAreas(const LightManager& lights) {
    std::string ids;
    for (const AreaHandle area : lights.getAreas()) ids += lights.getArea(area)->id;
    return ids;
}

TEST(Areas, TakeTheGamesUnitsAndSayWhyTheyAreRefused) {
    LightManager lights;
    lights.setPixelsPerUnit(10);
    const Area room{Rect{0, 0, 20, 20}, Color{1, 1, 1}, 4, "Room"};
    const AreaHandle area = lights.addArea(room);
    EXPECT_EQ(lights.findArea("room"), area);
    EXPECT_EQ(lights.getArea(area), room);
    EXPECT_EQ(lights.getSnapshot().areas.at(0).feather, 40);
    EXPECT_NEAR(lights.brightnessAt({2, 10}), 0.2 + 0.8 * 20.5 / 40, 1e-4);

    EXPECT_FALSE(lights.setArea(area, {Line{{{0, 0}, {1, 1}}}}));
    EXPECT_THAT(lights.getLastError(), testing::HasSubstr("no inside"));
    EXPECT_FALSE(lights.addArea({Rect{}, Color{2, 0, 0}}));
    EXPECT_THAT(lights.getLastError(), testing::HasSubstr("\"ambient\" takes channels"));
    EXPECT_FALSE(lights.findArea("rooom"));
    EXPECT_THAT(lights.getLastError(), testing::HasSubstr("\"Room\""));
    EXPECT_TRUE(lights.removeArea(area));
    EXPECT_FALSE(lights.setAmbient(area, sf::Color::Red));
    EXPECT_THAT(lights.getLastError(), testing::HasSubstr("area's handle is stale"));
    EXPECT_NEAR(lights.brightnessAt({10, 10}), 0.2, 1e-4);
}

TEST(Areas, AreLimited) {
    LightManager lights;
    Level level{.areas = std::vector<Area>(limits::areas, {Rect{}})};
    ASSERT_TRUE(lights.loadFromLevel(level));
    EXPECT_FALSE(lights.addArea({Rect{}}));
    EXPECT_THAT(lights.getLastError(), testing::HasSubstr("at most 100000 areas"));
    EXPECT_FALSE(lights.addLevelFromMemory(R"({"areas": [{"rect": [0, 0, 1, 1]}]})"));
    std::string text = lights.saveToMemory();
    text.insert(text.find("{\"rect\""), R"({"rect": [0, 0, 1, 1]},)");
    EXPECT_THAT(lights.loadFromMemory(text).diagnostics.at(0).message, testing::HasSubstr("a level may have at most"));
}

TEST(Areas, AReloadKeepsTheirOrderAndWhatTheGameChanged) {
    const Workspace folder;
    const std::string a = R"({"id": "a", "rect": [0, 0, 50, 50], "ambient": "red")";
    const std::string b = R"({"id": "b", "rect": [0, 0, 90, 90], "ambient": "lime"})";
    LightManager lights;
    const auto path = folder.write("level.json", R"({"areas": [)" + a + "}, " + b + "]}");
    ASSERT_TRUE(lights.loadFromFile(path));
    lights.addArea({Rect{0, 0, 5, 5}, Color{}, 0, "g"});
    lights.setAmbient(lights.findArea("a"), sf::Color::Blue);
    EXPECT_EQ(lights.lightAt({20, 20}), (Color{0, 1, 0, 1}));

    const auto written = std::filesystem::last_write_time(path);
    folder.write("level.json", R"({"areas": [)" + b + ", " + a +
                                   R"(, "feather": 8}, {"id": "c", "circle": [0, 0, 9], "ambient": "black"}]})");
    std::filesystem::last_write_time(path, written + std::chrono::seconds(2));
    ASSERT_TRUE(lights.reloadIfChanged().value());
    EXPECT_EQ(idsOfAreas(lights), "bacg");
    EXPECT_EQ(lights.getArea(lights.findArea("a"))->feather, 8);
    EXPECT_EQ(lights.lightAt({20, 20}), (Color{0, 0, 1, 1}));
    EXPECT_EQ(lights.lightAt({2, 2}), Color{});
    lights.clear();
    EXPECT_EQ(idsOfAreas(lights), "");
}

TEST(Areas, ComeAndGoWithAnAddedLevelAndLastThroughASave) {
    LightManager lights;
    ASSERT_TRUE(
        lights.addLevelFromMemory(R"({"areas": [{"id": "c", "rect": [0, 0, 9, 9], "ambient": "red"}]})", {100, 0}));
    lights.addArea({Circle{{}, 5}, Color{0.123F, 0, 0}, 2, "g", "[1]"});
    LightManager loaded;
    ASSERT_TRUE(loaded.loadFromMemory(lights.saveToMemory()));
    EXPECT_EQ(loaded.getSnapshot().areas, lights.getSnapshot().areas);
    EXPECT_EQ(loaded.lightAt({104, 4}), (Color{1, 0, 0, 1}));
    const LevelHandle chunk = loaded.getAddedLevels().at(0).handle;
    EXPECT_TRUE(loaded.findArea("c", chunk));
    EXPECT_FALSE(loaded.findArea("g", chunk));
    loaded.removeLevel(chunk);
    EXPECT_EQ(idsOfAreas(loaded), "g");
}

}  // namespace
}  // namespace lightbake::test
