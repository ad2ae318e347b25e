#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <lightbake/export.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/outline_points.hpp>
#include <lightbake/reading/trace.hpp>
#include <lightbake/vectors.hpp>
#include <random>

#include "image/png_writer.hpp"
#include "image/read.hpp"
#include "map_samples.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;
using Rgba = std::array<std::uint8_t, 4>;

image::Image paintedImage(int width, int height, const std::function<bool(int, int)>& isInk,
                          Rgba ink = {200, 200, 200, 255}, Rgba paper = {}) {
    image::Image image{width, height, paper[3] != 255};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) std::ranges::copy(isInk(x, y) ? ink : paper, std::back_inserter(image.rgba));
    }
    return image;
}

std::string pngOf(image::Image image) {
    return image::encodePng(image.rows(), image.alpha);
}

/// Discs that toggle what is under them, which leaves holes and islands, and one pixel in `specks` toggled too.
image::Image blobs(int width, int height, unsigned seed, unsigned specks = 100, Rgba paper = {}) {
    std::mt19937 random(seed);
    std::vector<Circle> discs(4 + width * height / 600);
    const auto upTo = [&](int limit) { return static_cast<double>(random() % limit); };
    for (Circle& disc : discs) disc = {{upTo(width), upTo(height)}, 2 + upTo(12)};
    const auto isInk = [&](int x, int y) {
        const auto holds = [&](const Circle& disc) {
            return length(disc.center - Point{1.0 * x, 1.0 * y}) < disc.radius;
        };
        return (std::ranges::count_if(discs, holds) % 2 == 1) != (random() % specks == 0);
    };
    return paintedImage(width, height, isInk, {200, 200, 200, 255}, paper);
}

/// Every opaque pixel is solid, and nothing is solid with no opaque pixel within `slack`.
void expectWallsToFollow(const Level& level, const image::Image& picture, int slack = 1) {
    const geometry::Walls walls = lighting::wallsOf(level.walls);
    const auto isOpaque = [&](int x, int y) { return picture.at(x, y)[3] >= 128; };
    int opaque = 0;
    int missed = 0;
    int stray = 0;
    for (int y = slack; y < picture.height - slack; ++y) {
        for (int x = slack; x < picture.width - slack; ++x) {
            bool isNear = false;
            for (int dy = -slack; dy <= slack; ++dy) {
                for (int dx = -slack; dx <= slack; ++dx) isNear = isNear || isOpaque(x + dx, y + dy);
            }
            const Point center = level.origin + Point{x + 0.5, y + 0.5};
            const bool isSolid = walls.isSolid(center);
            opaque += isOpaque(x, y) ? 1 : 0;
            // A turned sprite's edge may pass through a centre.
            missed += isOpaque(x, y) && !isSolid && walls.isClear(Box::around(center, 0.02)) ? 1 : 0;
            stray += isSolid && !isNear ? 1 : 0;
        }
    }
    EXPECT_GT(opaque, 20);
    EXPECT_EQ(missed, 0);
    EXPECT_EQ(stray, 0);
}

class TracedWalls : public testing::Test {
protected:
    LoadedLevel load(const std::string& text) {
        return loadLevel(folder.write("level.json", text), {.decodeImage = image::decodeForWalls});
    }

    LoadedLevel loadArt(const std::string& name, const std::string& map,
                        const std::string& filter = R"("layer": "a")") {
        folder.write(name, map);
        return load(fmt::format(R"({{"map": {{"file": "{}", "lights": [], "walls": [{{{}, "outline": "art"}}]}}}})",
                                name, filter));
    }

    /// Compares with what the renderer draws of the same map.
    void expectToFollowArt(const std::string& name, const std::string& map, int slack = 1) {
        const LoadedLevel loaded = loadArt(name, map);
        ASSERT_EQ(spellFaults(loaded), "");
        expectWallsToFollow(loaded.level, drawUnlit(loaded.level), slack);
    }

    Workspace folder;
};

TEST_F(TracedWalls, AMaskIsItsOpaquePixelsToWithinOne) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        // Some are larger than the windows that they are traced in.
        const image::Image mask =
            blobs(seed % 4 == 0 ? 300 : 50, seed % 4 == 1 ? 280 : 40, seed, seed % 3 == 0 ? 6 : 200);
        folder.write("mask.png", pngOf(mask));
        const LoadedLevel loaded = load(R"({"walls": [{"mask": "mask.png"}]})");
        ASSERT_EQ(spellFaults(loaded), "");
        expectWallsToFollow(loaded.level, mask);
    }
}

