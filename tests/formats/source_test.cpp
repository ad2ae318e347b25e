#include <gtest/gtest.h>

#include <lightbake/export.hpp>
#include <lightbake/limits.hpp>

#include "formats/loading.hpp"

namespace lightbake::test {
namespace {

LoadedLevel lightWithSource(const std::string& source) {
    return loadJson(R"([{"x": 0, "y": 0, "source": )" + source + "}]");
}

TEST(SourceKey, IsAnObjectOrText) {
    const SharedOutline tube = Line{{{0, 0}, {120, -4}}};
    EXPECT_EQ(lightWithSource(R"({"line": [[0, 0], [120, -4]]})").level.lights.at(0).source, tube);
    EXPECT_EQ(loadList("1 2 source=\"line 0,0 120,-4\"\n").level.lights.at(0).source, tube);
    EXPECT_EQ(loadList("x;y;source\n1;2;Circle 0 0 9\n").level.lights.at(0).source, SharedOutline(Circle{{}, 9}));
    for (const char* bad : {"{}", "[[0, 0], [9, 9]]", "true", R"("sun")", R"({"line": [[0, 0]]})",
                            R"({"rect": [0, 0, -1, 1]})", R"({"rect": [0, 0, 1, 1], "circle": [0, 0, 1]})"})
        EXPECT_FALSE(lightWithSource(bad)) << bad;
}

TEST(SourceKey, IsInheritedScaledAndSwitchedOff) {
    const Level level =
        loadTexts("a.json", {{"a.json", R"({"include": {"file": "b.json", "scale": 2, "offset": [5, 5]}})"},
                             {"b.json", R"({"presets": {"pane": {"source": {"rect": [-1, 0, 3, 4]}, "core": 3}},
        "lights": [{"x": 0, "y": 0, "preset": "pane"}, {"x": 0, "y": 0, "preset": "pane", "source": false}]})"}})
            .level;
    EXPECT_EQ(level.lights.at(0).source, SharedOutline(Rect{-2, 0, 6, 8}));
    EXPECT_EQ(level.lights.at(0).core, 6);
    EXPECT_FALSE(level.lights.at(1).source);
    EXPECT_EQ(loadJson(exportLevel(level, {})).level.lights, level.lights);
}

TEST(SourceKey, HasLimits) {
    const auto lineOf = [](std::size_t points) {
        return lightWithSource(R"({"line": [)" + repeated("[0, 0],", points) + "]}");
    };
    EXPECT_TRUE(lineOf(limits::sourcePoints));
    EXPECT_EQ(lineOf(limits::sourcePoints + 1).diagnostics.at(0).code, "limit-exceeded");
    EXPECT_TRUE(lightWithSource(R"({"circle": [0, 0, 131072]})"));
    EXPECT_EQ(lightWithSource(R"({"circle": [1, 0, 131072]})").diagnostics.at(0).code, "limit-exceeded");
}

}  // namespace
}  // namespace lightbake::test
