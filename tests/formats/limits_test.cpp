#include <gtest/gtest.h>

#include <array>
#include <lightbake/limits.hpp>
#include <lightbake/source_io.hpp>

#include "formats/loading.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

bool isPastLimit(const LoadedLevel& loaded) {
    EXPECT_TRUE(loaded.diagnostics.empty() ||
                (loaded.diagnostics.size() == 1 && loaded.diagnostics[0].code == "limit-exceeded"))
        << faultsOf(loaded).substr(0, 200);
    return !loaded;
}

TEST(Limits, HoldJustBelowAndRefuseJustAbove) {
    const std::vector<std::array<const char*, 4>> cases{
        {R"({"size": [1, )", "131072", "131073", "]}"},
        {R"([{"y": 0, "x": )", "-1000000", "-1000000.5", "}]"},
        {R"([{"x": 0, "y": 0, "radius": )", "16384", "16385", "}]"},
        {R"([{"x": 0, "y": 0, "radius": 8192, "stretch": )", "2", "2.001", "}]"},
        {R"([{"x": 0, "y": 0, "softness": )", "16384", "16385", "}]"},
        {R"([{"x": 0, "y": 0, "orbit": )", "1000000", "1000001", "}]"},
        {R"({"wall_light_depth": )", "16384", "16385", "}"},
        {R"({"wall_height": )", "16384", "16385", "}"},
        {R"({"wall_front": )", "1024", "1025", "}"},
        {R"([{"x": 0, "y": 0, "height": )", "16384", "16385", "}]"},
        {R"({"walls": [{"rect": [0, 0, 1, 1], "opening": [0, )", "16384", "16385", "]}]}"},
        {R"({"areas": [{"rect": [0, 0, 1, 1], "roof": )", "16384", "16385", "}]}"},
        {R"([{"x": 0, "y": 0, "core": )", "16384", "16385", "}]"},
        {R"({"walls": [{"rect": [0, 0, 1, 1], "height": )", "16384", "16385", "}]}"},
        {R"({"walls": [{"rect": [0, 0, 1, 1], "base": )", "16384", "16385", "}]}"},
        {R"({"walls": [{"rect": [0, 0, 1, 1], "front": )", "1024", "1025", "}]}"},
        {R"({"areas": [{"rect": [0, 0, 1, 1], "feather": )", "16384", "16385", "}]}"},
        {R"({"areas": [{"rect": [999999, 0, )", "1", "2", ", 1]}]}"},
        {R"({"walls": [{"rect": [999999, 0, )", "1", "2", ", 1]}]}"},
        {R"({"zones": [{"min": 1, "line": [[0, 0], [0, )", "1000000", "1000001", "]]}]}"},
    };
    for (const auto& [start, below, above, end] : cases) {
        EXPECT_FALSE(isPastLimit(loadJson(std::string(start) + below + end))) << start;
        EXPECT_TRUE(isPastLimit(loadJson(std::string(start) + above + end))) << start;
    }
    for (const int depth : {limits::nesting, limits::nesting + 1, 1'000'000}) {
        const std::string text = R"({"data": )" + repeated("[", depth - 1) + repeated("]", depth - 1) + "}";
        EXPECT_EQ(isPastLimit(loadJson(text)), depth > limits::nesting);
    }
    for (const int depth : {limits::includeDepth, limits::includeDepth + 1}) {
        Texts texts{{std::to_string(depth) + ".json", "[]"}};
        for (int i = 0; i < depth; ++i)
            texts[std::to_string(i) + ".json"] = R"({"include": ")" + std::to_string(i + 1) + ".json\"}";
        EXPECT_EQ(isPastLimit(loadTexts("0.json", texts)), depth > limits::includeDepth);
    }
}

