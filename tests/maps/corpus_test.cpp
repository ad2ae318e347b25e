#include <gtest/gtest.h>

#include <lightbake/json.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/maps/project_levels.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>

#include "map_samples.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

class MapCorpus : public testing::Test {
protected:
    void SetUp() override {
        if (corpusFolder().empty()) GTEST_SKIP() << "needs LIGHTBAKE_CORPUS";
    }

    static std::filesystem::path ldtkSample(const char* name) {
        return corpusFolder() / "ldtk-samples/app/extraFiles/samples" / name;
    }

    /// Through a level that would lie beside the map.
    static LoadedLevel loadWith(const std::filesystem::path& map, const std::string& settings) {
        const auto level = map.parent_path() / "level.json";
        const std::string text = R"({"map": {"file": ")" + pathToText(map.filename()) + "\", " + settings + "}}";
        return loadLevel(
            level, {.files = [&](const auto& path) { return path == level ? std::optional(text) : std::nullopt; }});
    }
};

TEST_F(MapCorpus, ArtTagNeedsTheOneSettingThatItsErrorShows) {
    const std::string setting = R"("fields": {"color": {"format": "rgba"}})";
    std::size_t lights = 0;
    std::size_t cones = 0;
    std::size_t hidden = 0;
    for (const auto& entry : std::filesystem::directory_iterator(corpusFolder() / "tiled-arttag/android/assets/maps")) {
        const LoadedLevel bare = loadLevel(entry.path());
        const std::string faults = spellFaults(bare);
        EXPECT_FALSE(bare);
        EXPECT_EQ(std::ranges::count(faults, '\n'), 1) << faults;
        EXPECT_NE(faults.find(setting), std::string::npos) << faults;

        const LoadedLevel loaded = loadWith(entry.path(), setting);
        EXPECT_EQ(spellFaults(loaded), "");
        const std::vector<Light>& found = loaded.level.lights;
        lights += found.size();
        cones += std::ranges::count_if(found, [](const Light& light) { return light.spread < 360; });
        if (readFile(entry.path()).find(R"(name="lights" visible="0")") != std::string::npos) hidden += found.size();
        if (entry.path().stem() != "map1") continue;
        EXPECT_TRUE(
            spellLights(loaded.level).starts_with("x=157.417 y=173.417 color=#44995555 radius=46.25 id=light |"));
    }
    EXPECT_EQ(lights, 39U);
    EXPECT_EQ(cones, 29U);
    EXPECT_EQ(hidden, 16U);
}

TEST_F(MapCorpus, LdtkSpotLightsAreInCellsAndPercent) {
    std::vector<std::pair<float, float>> found;
    for (const Light& light : loadLevel(ldtkSample("Entities.ldtk")).level.lights)
        found.emplace_back(light.radius, light.intensity);
    EXPECT_EQ(found, (std::vector<std::pair<float, float>>{{76, 0.5}, {40, 1}, {24, 1}, {40, 1}}));
}

TEST_F(MapCorpus, WaterAndLaddersAreNotWalls) {
    for (const char* name : {"WorldMap_GridVania_layout.ldtk", "Typical_2D_platformer_example.ldtk"}) {
        const std::string text = readFile(ldtkSample(name));
        const JsonDocument project(text);
        const JsonValue level = *project.root()["levels"].items();
        const geometry::Walls walls = lighting::wallsOf(
            loadLevel(ldtkSample(name), {.mapLevel = std::string(level["identifier"].string())}).level.walls);
        int seeThrough = 0;
        int wrong = 0;
        for (const JsonValue layer : level["layerInstances"].items()) {
            const auto columns = static_cast<int>(layer["__cWid"].number());
            int at = 0;
            for (const JsonValue cell : layer["intGridCsv"].items()) {
                constexpr int waterOrLadder = 2;
                const bool solid = cell.number() != 0 && cell.number() != waterOrLadder;
                const std::div_t place = std::div(at++, columns);
                seeThrough += cell.number() == waterOrLadder ? 1 : 0;
                wrong += walls.isSolid({place.rem * 16 + 8.0, place.quot * 16 + 8.0}) != solid ? 1 : 0;
            }
        }
        EXPECT_GT(seeThrough, 0) << name;
        EXPECT_EQ(wrong, 0) << name;
    }
}

TEST_F(MapCorpus, StickerKnightsLightLayerIsOnlyArt) {
    const LoadedLevel loaded = loadLevel(corpusFolder() / "tiled-examples/examples/sticker-knight/map/sandbox2.tmx");
    EXPECT_TRUE(loaded);
    EXPECT_TRUE(loaded.level.lights.empty());
    EXPECT_NE(spellFaults(loaded).find(R"(map-without-lights: the map has no lights; likely layers: "light")"),
              std::string::npos);
}

TEST_F(MapCorpus, TheVttSamplesFirstLight) {
    const Light light = loadLevel(corpusFolder() / "uvtt-uvtt2fgu/exampleMaps/sampleMap.dd2vtt").level.lights.at(0);
    EXPECT_EQ(light.position, (Point{1682, 2048}));
    EXPECT_EQ(light.radius, 1280);
    EXPECT_EQ(toHex(light.color), "#eccd8b");
}

TEST_F(MapCorpus, EveryMapAndLevelLoadsAndDraws) {
    int drawn = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(corpusFolder())) {
        const std::filesystem::path& path = entry.path();
        const bool isMap = path.extension() == ".tmx" || path.extension() == ".ldtk" || path.extension() == ".dd2vtt";
        if (!isMap || pathToText(path).find("arttag") != std::string::npos) continue;
        std::vector<std::string> levels = ProjectLevels(loadLevel(path, {.needsArt = false})).names();
        levels.resize(std::clamp<std::size_t>(levels.size(), 1, 4));
        for (const std::string& level : levels) {
            const LoadedLevel loaded = loadLevel(path, {.mapLevel = level});
            ASSERT_TRUE(loaded) << spellFaults(loaded);
            const Point origin = loaded.level.origin;
            drawn +=
                drawUnlit(loaded.level, Region{static_cast<int>(origin.x), static_cast<int>(origin.y), 1, 1}).width;
        }
    }
    EXPECT_GT(drawn, 75);
}

}  // namespace
}  // namespace lightbake::test