TEST_F(TracedWalls, ADiscNeedsFewPoints) {
    folder.write("mask.png",
                 pngOf(paintedImage(100, 100, [](int x, int y) { return std::hypot(x - 50, y - 50) < 45; })));
    const Level level = load(R"({"walls": [{"mask": "mask.png"}]})").level;
    ASSERT_EQ(level.walls.size(), 1);
    EXPECT_LT(pointsOf(level.walls[0].outline).size(), 60);  // Its pixels have over 200 corners.
}

TEST_F(TracedWalls, NoRayLeavesARingOfPixelsThatTouchOnlyAtCorners) {
    folder.write("mask.png", pngOf(paintedImage(
                                 320, 320, [](int x, int y) { return std::abs(x - 200) + std::abs(y - 200) == 90; })));
    const geometry::Walls walls = lighting::wallsOf(load(R"({"walls": [{"mask": "mask.png"}]})").level.walls);
    EXPECT_FALSE(walls.isSolid({200, 200}));
    for (int step = 0; step < 90; ++step) {
        const Point joint{201.0 + step, 111.0 + step};
        for (const double side : {-0.1, 0.1}) EXPECT_TRUE(walls.isSolid(joint + Point{side, -side})) << step;
    }
    for (int tenth = 0; tenth < 3600; ++tenth) ASSERT_LT(walls.rayLength({200, 200}, headingOf(tenth / 10.0), 200), 92);
}

TEST_F(TracedWalls, AnOpaqueMaskIsItsDarkPixelsAndCanBePlaced) {
    folder.write("mask.png", pngOf(paintedImage(8, 4, [](int x, int y) { return x >= 6 && y < 1; }, {0, 0, 255, 255},
                                                {0, 255, 0, 255})));
    EXPECT_EQ(spellWalls(load(R"({"walls": [{"mask": "mask.png", "id": "a", "color": "red"}]})").level),
              "rect 6 0 2 1 id=a #ff0000");
    EXPECT_EQ(spellWalls(load(R"({"walls": [{"mask": "mask.png", "rect": [10, 20, 16, 40]}]})").level),
              "rect 22 20 4 10");
    folder.write("room.json", R"({"walls": [{"mask": "mask.png"}]})");
    const LoadedLevel moved = load(R"({"include": {"file": "room.json", "scale": 2, "offset": [100, 5]}})");
    EXPECT_EQ(spellWalls(moved.level), "rect 112 5 4 2");
    EXPECT_THAT(moved.inputs, testing::Contains(folder / "mask.png"));
    EXPECT_THAT(exportLevel(moved.level, folder.path()), HasSubstr(R"({"rect": [112, 5, 4, 2]})"));
}

TEST_F(TracedWalls, SayWhyAMaskGivesNone) {
    const std::string good = pngOf(blobs(40, 40, 1));
    folder.write("good.png", good);
    folder.write("cut.png", good.substr(0, 60));
    folder.write("blank.png", pngOf(paintedImage(4, 4, [](int, int) { return false; })));
    folder.write("huge.png", good.substr(0, 16) + std::string("\0\1\0\0\0\1\0\0", 8) + good.substr(24));
    for (const auto& [keys, fault] : {std::pair{R"("mask": "none.png")", "level.json:1 missing-file"},
                                      {R"("mask": "cut.png")", "level.json:1 bad-image"},
                                      {R"("mask": "huge.png")", "level.json:1 limit-exceeded"},
                                      {R"("mask": "blank.png")", "no solid pixel"},
                                      {R"("mask": "good.png", "circle": [1, 2, 3])", "can place a \"mask\""}}) {
        EXPECT_THAT(spellFaults(load(fmt::format(R"({{"walls": [{{{}}}]}})", keys))), HasSubstr(fault));
    }
    EXPECT_THAT(spellFaults(loadLevel(folder.write("a.json", R"({"walls": [{"mask": "good.png"}]})"))),
                HasSubstr("decodeImage"));
}

