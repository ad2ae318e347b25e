#include <gtest/gtest.h>

#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/text.hpp>
#include <pugixml.hpp>
#include <random>

#include "image/png_writer.hpp"
#include "map_samples.hpp"
#include "support/libpng.hpp"
#include "support/vector_widths.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

constexpr const char* withoutDisplay = "QT_QPA_PLATFORM=offscreen ";

bool hasTiled(const Workspace& space) {
    return space.runShell("command -v tmxrasterizer && command -v tiled").status == 0;
}

/// Tiled's own picture, less the outlines of shapes. Its rasterizer loads no templates, so the editor applies those.
image::Image drawWithTiled(const Workspace& space, const std::filesystem::path& map) {
    const std::filesystem::path bare = pathFromText(pathToText(map) + ".bare.tmx");
    std::filesystem::path source = map;
    if (map.extension() != ".tmx" || readFile(map).find("template=") != std::string::npos) {
        space.runShell(withoutDisplay +
                       ("tiled --export-map --detach-templates tmx " + shellWord(map) + ' ' + shellWord(bare)));
        source = bare;
    }
    pugi::xml_document document;
    document.load_file(source.c_str());
    for (const pugi::xpath_node shape : document.select_nodes("//object[not(@gid)]"))
        shape.parent().remove_child(shape.node());
    document.save_file(bare.c_str());
    space.runShell(withoutDisplay + ("tmxrasterizer --no-smoothing " + shellWord(bare) + " theirs.png"));
    return decodeWithLibpng(space.read("theirs.png"));
}

/// Layers of every kind, with tiles that overlap, are not square, and are flipped in every way.
std::string randomTiledMap(const Workspace& space, const std::string& attributes, unsigned seed) {
    space.write("sheet.png", noisePng(70, 66, 1, 3));
    space.write("tall.png", noisePng(14, 30, 2, 4));
    space.write("floor.png", noisePng(23, 17, 3));
    std::mt19937 random(seed);
    const bool hexagonal = attributes.find("hexagonal") != std::string::npos;
    const auto tileId = [&] {
        return std::to_string((1 + random() % 7) | (random() % 8 << 29 & (hexagonal ? 0xc0000000U : 0xe0000000U)));
    };
    const auto tileData = [&](unsigned emptyOneIn) {
        const bool infinite = attributes.find("infinite") != std::string::npos;
        std::string text = R"(<data encoding="csv">)";
        for (const int left : {-5, 2}) {
            if (infinite) text += "<chunk x=\"" + std::to_string(left) + R"(" y="-3" width="7" height="6">)";
            for (int i = 0; i < 42; ++i) text += (i > 0 ? "," : "") + (random() % emptyOneIn == 0 ? "0" : tileId());
            if (!infinite) break;
            text += "</chunk>";
        }
        return text + "</data>";
    };
    std::string objects;
    for (int i = 0; i < 6; ++i) {
        objects += "<object gid=\"" + tileId() + "\" x=\"" + std::to_string(random() % 90) + "\" y=\"" +
                   std::to_string(random() % 70) + "\" rotation=\"" + std::to_string(random() % 4 * 90) + '"' +
                   (i % 2 == 0 ? R"( width="140" height="60"/>)" : "/>");
    }
    return "<map " + attributes + R"( width="7" height="6" tilewidth="20" tileheight="12">
<tileset firstgid="1" name="sheet" tilewidth="20" tileheight="28" margin="1" spacing="3"><tileoffset x="-3" y="2"/>
 <image source="sheet.png"/><tile id="2"><animation><frame tileid="4" duration="99"/></animation></tile></tileset>
<tileset firstgid="7" name="one" tilewidth="14" tileheight="30" objectalignment="center"><tile id="0"><image source="tall.png"/></tile></tileset>
<imagelayer name="floor" repeatx="1" repeaty="1" offsetx="4"><image source="floor.png"/></imagelayer>
<objectgroup name="things">)" +
           objects + R"(</objectgroup>
<layer name="walls" width="7" height="6">)" +
           tileData(3) + R"(</layer>
