#include <gtest/gtest.h>

#include <lightbake/export.hpp>

#include "formats/loading.hpp"

namespace lightbake::test {
namespace {

TEST(HeightKeys, TheSunIsAnObjectAnIntensityOrASwitch) {
    const auto sunOf = [](const std::string& value) {
        const LoadedLevel loaded = loadJson(R"({"sun": )" + value + "}");
        EXPECT_EQ(faultsOf(loaded), "");
        EXPECT_EQ(loadJson(exportLevel(loaded.level, {})).level.settings.sun, loaded.level.settings.sun);
        return loaded.level.settings.sun;
    };
    EXPECT_EQ(sunOf("{}"), Sun());
    EXPECT_EQ(sunOf("true"), Sun());
    EXPECT_EQ(sunOf("false").intensity, 0);
    EXPECT_EQ(sunOf("0.5"), Sun{.intensity = 0.5F});
    EXPECT_EQ(sunOf(R"({"elevation": 0, "angle": 90})"), (Sun{90, 0}));
    EXPECT_EQ(faultsOf(loadJson(R"({"sun": {"elevation": 91}})")), "bad-value<91>");
}

TEST(HeightKeys, ARoofIsAHeightOrASwitch) {
    const auto roofOf = [](const std::string& value) {
        const Level level = loadJson(R"({"areas": [{"rect": [0, 0, 9, 9], "roof": )" + value + "}]}").level;
        EXPECT_EQ(loadJson(exportLevel(level, {})).level.areas, level.areas);
        return level.areas.at(0).roof;
    };
    EXPECT_EQ(roofOf("true"), Area::atWallHeight);
    EXPECT_EQ(roofOf("false"), std::nullopt);
    EXPECT_EQ(roofOf("40"), 40);
}

TEST(HeightKeys, AnOpeningRises) {
    const auto wallWith = [](const std::string& opening) {
        return loadJson(R"({"walls": [{"rect": [0, 0, 9, 9], "opening": )" + opening + "}]}");
    };
    EXPECT_EQ(wallWith("[0, 30]").level.walls.at(0).opening, (Opening{0, 30}));
    for (const char* bad : {"[30, 10]", "[10, 10]", "[10]", "10", "[-1, 10]"}) EXPECT_FALSE(wallWith(bad)) << bad;
}

TEST(HeightKeys, AnIncludesScaleTakesHeightsAlong) {
    const Level level = loadTexts("a.json", {{"a.json", R"({"include": {"file": "b.json", "scale": 2}})"},
                                             {"b.json", R"({"lights": [{"x": 0, "y": 0, "height": 3}],
        "walls": [{"rect": [0, 0, 1, 1], "height": 9, "base": 1, "opening": [2, 4], "front": 5}],
        "areas": [{"rect": [0, 0, 1, 1], "roof": 9}]})"}})
                            .level;
    EXPECT_EQ(level.lights.at(0).height, 6);
    EXPECT_EQ(level.walls.at(0),
              (Wall{.outline = Rect{0, 0, 2, 2}, .height = 18, .base = 2, .opening = Opening{4, 8}, .front = 10}));
    EXPECT_EQ(level.areas.at(0).roof, 18);
}

TEST(HeightKeys, ANameThatIsNearANewerKeyIsOnlyAWarning) {
    const LoadedLevel loaded = loadJson(
        R"({"lights": [{"x": 0, "y": 0, "weight": 3}], "walls": [{"rect": [0, 0, 1, 1], "font": "a", "mark": 1}]})");
    EXPECT_EQ(faultsOf(loaded), R"(unknown-key?<"weight"> unknown-key?<"font"> unknown-key?<"mark">)");
    EXPECT_EQ(loaded.diagnostics.at(0).help, R"(did you mean "height"?)");
    EXPECT_EQ(loaded.level.lights.at(0).height, 0);
    EXPECT_EQ(faultsOf(loadList("x y weight\n1 2 3\n")), "unknown-key?<weight>");
    EXPECT_EQ(faultsOf(loadJson(R"({"sun": {"angel": 3}})")), R"(unknown-key<"angel">)");
}

}  // namespace
}  // namespace lightbake::test
