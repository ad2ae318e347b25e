#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "image/png_writer.hpp"
#include "map_samples.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

std::string firstCellOf(const std::string& layer, std::uint32_t tile) {
    return csvLayer(layer, std::to_string(tile) + ",0,0,0, 0,0,0,0, 0,0,0,0");
}

std::string lightsOfTmx(const std::string& map, const std::string& settings = {}) {
    const LoadedLevel loaded = loadMap({{"map.tmx", map}}, settings);
    return spellFaults(loaded) + spellLights(loaded.level);
}

Point centerOfOpaquePixels(const image::Image& picture) {
    Point sum;
    int count = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (picture.at(x, y)[3] == 0) continue;
            sum = {sum.x + x + 0.5, sum.y + y + 0.5};
            ++count;
        }
    }
    return {sum.x / count, sum.y / count};
}

TEST(TileLights, PointWhereTheirArtDoesUnderEveryFlipAndTurn) {
    // The art is one dot, at 24,12 from the tile's centre.
    image::Image art{64, 64, true, std::vector<std::uint8_t>(std::size_t{4} * 64 * 64)};
    for (int y = 42; y < 46; ++y) std::fill_n(art.rows().row(y) + 4 * 54, 4 * 4, 255);
    const Workspace space;
    space.write("dot.png", image::encodePng(art.rows(), true));
    const auto check = [&](const std::string& attributes, const std::string& layer) {
        const Level level =
            loadLevel(
                space.write("map.tmx",
                            "<map " + attributes + R"( width="3" height="3" tilewidth="64" tileheight="64">
            <tileset firstgid="1" tilewidth="64" tileheight="64"><image source="dot.png"/><tile id="0" type="light">)" +
                                properties("angle=26.565") +
                                R"(<objectgroup><object type="light" x="56" y="44" rotation="26.565"><point/></object>
            <object type="light" x="32" y="32"><polygon points="0,0 30,0 18,24"/></object></objectgroup></tile></tileset>)" +
                                layer + "</map>"))
                .level;
        ASSERT_EQ(level.lights.size(), 3U) << layer;
        const Point dot = centerOfOpaquePixels(drawUnlit(level));
        const Point center = level.lights[0].position;
        const double bearing = std::atan2(dot.y - center.y, dot.x - center.x) * 180 / std::numbers::pi;
        for (const Light& light : level.lights) EXPECT_NEAR(std::remainder(light.angle - bearing, 360), 0, 2) << layer;
        EXPECT_NEAR(std::hypot(level.lights[1].position.x - dot.x, level.lights[1].position.y - dot.y), 0, 0.7)
            << layer;
    };
    for (std::uint32_t flags = 0; flags < 16; ++flags) {
        const std::string id = std::to_string(flags << 28 | 1);
        for (const char* orientation : {R"(orientation="orthogonal")", R"(orientation="hexagonal" hexsidelength="32")"})
            check(orientation,
                  R"(<layer width="3" height="3"><data encoding="csv">0,0,0,0,)" + id + ",0,0,0,0</data></layer>");
        for (const char* rotation : {"0", "90", "-37"})
            check("", objectLayer("a", R"(<object x="96" y="96" gid=")" + id + "\" rotation=\"" + rotation + "\"/>"));
    }
}

TEST(TileLights, TurnTheDefaultAngleAndAnInheritedOne) {
    const std::string map = tmx(csvLayer("props", "1,2147483649,2684354561,3221225473, 1073741825,0,0,0, 0,0,0,0"),
                                R"(<tile id="0" type="light"/>)");
    const auto anglesWith = [&](const std::string& level) {
        std::vector<float> angles;
        for (const Light& light : loadFiles({{"level.json", level}, {"map.tmx", map}}).level.lights)
            angles.push_back(light.angle);
        return angles;
    };
    const std::vector<float> fromDown{90, 90, 180, 270, 270};
    EXPECT_EQ(anglesWith(R"({"map": "map.tmx"})"), (std::vector<float>{0, 180, 90, 180, 0}));
    EXPECT_EQ(anglesWith(R"({"map": "map.tmx", "defaults": {"angle": 90}})"), fromDown);
    EXPECT_EQ(
        anglesWith(
            R"({"map": "map.tmx", "defaults": {"preset": "a"}, "presets": {"a": {"preset": "b"}, "b": {"angle": 90}}})"),
        fromDown);
    EXPECT_EQ(anglesWith(R"({"map": {"file": "map.tmx", "fields": {"angle": {"offset": 90}}}})"), fromDown);
}