TEST_F(TracedWalls, WhatPiecesCopyIsLimitedOverAllMasks) {
    // 64 pieces, each with 1 MiB of data, quotes included.
    folder.write("dots.png", pngOf(paintedImage(24, 24, [](int x, int y) { return x % 3 == 1 && y % 3 == 1; })));
    const std::string heavy = R"({"mask": "dots.png", "data": ")" + std::string((1 << 20) - 2, 'x') + "\"},";
    const std::string start = R"({"walls": [)" + heavy + heavy + heavy + heavy;
    EXPECT_EQ(spellFaults(load(start + R"({"mask": "dots.png"}]})")), "");
    EXPECT_THAT(spellFaults(load(start + R"({"mask": "dots.png", "ignore": "wall-gap"}]})")),
                HasSubstr("limit-exceeded: the pieces of masks"));
}

TEST_F(TracedWalls, StopAtTheLimitOnCorners) {
    const Bitmap stairs{3, 2, {1, 0, 0, 1, 1, 1}};
    std::int64_t corners = 6;
    EXPECT_TRUE(trace(stairs, {0, 0, 3, 2}, corners));
    EXPECT_FALSE(trace(stairs, {0, 0, 3, 2}, corners));

    const auto dither = [](std::string_view) {
        return paintedImage(3000, 3000, [](int x, int y) { return (x + y) % 2 == 0; });
    };
    folder.write("mask.png", pngOf(blobs(4, 4, 1)));
    EXPECT_THAT(
        spellFaults(loadLevel(folder.write("a.json", R"({"walls": [{"mask": "mask.png"}]})"), {.decodeImage = dither})),
        HasSubstr("at most 16777216 corners"));
}

TEST_F(TracedWalls, StopAtTheLimitOnPixels) {
    // Each tile is another large part of one image.
    std::string tiles;
    std::string objects;
    for (int id = 0; id < 300; ++id) {
        tiles +=
            fmt::format(R"(<tile id="{0}" x="{0}" width="1900" height="1900"><image source="big.png"/></tile>)", id);
        objects += fmt::format(R"(<object gid="{}"/>)", 100 + id);
    }
    folder.write("big.png", pngOf(paintedImage(2200, 1900, [](int, int) { return false; })));
    const std::string map = tmx("<tileset firstgid=\"100\">" + tiles + "</tileset>" + objectLayer("a", objects));
    EXPECT_THAT(spellFaults(loadArt("map.tmx", map)), HasSubstr("at most 1073741824 pixels"));
}

TEST_F(TracedWalls, FollowTilesInEveryOrientationAndSize) {
    folder.write("set.png", pngOf(blobs(64, 32, 1)));
    folder.write("tall.png", pngOf(blobs(60, 42, 2, 100, {255, 0, 255, 255})));
    folder.write("tree.png", pngOf(blobs(22, 30, 3)));
    const std::string tilesets = R"(<tileset firstgid="20" tilewidth="24" tileheight="36" margin="2" spacing="3">
        <tileoffset x="-3" y="5"/><image source="tall.png" trans="ff00ff"/></tileset>
        <tileset firstgid="30"><tile id="0"><image source="tree.png"/></tile></tileset>)";
    for (std::uint32_t flips = 0; flips < 8; ++flips) {
        for (const std::uint32_t tile : {2, 21, 30}) {
            SCOPED_TRACE(fmt::format("tile {}, flips {}", tile, flips));
            const std::string cells = fmt::format("0,0,0,0, 0,0,{0},0, {0},0,0,0", tile | flips << 29);
            expectToFollowArt(
                "map.tmx", tmx(tilesets + R"(<group offsetx="4" offsety="-2">)" + csvLayer("a", cells) + "</group>", "",
                               flips % 2 == 0 ? R"(orientation="orthogonal")" : R"(orientation="isometric")"));
        }
    }
}

TEST_F(TracedWalls, FollowTileObjectsAndImageLayers) {
    folder.write("set.png", pngOf(blobs(64, 32, 1)));
    folder.write("tree.png", pngOf(blobs(22, 30, 3)));
    expectToFollowArt(
        "map.tmx",
        tmx(objectLayer("a", R"(<object gid="2147483650" x="10" y="30" width="32" height="24" rotation="25"/>)")), 3);
    for (const char* repeat : {"", R"(repeatx="1")", R"(repeatx="1" repeaty="1")"}) {
        expectToFollowArt(
            "map.tmx",
            tmx(fmt::format(
                R"(<imagelayer name="a" offsetx="9" offsety="7" {}><image source="tree.png"/></imagelayer>)", repeat)));
    }
}