TEST(Limits, NewerKeysTakeTheEndsOfTheirRangesAndNoMore) {
    const std::vector<std::array<const char*, 4>> cases{
        {R"([{"x": 0, "y": 0, "falloff": )", "0.1", "0.09", "}]"},
        {R"([{"x": 0, "y": 0, "falloff": )", "10", "10.01", "}]"},
        {R"([{"x": 0, "y": 0, "glow": )", "1", "1.01", "}]"},
        {R"([{"x": 0, "y": 0, "shadow_strength": )", "1", "1.01", "}]"},
        {R"([{"x": 0, "y": 0, "flicker": {"seed": )", "4294967295", "4294967296", "}}]"},
        {R"({"sun": )", "8", "8.01", "}"},
        {R"({"sun": {"angle": )", "1000000", "1000001", "}}"},
        {R"({"sun": {"elevation": )", "90", "90.01", "}}"},
        {R"({"sun": {"softness": )", "90", "90.01", "}}"},
        {R"({"bands": )", "255", "256", "}"},
        {R"({"normal_strength": )", "8", "8.01", "}"},
        {R"({"hour": )", "24", "24.01", "}"},
        {R"({"zones": [{"rect": [0, 0, 1, 1], "min": 1, "hours": [0, )", "24", "24.01", "]}]}"},
        {R"({"lights": [{"x": 0, "y": 0, "group": "g"}], "states": {"s": {"groups": {"g": )", "8", "8.01", "}}}}"},
    };
    for (const auto& [start, within, past, end] : cases) {
        EXPECT_EQ(faultsOf(loadJson(std::string(start) + within + end)), "") << start;
        EXPECT_EQ(faultsOf(loadJson(std::string(start) + past + end)), std::string("bad-value<") + past + ">") << start;
    }
}

TEST(Limits, OfLights) {
    const std::string most = repeated("1 2\n", limits::lights);
    EXPECT_FALSE(isPastLimit(loadList(most)));
    const LoadedLevel oneMore = loadJson("[" + repeated("{},", limits::lights + 1) + "]");
    EXPECT_TRUE(isPastLimit(oneMore));
    EXPECT_TRUE(oneMore.level.lights.empty());
    EXPECT_TRUE(isPastLimit(loadList(most + "1 2\n")));
}

TEST(Limits, OfWallEdges) {
    const std::string walls = R"({"walls": [)" + repeated(R"({"circle":[0,0,1]},)", limits::wallEdges / 8);
    EXPECT_FALSE(isPastLimit(loadJson(walls + "]}")));
    EXPECT_TRUE(isPastLimit(loadJson(walls + R"({"line": [[0, 0], [1, 1]]}]})")));
}

TEST(Limits, OfZoneEdges) {
    const std::string zones = R"({"zones": [)" + repeated(R"({"circle":[0,0,1],"min":1},)", limits::wallEdges / 8);
    EXPECT_FALSE(isPastLimit(loadJson(zones + "]}")));
    EXPECT_TRUE(isPastLimit(loadJson(zones + R"({"line": [[0, 0], [1, 1]], "min": 1}]})")));
}

TEST(Limits, OfAreas) {
    const std::string area = R"({"rect":[0,0,1,1]},)";
    const std::string areas = R"({"areas": [)" + repeated(area, limits::areas);
    EXPECT_FALSE(isPastLimit(loadJson(areas + "]}")));
    EXPECT_TRUE(isPastLimit(loadJson(areas + area + "]}")));
}

TEST(Limits, OfAreaEdges) {
    // Copies of one polygon of 4,000 edges.
    const auto loadCopies = [](std::size_t count) {
        std::string level = R"({"include": [)";
        for (std::size_t x = 0; x < count; ++x)
            level += R"({"file": "a.json", "offset": [)" + std::to_string(x) + ", 0]},";
        const std::string area = R"({"areas": [{"polygon": [)" + repeated("[0,0],[1,1],", 2000) + "]}]}";
        return loadTexts("level.json", {{"level.json", level + "]}"}, {"a.json", area}});
    };
    EXPECT_FALSE(isPastLimit(loadCopies(limits::wallEdges / 4000)));
    EXPECT_TRUE(isPastLimit(loadCopies(limits::wallEdges / 4000 + 1)));
}

