#include <gtest/gtest.h>

#include <algorithm>
#include <lightbake/box.hpp>

#include "rule_cases.hpp"

namespace lightbake::test {
namespace {

TEST(Rules, UnseenLights) {
    expectCases({
        {"past a corner", R"("size": [400, 400], )" + light(R"("radius": 140)"), "light-outside-map"},
        {"over a corner", R"("size": [400, 400], )" + light(R"("radius": 143)"), ""},
        {"walks on", R"("size": [400, 400], )" + light(R"("route": {"points": [[0, 0], [-200, -200]]})"), ""},
        {"the background's size", R"("background": "art.png", )" + light(R"("radius": 200)"), "light-outside-map"},
        {"no outside", R"("lights": [{"x": -900, "y": -900}])", ""},
        {"black", light(R"("color": "black")"), "invisible-light"},
        {"transparent", light(R"("color": "#ffffff00")"), "invisible-light"},
        {"no intensity", light(R"("intensity": 0)"), "invisible-light"},
        {"no spread", light(R"("spread": 0)"), "invisible-light"},
        {"faint", light(R"("intensity": 0.01)"), ""},
        {"black at times", light(R"("cycle": {"colors": ["black", "red"]})"), ""},
        {"red under red", R"("ambient": "red", )" + light(R"("color": "red")"), "invisible-light"},
        {"blue under red", R"("ambient": "red", )" + light(R"("color": "blue")"), ""},
        {"a shadow by day", R"("ambient": "white", )" + light(R"("blend": "subtract")"), ""},
        {"no darkness", R"("mode": "reveal", "darkness": "#00000000", )" + light(R"("radius": 99)"), "invisible-light"},
        {"between blocks", R"("pixel_size": 16, )" + light(R"("radius": 6)"), "tiny-light"},
    });
}

TEST(Rules, LightsThatOthersHide) {
    const auto pair = [](const std::string& large, const std::string& small) {
        return R"("rules": {"washed-out": "off"}, "lights": [{"x": 150, "y": 100, "radius": 200, "shape": "hard", )" +
               large + R"(}, {"x": 190, "y": 100, "radius": 40, )" + small + "}]";
    };
    const std::string dark = R"("blend": "subtract", "intensity": 0.8)";
    const std::string pitch = R"("blend": "subtract")";
    const std::string full = R"("intensity": 1)";
    const std::string candle = R"("color": "2200K", "intensity": 8)";
    const std::string day = R"("ambient": "#f0f0f0", )";
    const std::string screen = R"("line": [[160, -200], [160, 400]]}], )";
    expectCases({
        {"a dark room by day", day + pair(dark, candle), "invisible-light"},
        {"with room above white", day + R"("overbright": true, )" + pair(dark, candle), ""},
        {"a dark room at night", pair(dark, candle), ""},
        {"too faint for the dark", pair(dark, R"("intensity": 0.5)"), "invisible-light"},
        {"pitch dark", pair(pitch, candle), "invisible-light"},
        {"a flame in pitch dark", pair(pitch, R"("flicker": 0.3, "orbit": {"radius": 20})"), "invisible-light"},
        {"it walks out", pair(pitch, R"("route": {"points": [[0, 0], [300, 0]]})"), ""},
        {"the dark is switched", pair(pitch + R"(, "group": "spell")", candle), ""},
        {"switched together", pair(pitch + R"(, "group": "a")", R"("group": "a")"), "invisible-light"},
        {"the dark pulses", pair(pitch + R"(, "pulse": 1)", candle), ""},
        {"behind a wall", R"("walls": [{)" + screen + pair(pitch, candle), ""},
        {"behind a door", R"("walls": [{"id": "d", "enabled": false, )" + screen + pair(pitch, candle), ""},
        {"dark in the dark", pair(pitch, pitch), "invisible-light"},
        {"under a floodlight", pair(full, candle), "invisible-light"},
        {"but the game may carry it", pair(full, candle + R"(, "id": "lantern")"), ""},
        {"under a dimmer one", pair(R"("intensity": 0.7)", candle), ""},
        {"a shadow under a floodlight", pair(full, dark), ""},
        {"in a larger hole", R"("mode": "reveal", )" + pair(full, full), "invisible-light"},
        {"subtracts in reveal", R"("mode": "reveal", )" + light(pitch), "no-effect"},
        {"nothing to subtract", R"("ambient": "black", )" + light(pitch), "invisible-light"},
    });
}

TEST(Rules, CracksAtDoors) {
    const std::string left = R"({"rect": [0, 0, 100, 20]}, )";
    const std::string cracked = left + R"({"rect": [101, 0, 100, 20]}, )";
    const std::string loose = left + R"({"id": "a", "enabled": false, "rect": [101, 0, 60, 20]}, )";
    expectCases({
        {"a door that starts open", walls(loose + R"({"rect": [162, 0, 100, 20]})"), "wall-gap wall-gap"},
        {"one that fits", walls(left + R"({"id": "a", "enabled": false, "rect": [100, 1, 60, 17]})"), ""},
        {"a wall that stays off", walls(left + R"({"enabled": false, "rect": [101, 0, 60, 20]})"), ""},
        {"only a door covers it", walls(cracked + R"({"id": "a", "rect": [90, 20, 20, 100]})"), "wall-gap"},
        {"a wall covers it", walls(cracked + R"({"rect": [90, 20, 20, 100]})"), ""},
        {"another door covers it", walls(loose + R"({"id": "b", "rect": [90, 20, 20, 100]})"), "wall-gap"},
        {"found once", walls(cracked + R"({"id": "a", "rect": [0, 90, 9, 9]},
                                          {"id": "b", "enabled": false, "rect": [50, 90, 9, 9]})"),
         "wall-gap"},
        {"meant", walls(left + R"({"id": "a", "enabled": false, "ignore": "wall-gap", "rect": [101, 0, 60, 20]})"), ""},
    });
}

TEST(Rules, CracksOutsideTheLevel) {
    const auto crackAt = [](int x, int width) {
        const std::string start = R"({"rect": [)" + std::to_string(x);
        const std::string size = std::to_string(width) + ", 100]}";
        return walls(start + ", 0, " + size + ", " + start + ", 101, " + size);
    };
    const std::string sized = R"("size": [320, 320], )";
    expectCases({
        {"left of it", sized + crackAt(-20, 10), ""},
        {"right of it", sized + crackAt(330, 10), ""},
        {"in a frame round it", sized + crackAt(-10, 10), ""},
        {"across its edge", sized + crackAt(-10, 20), "wall-gap"},
        {"just inside", sized + crackAt(0, 10), "wall-gap"},
        {"lines on its edge", sized + walls(R"({"line": [[0, 0], [50, 0]]}, {"line": [[51, 0], [99, 0]]})"),
         "wall-gap"},
        {"past the background", R"("background": "art.png", )" + crackAt(10, 10), ""},
        {"no outside", crackAt(-20, 10), "wall-gap"},
    });
}

TEST(Rules, MisplacedLights) {
    const std::string block = walls(R"({"rect": [400, 400, 100, 200]}, {"rect": [500, 400, 100, 200]})") + ", ";
    expectCases({
        {"ids differ", R"("lights": [{"x": 5, "y": 5, "id": "a"}, {"x": 5.2, "y": 5, "id": "b"}])", "duplicate-light"},
        {"not in a row", R"("lights": [{"x": 5, "y": 5}, {"x": 5, "y": 5, "radius": 9}, {"x": 5, "y": 5}])",
         "duplicate-light"},
        {"a pixel apart", R"("lights": [{"x": 5, "y": 5}, {"x": 6, "y": 5}])", ""},
        {"two switches", R"("lights": [{"x": 5, "y": 5, "group": "a"}, {"x": 5, "y": 5, "group": "b"}])", ""},
        {"on the seam of two walls", block + light(R"("radius": 300)"), "light-in-wall"},
        {"casts no shadows", block + light(R"("shadows": false)"), ""},
        {"goes round a pillar", block + light(R"("orbit": {"radius": 200})"), ""},
        {"an open door", walls(R"({"rect": [400, 400, 200, 200], "enabled": false})") + ", " + light(R"("radius": 99)"),
         ""},
    });
}

TEST(Rules, ImagesOfOneNameInTwoFoldersAreNotTwins) {
    const Workspace workspace;
    for (const char* name : {"a/glow.png", "b/glow.png"})
        workspace.write(name, readFile(sourceFolder() / "docs/images/castle.png"));
    workspace.write("apart.lights", "5 5 shape=a/glow.png\n5 5 shape=b/glow.png\n");
    workspace.write("twins.lights", "5 5 shape=a/glow.png\n5 5 shape=a/glow.png\n");
    EXPECT_EQ(workspace.run("lightbake validate --strict apart.lights").status, 0);
    EXPECT_EQ(workspace.run("lightbake validate --strict twins.lights").status, 1);
}

TEST(Rules, ACrackIsFoundBetweenVeryFinelyDrawnWalls) {
    const auto disc = [](double x) {
        std::string points;
        for (int i = 0; i < 4000; ++i) {
            const Point at = Point{x, 50} + headingOf(i * 0.09) * 20;
            points += "[" + std::to_string(at.x) + ", " + std::to_string(at.y) + "],";
        }
        return R"({"polygon": [)" + points + "]},";
    };
    expectCases({{"apart", walls(disc(50) + disc(91)), "wall-gap"}, {"joined", walls(disc(50) + disc(89)), ""}});
}

TEST(Rules, ATorchOnALargeTileIsNotBuried) {
    const Workspace workspace;
    workspace.write("map.tmx", R"(<map width="1" height="1" tilewidth="128" tileheight="128">
        <tileset firstgid="1" tilewidth="128" tileheight="128"><image source="set.png"/><tile id="0" type="light"/></tileset>
        <layer name="walls" width="1" height="1"><data encoding="csv">1</data></layer></map>)");
    const auto isBuried = [&](const std::string& keys) {
        const auto level = workspace.write("level.json", R"({"map": "map.tmx", )" + keys + "}");
        const check::Findings found = check::checkLevel(loadLevel(level, {.needsArt = false}));
        return std::ranges::any_of(found,
                                   [](const check::Finding& one) { return one.diagnostic.code == "light-in-wall"; });
    };
    EXPECT_FALSE(isBuried(""));
    EXPECT_TRUE(isBuried(R"("walls": [{"rect": [-9, -9, 146, 146]}])"));
    EXPECT_TRUE(isBuried(R"("rules": {"light-in-wall": {"depth": 24}})"));
}

TEST(Rules, Walls) {
    const std::string slab = R"({"rect": [0, 0, 100, 20]}, )";
    expectCases({
        {"a hair", walls(slab + R"({"rect": [100.05, 0, 100, 20]})"), "wall-gap"},
        {"one crack, with a wall drawn twice",
         walls(R"({"line": [[0, 0], [50, 0]]}, {"line": [[50, 0], [0, 0]]}, {"line": [[51, 0], [99, 0]]})"),
         "wall-gap"},
        {"just under", walls(slab + R"({"rect": [101.9, 0, 100, 20]})"), "wall-gap"},
        {"2 px", walls(slab + R"({"rect": [102, 0.5, 100, 20]})"), ""},
        {"touching", walls(slab + R"({"rect": [100, 1, 100, 20]})"), ""},
        {"overlapping", walls(slab + R"({"rect": [99, 1, 100, 18]})"), ""},
        {"corner to corner", walls(slab + R"({"rect": [101, 21, 100, 20]})"), "wall-gap"},
        {"corners that meet", walls(slab + R"({"rect": [100, 20, 101, 21]})"), ""},
        {"a long slit", walls(slab + R"({"rect": [0, 21, 3000, 20]}, {"rect": [100, 0, 2900, 20]})"),
         "wall-gap wall-gap"},
        {"a short door", walls(slab + R"({"line": [[50, 21], [50, 90]]})"), "wall-gap"},
        {"a door that fits", walls(slab + R"({"line": [[51, 20], [51, 90]]})"), ""},
        {"a line over the crack", walls(slab + R"({"rect": [101, 0, 100, 20]}, {"line": [[0, 10], [200, 10]]})"), ""},
        {"an overshoot", walls(R"({"line": [[0, 0], [100, 0]]}, {"line": [[50, -1], [50, 90]]})"), ""},
        {"an unclosed room", walls(R"({"line": [[0, 0], [99, 0], [99, 99], [0, 99], [0, 1]]})"), "wall-gap"},
        {"a sharp inside corner", walls(R"({"line": [[200, 0], [20, 0], [0, 0], [20, 1], [200, 10]]})"), ""},
        {"a small pillar", walls(R"({"circle": [50, 50, 1.5]})"), ""},
        {"pillars that touch", walls(R"({"circle": [50, 50, 20]}, {"circle": [89, 50, 20]})"), ""},
        {"pillars that do not", walls(R"({"circle": [50, 50, 20]}, {"circle": [91, 50, 20]})"), "wall-gap"},
        {"a thin wall", walls(R"({"rect": [0, 0, 100, 1]})"), ""},
        {"meant", walls(R"({"rect": [0, 0, 100, 20], "ignore": "wall-gap"}, {"rect": [101, 0, 100, 20]})"), ""},
        {"wider by setting",
         R"("rules": {"wall-gap": {"width": 8}}, )" + walls(slab + R"({"rect": [105, 0, 100, 20]})"), "wall-gap"},
        {"flat", walls(R"({"rect": [0, 0, 100, 0]})"), "degenerate-wall"},
        {"a dot", walls(R"({"circle": [5, 5, 0]}, {"line": [[9, 9], [9, 9]]})"), "degenerate-wall degenerate-wall"},
        {"a bow tie", walls(R"({"polygon": [[0, 0], [50, 50], [50, 0], [0, 50]]})"), ""},
    });
}

TEST(Rules, TooMuchLight) {
    const std::string candle = R"("radius": 10, "flicker": 0.2)";
    const std::string sun = R"("radius": 400, "intensity": 4)";
    expectCases({
        {"200 candles", rowOfLights(200, 3, candle), ""},
        {"201 candles", rowOfLights(201, 3, candle), "overdraw"},
        {"201 candles far apart", rowOfLights(201, 30, candle), ""},
        {"still ones", rowOfLights(300, 3, R"("radius": 10)"), ""},
        {"16 layers", rowOfLights(16, 3, R"("radius": 3000, "intensity": 0.01, "pulse": 0.2)"), ""},
        {"17 layers", rowOfLights(17, 3, R"("radius": 1300, "intensity": 0.01, "pulse": 0.2)"), "overdraw"},
        {"one plain lamp", light(R"("radius": 2000, "shape": "hard")"), ""},
        {"many lamps", rowOfLights(5, 9, R"("radius": 400)"), "washed-out"},
        {"coloured", light(sun + R"(, "color": "#ff8000")"), ""},
        {"by day", R"("ambient": "white", )" + light(sun), "invisible-light"},
        {"with room to spare", R"("overbright": true, )" + light(sun), ""},
        {"walled in",
         walls(R"({"line": [[400, 400], [600, 400], [600, 600], [400, 600], [400, 400]]})") + ", " + light(sun), ""},
        {"most of a small map", R"("size": [200, 200], "lights": [{"x": 100, "y": 100, "intensity": 8}])",
         "washed-out"},
    });
}

TEST(Rules, DeadSettings) {
    expectCases({
        {"spin", light(R"("spin": 40)"), "no-effect"},
        {"a star spins", light(R"("spin": 40, "shape": "star")"), ""},
        {"softness", light(R"("softness": 4, "shadows": false)"), "no-effect"},
        {"a default that others use", R"("defaults": {"softness": 4}, )" + light(R"("shadows": false)"), ""},
        {"no amount", light(R"("flicker": {"speed": 3})"), "no-effect"},
        {"darkness", R"("darkness": "navy")", "no-effect"},
        {"an ambient's alpha", R"("ambient": "#40404080")", "no-effect"},
        {"no promise", R"("zones": [{"rect": [0, 0, 9, 9], "min": 0}])", "no-effect"},
        {"all wall", walls(R"({"rect": [0, 0, 50, 50]})") + R"(, "zones": [{"rect": [9, 9, 9, 9], "min": 0.9}])",
         "no-effect"},
        {"the game's preset", R"("presets": {"a": {"ignore": "unused-preset", "preset": "b"}, "b": {"radius": 9}})",
         ""},
        {"a light's image", light(R"("shape": "half.png")") + R"(, "zones": [{"rect": [0, 0, 9, 9], "min": 0.9}])",
         "bad-image!"},
    });
}

TEST(Rules, Settings) {
    const std::string tiny = light(R"("radius": 1)");
    expectCases({
        {"off", R"("rules": {"tiny-light": "off"}, )" + tiny, ""},
        {"raised", R"("rules": {"Tiny-Light": "error"}, )" + tiny, "tiny-light!"},
        {"a setting", R"("rules": {"tiny-light": {"severity": "error", "radius": 200}}, )" + light(R"("radius": 99)"),
         "tiny-light!"},
        {"lowered", R"("rules": {"zone-too-dark": "warning"}, "zones": [{"rect": [0, 0, 9, 9], "min": 0.9}])",
         "zone-too-dark"},
        {"a reader's warning raised", R"("rules": {"unknown-key": "error"}, "weather": 1)", "unknown-key!"},
        {"a reader's warning ignored", light(R"("fuel": 1, "ignore": "unknown-key")"), ""},
        {"a near miss stays", R"("rules": {"unknown-key": "off"}, )" + light(R"("raduis": 50)"), "unknown-key!"},
        {"always on", R"("rules": {"unknown-preset": "off"}, )" + light(R"("preset": "none")"),
         "bad-value! unknown-preset!"},
        {"path case", R"("rules": {"path-case": "warning"}, "background": "ART.png")", "path-case"},
        {"no such setting", R"("rules": {"tiny-light": {"raduis": 9}})", "unknown-rule!"},
        {"out of range", R"("rules": {"wall-gap": {"width": -1}})", "bad-value!"},
        {"ignored", light(R"("radius": 1, "ignore": "tiny-light")"), ""},
        {"ignored by a preset",
         R"("presets": {"p": {"ignore": "tiny-light"}}, )" + light(R"("radius": 1, "preset": "p")"), ""},
        {"a slip in ignore", light(R"("ignore": "tiny-lihgt")"), "unknown-rule!"},
        {"one slip, one finding",
         light(R"("radius": 1, "color": "#12")") + R"(, "zones": [{"rect": [0, 0, 9, 9], "min": 0.9}])", "bad-value!"},
        {"but other lights are checked",
         R"("lights": [{"x": 1, "y": 1, "color": "#12"}, {"x": 9, "y": 9, "radius": 1}])", "bad-value! tiny-light"},
    });
    EXPECT_EQ(findingsIn(R"({"rules": {"tiny-lihgt": "off"}})").at(0).diagnostic.help, "did you mean \"tiny-light\"?");
}

TEST(Rules, PastTenThousandCracksTheCountIsALowerBound) {
    std::string slabs;
    for (int i = 0; i < 10'500; ++i) slabs += R"({"rect": [)" + std::to_string(i * 11) + ", 0, 10, 10]},";
    const check::Findings found = findingsIn("{" + walls(slabs) + "}");
    ASSERT_EQ(found.size(), 101U);
    EXPECT_EQ(found.back().diagnostic.message, "at least 9901 more like this are not listed");
}

TEST(Rules, PastAHundredTheRestAreCounted) {
    EXPECT_EQ(findingsIn("{" + rowOfLights(100, 5, R"("radius": 1)") + "}").size(), 100U);
    const check::Findings findings = findingsIn("{" + rowOfLights(250, 5, R"("radius": 1)") + "}");
    ASSERT_EQ(findings.size(), 101U);
    EXPECT_EQ(findings[1].place, (Point{505, 500}));
    EXPECT_EQ(findings.back().diagnostic.message, "150 more like this are not listed");
}

}  // namespace
}  // namespace lightbake::test