<group name="upper" offsetx="-7" opacity="0.8" tintcolor="#ffc080">
 <layer name="roof" width="7" height="6" offsety="5" opacity="0.7" tintcolor="#c0e0ffa0">)" +
           tileData(2) + R"(</layer>
 <layer name="hidden" width="7" height="6" visible="0">)" +
           tileData(2) + R"(</layer>
</group>
<objectgroup name="lights"><object name="a" x="3" y="4" width="30" height="20" rotation="20"><ellipse/><properties>
 <property name="color" type="color" value="#80102030"/><property name="n" type="int" value="2"/></properties></object>
 <object x="9" y="9"><polygon points="0,0 9,3 4,8"/></object></objectgroup>
</map>)";
}

std::vector<std::string> everyTiledLayout() {
    return {R"(orientation="orthogonal")",
            R"(orientation="orthogonal" renderorder="right-up")",
            R"(orientation="orthogonal" renderorder="left-down")",
            R"(orientation="orthogonal" renderorder="left-up" infinite="1")",
            R"(orientation="isometric")",
            R"(orientation="isometric" infinite="1")",
            R"(orientation="staggered" staggeraxis="y" staggerindex="even")",
            R"(orientation="staggered" staggeraxis="x" staggerindex="odd" infinite="1")",
            R"(orientation="hexagonal" hexsidelength="6" staggeraxis="y" staggerindex="odd")",
            R"(orientation="hexagonal" hexsidelength="10" staggeraxis="x" staggerindex="even")"};
}

/// Tiled cuts an infinite map into other chunks as it exports, so the same cells may join into other walls.
double areaOfWalls(const Level& level) {
    double area = 0;
    for (const Wall& wall : level.walls) {
        const std::vector<Point> ring = lighting::obstacleOf(wall.outline).points;
        double twice = 0;
        for (std::size_t i = 0; i < ring.size(); ++i) twice += cross(ring[i], ring[(i + 1) % ring.size()]);
        area += std::abs(twice) / 2;
    }
    return area;
}

TEST(MapArt, MatchesTiledInEveryLayoutAndItsJsonMatchesItsXml) {
    SKIP_WITHOUT_POSIX();
    const Workspace space;
    if (!hasTiled(space)) GTEST_SKIP() << "needs Tiled";
    unsigned seed = 0;
    for (const std::string& layout : everyTiledLayout()) {
        const auto map = space.write("map.tmx", randomTiledMap(space, layout, ++seed));
        const LoadedLevel xml = loadLevel(map);
        ASSERT_TRUE(xml) << spellFaults(xml);
        const image::Image ours = drawUnlit(xml.level);
        // Tiled 1.8 frames an infinite isometric map wrongly, cutting part of it off.
        if (layout != R"(orientation="isometric" infinite="1")") {
            EXPECT_LE(shareThatDiffers(ours, drawWithTiled(space, map)), 0.001) << layout;
        }

        space.runShell(withoutDisplay + std::string("tiled --export-map json map.tmx map.json"));
        const LoadedLevel json = loadLevel(space / "map.json");
        EXPECT_EQ(spellFaults(json) + spellLights(json.level), spellLights(xml.level)) << layout;
        EXPECT_NEAR(areaOfWalls(json.level), areaOfWalls(xml.level), 1e-6) << layout;
        EXPECT_TRUE(drawUnlit(json.level).rgba == ours.rgba) << layout;
    }
}

TEST(MapArt, MatchesTiledOnItsOwnExamples) {
    SKIP_WITHOUT_POSIX();
    const Workspace space;
    if (!hasTiled(space) || corpusFolder().empty()) GTEST_SKIP() << "needs Tiled and LIGHTBAKE_CORPUS";
    space.runShell("cp -r --no-preserve=mode " + shellWord(corpusFolder()) + "/tiled-* .");
    for (const char* name :
         {"desert.tmx", "hexagonal-mini.tmx", "isometric_grass_and_water.tmx", "orthogonal-outside.tmx",
          "isometric_staggered_grass_and_water.tmx", "perspective_walls.tmx", "rpg/island.tmx", "sewers.tmx",
          "sticker-knight/map/sandbox2.tmx", "sticker-knight/ui/title.json", "test_hexagonal_tile_60x60x30.tmx",
          "../../tiled-rstiled/assets/tiled_object_template.tmx", "../../tiled-rstiled/assets/tiled_repeat.tmx"}) {
        const auto map = space / "tiled-examples/examples" / name;
        // The rasterizer leaves the map's background colour out.
        const bool hasColor = readFile(map).find("backgroundcolor") != std::string::npos;
        const auto level = space.write(map.parent_path() / "level.lights.json",
                                       R"({"map": {"file": ")" + pathToText(map.filename()) +
                                           (hasColor ? R"(", "hide": "@background"}})" : "\"}}"));
        EXPECT_LE(shareThatDiffers(drawUnlit(loadLevel(level).level), drawWithTiled(space, map)), 0.001) << name;
    }
}

