#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <stb_image_write.h>
#include <webp/encode.h>

#include "map_samples.hpp"
#include "support/libpng.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;

/// One tile of a collection, saved as 16 by 16.
std::string collectionMap(const std::string& layers, const std::string& tile = R"(type="light">)") {
    return R"(<map width="4" height="3" tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="16" tileheight="16">
        <tile id="0" )" +
           tile + R"(<image source="tile.png" width="16" height="16"/></tile></tileset>)" + layers + "</map>";
}

std::string bottomLeftCell(const std::string& layer) {
    return csvLayer(layer, "0,0,0,0, 0,0,0,0, 1,0,0,0");
}

TEST(TileSizes, ASheetHasTheTilesThatItsImageHolds) {
    const Workspace space;
    const auto map = space.write("map.tmx", tmx(lightWith("") + csvLayer("walls", "9,0,0,0, 0,0,0,0, 0,0,0,0")));
    EXPECT_EQ(spellWalls(loadLevel(map, {.needsArt = false}).level), "rect 0 0 16 16") << "a game with no art";

    const image::Image grown = decodeWithLibpng(readFile(space.write("set.png", noisePng(64, 48, 1))));
    const LoadedLevel loaded = loadLevel(map);
    ASSERT_EQ(spellFaults(loaded), "");
    const image::Image drawn = drawUnlit(loaded.level);
    EXPECT_TRUE(std::equal(drawn.at(0, 5), drawn.at(16, 5), grown.at(0, 37)));

    space.write("set.png", noisePng(64, 32, 1));
    EXPECT_THAT(spellFaults(loadLevel(map)), HasSubstr(R"(the tileset "set" ends at 8)"));

    space.write("set.png", noisePng(64, 16, 1));
    space.write("map.tmx", tmx(lightWith("") + csvLayer("floor", "5,0,0,0, 0,0,0,0, 0,0,0,0")));
    const Outcome shrunk = space.run("lightbake validate map.tmx");
    EXPECT_EQ(shrunk.status, 1);
    EXPECT_THAT(shrunk.out + shrunk.err, HasSubstr("holds only 4 tiles"));
}

TEST(TileSizes, ACollectionsTileHasItsImagesSizeAndAMoveIsAWarning) {
    const std::string image = noisePng(32, 48, 1);
    const auto describe = [&](const std::string& map) {
        const LoadedLevel loaded = loadMap({{"map.tmx", map}, {"tile.png", image}}, R"("hide": [])");
        const bool warns =
            spellFaults(loaded).find("stale-tile-size: this tile is saved as 16 by 16, but its image is 32 by 48") !=
            std::string::npos;
        return spellLights(loaded.level) + spellWalls(loaded.level) + (warns ? " stale" : "");
    };
    const std::string shape = R"(><objectgroup><object width="8" height="12"/></objectgroup>)";
    const std::string sized = R"(<object gid="1" y="48" width="32" height="48"/>)";
    EXPECT_EQ(describe(collectionMap(bottomLeftCell("a"))), "x=16 y=24 stale");
    EXPECT_EQ(describe(collectionMap(bottomLeftCell("walls"), shape)), "rect 0 0 8 12 stale");
    EXPECT_EQ(describe(collectionMap(objectLayer("walls", sized), shape)), "rect 0 0 8 12 stale");
    EXPECT_EQ(describe(collectionMap(objectLayer("walls", R"(<object gid="1" y="48"/>)"), ">")),
              "rect 0 0 32 48 stale");
    EXPECT_EQ(describe(collectionMap(objectLayer("a", sized),
                                     R"(><objectgroup><object type="light" x="5" y="6"/></objectgroup>)")),
              "x=5 y=6 stale");

    // Nothing moves.
    EXPECT_EQ(describe(collectionMap(objectLayer("a", sized))), "x=16 y=24");
    EXPECT_EQ(describe(collectionMap(bottomLeftCell("walls"), ">")), "rect 0 32 16 16");
    EXPECT_EQ(describe(collectionMap(bottomLeftCell("a"), shape)), "");
    EXPECT_EQ(describe(collectionMap(bottomLeftCell("a"), R"(type="light" width="16" height="16">)")), "x=8 y=40");
}

TEST(TileSizes, AGameOpensOnlyTheImagesThatPlaceALightOrAWall) {
    const auto load = [](const std::string& map, const std::optional<std::string>& image) {
        int opened = 0;
        const auto files = [&](const std::filesystem::path& path) {
            opened += path == "tile.png" ? 1 : 0;
            return path == "tile.png" ? image : map;
        };
        const Level level = loadLevel("map.tmx", {.files = files, .useDisk = false, .needsArt = false}).level;
        return spellLights(level) + " opened " + std::to_string(opened);
    };
    const std::string lit = collectionMap(bottomLeftCell("a") + bottomLeftCell("b"));
    EXPECT_EQ(load(lit, noisePng(32, 48, 1)), "x=16 y=24 | x=16 y=24 opened 1");
    EXPECT_EQ(load(lit, std::nullopt), "x=8 y=40 | x=8 y=40 opened 1");
    EXPECT_EQ(load(collectionMap(bottomLeftCell("a"), ">"), noisePng(32, 48, 1)), " opened 0");
}

TEST(TileSizes, AreReadFromEveryKindOfImageAndSurviveACutOne) {
    constexpr int width = 300;
    constexpr int height = 20;
    const std::vector<std::uint8_t> pixels(std::size_t{4} * width * height, 128);
    std::vector<std::string> files{noisePng(width, height, 1), std::string("GIF89a\x2c\x01\x14\x00", 10)};
    const auto append = [](void* file, void* bytes, int count) {
        static_cast<std::string*>(file)->append(static_cast<char*>(bytes), static_cast<std::size_t>(count));
    };
    stbi_write_jpg_to_func(append, &files.emplace_back(), width, height, 3, pixels.data(), 90);
    stbi_write_bmp_to_func(append, &files.emplace_back(), width, height, 3, pixels.data());
    const auto addWebp = [&](const auto& encode, auto... quality) {
        std::uint8_t* bytes = nullptr;
        const std::size_t size = encode(pixels.data(), width, height, 4 * width, quality..., &bytes);
        files.emplace_back(bytes, bytes + size);
        WebPFree(bytes);
    };
    addWebp(WebPEncodeRGB, 90.0F);
    addWebp(WebPEncodeRGBA, 90.0F);
    addWebp(WebPEncodeLosslessRGBA);
    const std::string map = collectionMap(bottomLeftCell("a"));
    for (const std::string& file : files) {
        EXPECT_EQ(spellLights(loadFiles({{"map.tmx", map}, {"tile.png", file}}).level), "x=150 y=38")
            << file.substr(0, 16);
        for (std::size_t length = 0; length < 200; length += 3)
            EXPECT_TRUE(loadFiles({{"map.tmx", map}, {"tile.png", file.substr(0, length)}}));
    }
}

}  // namespace
}  // namespace lightbake::test