TEST_F(TracedWalls, MergeOpaqueTilesAndSkipEmptyOnes) {
    folder.write("set.png", pngOf(paintedImage(64, 32, [](int x, int y) { return x < 32 || (x >= 48 && y < 4); })));
    const std::string map =
        tmx(csvLayer("a", "1,2,3,0, 2,1,0,0, 0,0,0,4") +
            objectLayer("a", R"(<object name="gate" gid="4" x="100" y="16"/><object x="200" width="5" height="6"/>)"));
    EXPECT_EQ(spellWalls(loadArt("map.tmx", map).level),
              "rect 48 32 16 4 | rect 0 0 32 32 | rect 100 0 16 4 id=gate | rect 200 0 5 6");
    EXPECT_THAT(spellFaults(loadArt("map.tmx", tmx(objectLayer("a", R"(<object width="5" height="6"/>)")))),
                HasSubstr("shows a tile to trace"));
    std::filesystem::remove(folder / "set.png");
    EXPECT_THAT(spellFaults(loadArt("map.tmx", map)), HasSubstr("map.tmx:2 missing-file"));
    // The game needs no art, but it needs this.
    EXPECT_THAT(
        spellFaults(loadLevel(folder / "level.json", {.needsArt = false, .decodeImage = image::decodeForWalls})),
        HasSubstr("map.tmx:2 missing-file"));
}

std::string ldtkOfLayer(const std::string& layer) {
    return R"({"defs": {"tilesets": [{"uid": 1, "identifier": "Set", "relPath": "set.png", "tileGridSize": 16}],
        "entities": [{"uid": 7, "identifier": "Hedge", "tileRenderMode": "Repeat"}]},
      "levels": [{"identifier": "L", "pxWid": 64, "pxHei": 32, "__bgColor": "#00000000", "layerInstances": [
        {"__identifier": "a", "__gridSize": 16, "__cWid": 4, "__cHei": 2, "__tilesetDefUid": 1, "__pxTotalOffsetX": 2, )" +
           layer + "}]}]}";
}

TEST_F(TracedWalls, FollowLdtkTilesAndEntities) {
    folder.write("set.png", pngOf(blobs(64, 32, 1)));
    const std::string tiles =
        R"([{"px": [0, 0], "src": [16, 0], "f": 1, "t": 1}, {"px": [0, 0], "src": [32, 16], "f": 2, "t": 6},
        {"px": [35, 11], "src": [16, 0], "f": 3, "t": 1}])";
    const std::string intGrid = R"("__type": "IntGrid", "intGridCsv": [1,0,0,1, 0,0,2,0], "autoLayerTiles": )" + tiles;
    expectToFollowArt("map.ldtk", ldtkOfLayer(R"("__type": "Tiles", "gridTiles": )" + tiles));
    expectToFollowArt("map.ldtk", ldtkOfLayer(intGrid));
    expectToFollowArt("map.ldtk",
                      ldtkOfLayer(R"("__type": "Entities", "entityInstances": [{"__identifier": "Hedge", "defUid": 7,
        "px": [3, 4], "__pivot": [0, 0], "width": 41, "height": 21, "__tile": {"tilesetUid": 1, "x": 16, "y": 0, "w": 16, "h": 16}}])"));

    const Level second = loadArt("map.ldtk", ldtkOfLayer(intGrid), R"("values": 2, "tileset": "set")").level;
    EXPECT_FALSE(second.walls.empty());
    EXPECT_TRUE(lighting::wallsOf(second.walls).isClear({0, 0, 36, 32}));
}

TEST_F(TracedWalls, GapsInTheArtAreNoFindingsButOneBesideADoorIs) {
    folder.write("mask.png", pngOf(paintedImage(64, 20, [](int x, int) { return x != 30 && x < 50; })));
    folder.write("art.json", R"({"walls": [{"mask": "mask.png"}]})");
    folder.write("door.json", R"({"walls": [{"mask": "mask.png"}, {"rect": [51, 0, 20, 20]}]})");
    const Outcome art = folder.run("lightbake validate art.json");
    EXPECT_EQ(art.status, 0) << art.out << art.err;
    EXPECT_THAT(art.out, testing::Not(HasSubstr("wall-gap")));
    EXPECT_THAT(folder.run("lightbake validate door.json").out, HasSubstr("crack of 1 px at 50.5"));
}

}  // namespace
}  // namespace lightbake::test