TEST(TileLights, ShapesOfALightsClassAreLightsAndNoWalls) {
    const std::string tiles = R"(<tile id="0" type="lamp"><objectgroup><object x="4" y="12" width="8" height="4"/>
        <object type="light" x="-24" y="-24" width="64" height="64"><ellipse/></object>
        <object class="Point Light" x="2" y="3"><point/>)" +
                              properties("radius=9") + R"(</object></objectgroup></tile>
        <tile id="1"><objectgroup><object type="glow" width="4" height="4"/></objectgroup></tile>)";
    const std::string both = "x=8 y=8 radius=32 | x=2 y=3 radius=9";
    const std::string map = tmx(firstCellOf("walls", 1), tiles);
    EXPECT_EQ(lightsOfTmx(map), both);
    EXPECT_EQ(lightsOfTmx(tmx(firstCellOf("floor", 1), tiles)), both);
    EXPECT_EQ(lightsOfTmx(map, R"("lights": {"class": "lamp"})"), "x=8 y=8 | " + both);
    EXPECT_EQ(lightsOfTmx(map, R"("lights": {"class": "pointlight"})"), "x=2 y=3 radius=9");
    EXPECT_EQ(lightsOfTmx(map, R"("lights": [])"), "");
    for (const char* settings : {"", R"("lights": [])"})
        EXPECT_EQ(spellWalls(loadMap({{"map.tmx", map}}, settings).level), "rect 4 12 8 4");
    EXPECT_EQ(lightsOfTmx(tmx(objectLayer("a", R"(<object gid="1" y="32" width="32" height="32"/>)"), tiles)),
              "x=16 y=16 radius=64 | x=4 y=6 radius=9");

    const std::string glowing = tmx(objectLayer("a", R"(<object gid="2" y="16" name="desk"/>)"), tiles);
    EXPECT_THAT(lightsOfTmx(glowing), testing::HasSubstr(R"("lights": [{"class": "glow"}])"));
    EXPECT_EQ(lightsOfTmx(glowing, R"("lights": {"class": "glow"})"), "x=2 y=2 radius=2 id=desk");
}

TEST(TileLights, AreReadFromJsonToo) {
    const LoadedLevel loaded = loadFiles({{"map.tmj", R"({"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "image": "a.png", "tilewidth": 16, "tileheight": 16, "tiles": [{"id": 0, "objectgroup":
            {"objects": [{"type": "light", "x": 2, "y": 3, "point": true}]}}]}],
        "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [2147483649]}]})"}});
    EXPECT_EQ(spellFaults(loaded) + spellLights(loaded.level), "x=14 y=3 angle=180");
}

TEST(MapLights, ABoxIsOnlyAMarkerOnceTheRadiusIsGiven) {
    const auto box = [](const std::string& inside, const std::string& attributes = {}) {
        return tmx(
            objectLayer("lights", R"(<object width="64" height="16" )" + attributes + '>' + inside + "</object>"));
    };
    EXPECT_EQ(lightsOfTmx(box(properties("radius=120"))), "x=32 y=8 radius=120");
    EXPECT_EQ(lightsOfTmx(box(properties("radius=120") + "<ellipse/>")), "x=32 y=8 radius=120");
    EXPECT_EQ(lightsOfTmx(box(properties("radius=120 stretch=2"), R"(rotation="90")")),
              "x=-8 y=32 radius=120 angle=90 stretch=2");
    EXPECT_EQ(lightsOfTmx(box(properties("far=9")), R"("fields": {"radius": "far"})"), "x=32 y=8 radius=9");
    EXPECT_EQ(lightsOfTmx(box(""), R"("fields": {"radius": "-"})"), "x=32 y=8");
    EXPECT_EQ(lightsOfTmx(box(properties("radius="))), "x=32 y=8 radius=32 stretch=0.25");
    EXPECT_EQ(lightsOfTmx(box(""), R"("fields": {"radius": "@width"})"), "x=32 y=8 radius=64 stretch=0.25");
}

}  // namespace
}  // namespace lightbake::test