TEST(Limits, OfRepeatedIncludes) {
    const auto loadRepeats = [](std::size_t repeats, std::size_t bytes) {
        std::string level = R"({"include": [)";
        for (std::size_t x = 0; x <= repeats; ++x)
            level += R"({"file": "a.json", "offset": [)" + std::to_string(x) + ", 0]},";
        std::string light = R"([{"x": 0, "y": 0}])";
        light.resize(bytes, ' ');
        return loadTexts("level.json", {{"level.json", level + "]}"}, {"a.json", light}});
    };
    EXPECT_FALSE(isPastLimit(loadRepeats(limits::repeatedIncludes, 20)));
    EXPECT_TRUE(isPastLimit(loadRepeats(limits::repeatedIncludes + 1, 20)));
    EXPECT_FALSE(isPastLimit(loadRepeats(256, limits::textBytes / 256)));
    EXPECT_TRUE(isPastLimit(loadRepeats(257, limits::textBytes / 256)));
}

TEST(Limits, OfNamesInOneIgnore) {
    const auto ignoring = [](std::size_t names) {
        return loadJson(R"([{"x": 0, "y": 0, "ignore": [)" + repeated(R"("flashing",)", names) + "]}]");
    };
    EXPECT_EQ(faultsOf(ignoring(64)), "");
    EXPECT_TRUE(isPastLimit(ignoring(65)));
}

TEST(Limits, PresetsBuildOnEachOtherToAnyDepthInAnyOrder) {
    for (const int step : {1, -1}) {
        const auto name = [step](int link) { return "\"p" + std::to_string(500'000 + step * link) + '"'; };
        std::string text = R"({"lights": [{"x": 0, "y": 0, "preset": "p500000"}], "presets": {)";
        for (int link = 0; link < 20'000; ++link) text += name(link) + R"(: {"preset": )" + name(link + 1) + "},";
        const LoadedLevel loaded = loadJson(text + name(20'000) + R"(: {"radius": 7}}})");
        ASSERT_EQ(faultsOf(loaded), "");
        EXPECT_EQ(loaded.level.lights.at(0).radius, 7);
    }
}

TEST(Limits, OfWhatLightsInherit) {
    const std::string start = R"({"defaults": {"data": ")" + repeated("x", (1 << 20) - 2) + R"("}, "lights": [)";
    EXPECT_FALSE(isPastLimit(loadJson(start + repeated(R"({"x":0,"y":0},)", 256) + "]}")));
    for (const std::size_t lights : {257, 100'000}) {
        EXPECT_TRUE(isPastLimit(loadJson(start + repeated(R"({"x":0,"y":0},)", lights) + "]}"))) << lights;
    }
}

TEST(Limits, OfTheIgnoredRulesThatLightsInherit) {
    // Each light's copy counts as 4 KiB.
    const std::string names = repeated('"' + repeated("x", 32) + "\",", 64);
    const std::string start = R"({"defaults": {"x": 0, "y": 0, "ignore": [)" + names + R"(]}, "lights": [)";
    EXPECT_FALSE(isPastLimit(loadJson(start + repeated("{},", 65'536) + "]}")));
    EXPECT_TRUE(isPastLimit(loadJson(start + repeated("{},", 65'537) + "]}")));
}

TEST(Limits, OfATextFile) {
    const Workspace folder;
    const auto path = folder.write("huge.txt", "");
    std::filesystem::resize_file(path, limits::textBytes + 1);
    EXPECT_EQ(faultsOf(loadLevel(path)), "limit-exceeded<>");
    std::filesystem::resize_file(path, limits::textBytes);
    EXPECT_EQ(readTextBytes(path).size(), limits::textBytes);
    EXPECT_TRUE(isPastLimit(loadList(std::string(limits::textBytes + 1, ' ')))) << "from the game's own files";
}

}  // namespace
}  // namespace lightbake::test