TEST(MapArt, ACropEqualsThatPartOfTheWholeAtEveryVectorWidth) {
    const Workspace space;
    std::string text = randomTiledMap(space, R"(orientation="isometric" infinite="1")", 4);
    text.replace(text.find("rotation=\""), 10, "rotation=\"1.1");
    const Level level = loadLevel(space.write("map.tmx", text)).level;
    image::Image whole = drawUnlit(level);
    const Region part{whole.width / 2 - 31, whole.height / 2 - 13, 77, 45};
    image::Image expected{part.width, part.height, true,
                          std::vector<std::uint8_t>(std::size_t{4} * part.width * part.height)};
    image::copyRows(whole.rows().part(part), expected.rows());
    const Region crop{part.x + static_cast<int>(level.origin.x), part.y + static_cast<int>(level.origin.y), part.width,
                      part.height};
    atEveryVectorWidth([&] { EXPECT_TRUE(drawUnlit(level, crop).rgba == expected.rgba); });
}

TEST(MapArt, DrawsWhatIsNewerThanTheRasterizer) {
    const Workspace space;
    image::Image two{2, 1, false, {100, 200, 50, 255, 255, 0, 255, 255}};
    space.write("two.png", image::encodePng(two.rows(), false));
    const auto pixelOf = [&](const std::string& layers, int x, const std::string& attributes = {}) {
        const LoadedLevel loaded = loadLevel(
            space.write("map.tmx", "<map " + attributes + R"( width="1" height="1" tilewidth="8" tileheight="4">
            <tileset firstgid="1" tilerendersize="grid"><tile id="0" x="1" width="1" height="1"><image source="two.png"/></tile></tileset>
            <tileset firstgid="2" tilerendersize="grid" fillmode="preserve-aspect-fit"><tile id="0" width="1" height="1"><image source="two.png"/></tile></tileset>)" +
                                       layers + "</map>"));
        const image::Image drawn = drawUnlit(loaded.level);
        return std::vector<int>(drawn.at(x, 0), drawn.at(x, 0) + 4);
    };
    const auto cell = [](const char* id) {
        return std::string(R"(<layer width="1" height="1"><data encoding="csv">)") + id + "</data></layer>";
    };
    const auto blended = [](const char* mode) {
        return std::string(R"(<imagelayer><image source="two.png" trans="ff00ff"/></imagelayer><imagelayer mode=")") +
               mode + R"("><image source="two.png" trans="ff00ff"/></imagelayer>)";
    };
    using Pixel = std::vector<int>;
    EXPECT_EQ(pixelOf(cell("1"), 7), (Pixel{255, 0, 255, 255}));
    EXPECT_EQ(pixelOf(cell("2"), 1), (Pixel{0, 0, 0, 0}));
    EXPECT_EQ(pixelOf(cell("2"), 2), (Pixel{100, 200, 50, 255}));
    EXPECT_EQ(pixelOf(cell("1"), 2, R"(orientation="oblique" skewx="3")"), (Pixel{0, 0, 0, 0}));
    EXPECT_EQ(pixelOf(cell("1"), 10, R"(orientation="oblique" skewx="3")"), (Pixel{255, 0, 255, 255}));
    EXPECT_EQ(pixelOf(blended("add"), 0), (Pixel{200, 255, 100, 255}));
    EXPECT_EQ(pixelOf(blended("multiply"), 0), (Pixel{39, 157, 10, 255}));
    EXPECT_EQ(pixelOf(blended("screen"), 0), (Pixel{161, 243, 90, 255}));
    EXPECT_EQ(pixelOf(blended("screen"), 1), (Pixel{0, 0, 0, 0}));
}

