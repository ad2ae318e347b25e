#include <gtest/gtest.h>

#include "map_samples.hpp"
#include "support/failure.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

TEST(MapLimits, CellsCountAsLightsAndAsWallEdges) {
    const auto load = [](const std::string& layer, std::uint32_t tile, std::size_t count) {
        // A chequerboard, so that no two cells merge.
        std::vector<std::uint32_t> cells(std::size_t{2001} * 1000);
        for (std::size_t at = 0; at < count; ++at) cells[2 * at] = tile;
        return loadFiles(
            {{"map.tmx", tmx("<layer name=\"" + layer +
                                 R"(" width="2001" height="1000"><data encoding="base64" compression="zstd">)" +
                                 packCells(cells, "zstd") + "</data></layer>",
                             R"(<tile id="1" type="light"/>)")}});
    };
    EXPECT_EQ(load("props", 2, 1'000'000).level.lights.size(), 1'000'000U);
    EXPECT_NE(spellFaults(load("props", 2, 1'000'001)).find("limit-exceeded: the map has more than 1,000,000 lights"),
              std::string::npos);
    EXPECT_EQ(load("walls", 1, 1'000'000).level.walls.size(), 1'000'000U);
    EXPECT_NE(spellFaults(load("walls", 1, 1'000'001)).find("limit-exceeded: the map's walls have more than 4,000,000"),
              std::string::npos);
}

TEST(MapLimits, InheritanceCannotMultiplyASmallFile) {
    // The name counts twice for each wall, as a property and as data, so 128 walls are just past 256 MiB.
    const std::string big = R"(<template><object width="1" height="1"><properties><property name=")" +
                            std::string(1 << 20, 'a') + R"(" value="1"/></properties></object></template>)";
    const auto faultsWith = [&](int walls) {
        std::string objects;
        for (int i = 0; i < walls; ++i) objects += R"(<object template="big.tx"/>)";
        return spellFaults(
            loadFiles({{"map.tmx", tmx(lightWith("") + objectLayer("walls", objects))}, {"big.tx", big}}));
    };
    EXPECT_EQ(faultsWith(127), "");
    EXPECT_THAT(faultsWith(128), testing::HasSubstr("limit-exceeded: with what they inherit"));
}

TEST(MapLimits, TheStatesOfAFilterCountForEachZone) {
    // Each zone's copy counts as 39 bytes a name, so 256 MiB is between those of 1,376 zones and 1,377.
    std::string states;
    for (int i = 0; i < 5000; ++i) states += R"("default",)";
    const auto faultsWith = [&](int zones) {
        std::string objects;
        for (int i = 0; i < zones; ++i) objects += R"(<object width="1" height="1"/>)";
        return spellFaults(loadMap({{"map.tmx", tmx(lightWith("") + objectLayer("a", objects))}},
                                   R"("zones": {"layer": "a", "defaults": {"min": 0.5, "states": [)" + states + "]}}"));
    };
    EXPECT_EQ(faultsWith(1376), "");
    EXPECT_THAT(faultsWith(1377), testing::HasSubstr("limit-exceeded: with what they inherit"));
}

TEST(MapLimits, OfASideInLdtkAndUniversalVtt) {
    for (const int side : {131'072, 131'073}) {
        const std::string text = std::to_string(side);
        const NamedFiles maps{
            {"a.ldtk", R"({"defs": {}, "levels": [{"identifier": "A", "layerInstances": [], "pxWid": 1, "pxHei": )" +
                           text + "}]}"},
            {"a.uvtt", R"({"resolution": {"pixels_per_grid": 1, "map_size": {"y": 1, "x": )" + text + "}}}"}};
        for (const auto& map : maps) {
            const LoadedLevel loaded = loadFiles({map});
            EXPECT_EQ(static_cast<bool>(loaded), side == 131'072) << spellFaults(loaded);
            EXPECT_EQ(spellFaults(loaded).find("limit-exceeded") == std::string::npos, side == 131'072) << map.first;
        }
    }
}

TEST(MapLimits, OfThePixelsThatArtCovers) {
    const Workspace space;
    space.write("dot.png", noisePng(1, 1, 1));
    // Each tile is stretched over 2^34 pixels.
    const auto refusalOf = [&](int tiles) {
        std::string objects;
        for (int i = 0; i < tiles; ++i) objects += R"(<object gid="1" y="131072" width="131072" height="131072"/>)";
        const LoadedLevel loaded = loadLevel(space.write("map.tmx", R"(<map width="1" height="1" tilewidth="131072"
            tileheight="131072"><tileset firstgid="1"><tile id="0"><image source="dot.png" width="1" height="1"/></tile></tileset>)" +
                                                                        objectLayer("art", objects) + "</map>"));
        EXPECT_TRUE(loaded) << spellFaults(loaded);
        return failureOf([&] { EXPECT_EQ(drawUnlit(loaded.level, Region{0, 0, 1, 1}).width, 1); });
    };
    EXPECT_EQ(refusalOf(64), "none");
    EXPECT_THAT(refusalOf(65), isPastTheLimitOn("tiles and images"));
}

TEST(MapLimits, OfTheTurnsThatLitAndUnlitLayersTake) {
    const Workspace space;
    space.write("dot.png", noisePng(1, 1, 1));
    const auto level = space.write("level.json", R"({"map": {"file": "map.tmx", "unlit": "sign"}})");
    const auto refusalOf = [&](int layers) {
        std::string map = R"(<map width="1" height="1" tilewidth="1" tileheight="1">)";
        for (int i = 0; i < layers; ++i) {
            map += i % 2 == 0 ? R"(<imagelayer name="floor">)" : R"(<imagelayer name="sign">)";
            map += R"(<image source="dot.png"/></imagelayer>)";
        }
        space.write("map.tmx", map + "</map>");
        const LoadedLevel loaded = loadLevel(level);
        EXPECT_TRUE(loaded) << spellFaults(loaded);
        return failureOf([&] { EXPECT_EQ(drawUnlit(loaded.level).width, 1); });
    };
    EXPECT_EQ(refusalOf(64), "none");
    EXPECT_THAT(refusalOf(65), isPastTheLimitOn("take turns"));
}

}  // namespace
}  // namespace lightbake::test