TEST(MapArt, AFrameIsStretchedToTheTileThatItAnimates) {
    SKIP_WITHOUT_POSIX();
    const Workspace space;
    if (!hasTiled(space)) GTEST_SKIP() << "needs Tiled";
    space.write("large.png", noisePng(8, 8, 1));
    space.write("small.png", noisePng(4, 2, 2));
    const auto map =
        space.write("map.tmx", R"(<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8">
 <tile id="0"><image source="large.png" width="8" height="8"/><animation><frame tileid="1" duration="9"/></animation></tile>
 <tile id="1"><image source="small.png" width="4" height="2"/></tile></tileset>
<layer width="2" height="1"><data encoding="csv">1,0</data></layer><objectgroup><object gid="1" x="8" y="8"/></objectgroup></map>)");
    EXPECT_EQ(shareThatDiffers(drawUnlit(loadLevel(map).level), drawWithTiled(space, map)), 0);
}

TEST(MapArt, ALightThatNeedsASettingDoesNotStopTheUnlitPicture) {
    const Workspace space;
    space.write("set.png", noisePng(64, 32, 1));
    space.write("map.tmx",
                tmx(R"(<objectgroup name="lights"><object><properties><property name="color" value="ff800080"/>
        </properties></object></objectgroup>)"));
    EXPECT_EQ(space.run("lightbake preview map.tmx").status, 1);
    EXPECT_EQ(space.run("lightbake preview map.tmx --unlit").status, 0);
    if (isPosix) {
        const std::string awaitPicture = "for i in $(seq 400); do test -f watched.png || sleep 0.05; done; ";
        space.runShell("lightbake preview map.tmx --unlit --watch -o watched.png & " + awaitPicture + "kill $!");
        EXPECT_TRUE(space.read("watched.png") == space.read("map.preview.png"));
    }
    space.write("level.json", R"({"map": "map.tmx", "size": [-1, 5]})");
    EXPECT_EQ(space.run("lightbake preview level.json --unlit").status, 1);
}

TEST(MapArt, WhatCannotBeDrawnStopsOnlyThePreview) {
    const std::string light = R"(<objectgroup name="lights"><object x="5" y="5"/></objectgroup>)";
    const auto showing = [&](const std::string& file) {
        return tmx(light + R"(<imagelayer name="sky"><image source=")" + file + "\"/></imagelayer>");
    };
    std::string unsized = tmx(light + csvLayer("a", "9,0,0,0, 0,0,0,0, 0,0,0,0"));
    unsized.erase(unsized.find(R"(width="64")"), 10);
    const std::vector<std::pair<std::string, std::string>> cases = {
        {showing("gone.png"), "gone.png"},
        {showing("gone.png"), R"("hide": ["sky"])"},
        {showing("sky.psd"), "unsupported-art"},
        {showing("C:/art/sky.png"), "unsafe-path"},
        {showing("cut.png"), "bad-image"},
        {unsized, "holds only 8 tiles"},
        {tmx(light, "", R"(orientation="spiral")"), "cannot draw a map with the orientation \"spiral\""},
        {tmx(light + R"(<imagelayer mode="overlay"><image source="set.png"/></imagelayer>)"), "blend mode \"overlay\""},
    };
    const Workspace space;
    space.write("set.png", noisePng(64, 32, 1));
    space.write("cut.png", noisePng(64, 32, 1).substr(0, 900));
    space.write("sky.psd", "");
    for (const auto& [map, expected] : cases) {
        space.write("map.tmx", map);
        const Outcome preview = space.run("lightbake preview map.tmx");
        EXPECT_EQ(preview.status, 1) << map;
        EXPECT_NE(preview.err.find(expected), std::string::npos) << preview.err;
        const Outcome rest =
            space.run("lightbake preview map.tmx --light-only -o light.png && lightbake export map.tmx");
        EXPECT_EQ(rest.status, 0) << rest.err;
    }
    space.write("map.tmx", tmx(light));
    EXPECT_EQ(space.run("lightbake preview map.tmx --light-only -o set.png").status, 2)
        << "an unused tileset is an input too";
}

}  // namespace
}  // namespace lightbake::test
