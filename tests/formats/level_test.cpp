#include <gtest/gtest.h>

#include <cmath>
#include <lightbake/json.hpp>
#include <lightbake/keys.hpp>
#include <lightbake/source_io.hpp>

#include "authoring/source_edits.hpp"
#include "formats/loading.hpp"

namespace lightbake::test {
namespace {

TEST(Level, ReadsEveryKey) {
    const LoadedLevel loaded = loadTexts("a/level.json", {{"a/art/bg.png", ""}, {"glow.png", ""}, {"a/level.json", R"({
        "$schema": "x", "version": 1, "size": [640, 480], "background": "art\\bg.png", "ambient": "black",
        "overbright": true, "darkness": [0, 0, 1, 0.5], "pixel_size": 4, "wall_light_depth": 8, "bounce": 0.5,
        "lights": [{"x": 1.5, "y": -2, "color": "red", "intensity": 2, "radius": 30, "shape": "../glow.png", "angle": 10,
            "spread": 20, "stretch": 0.5, "blend": "subtract", "shadows": false, "softness": 3,
            "flicker": {"amount": 0.25, "speed": 9}, "pulse": {"amount": 0.5, "period": 3},
            "cycle": {"colors": ["red", [0, 0, 1]], "period": 5}, "orbit": {"radius": 6, "period": -7},
            "route": {"points": [[0, 0], {"y": 2, "x": 1}], "period": 9}, "spin": 45, "id": "Hall", "group": "g",
            "enabled": false, "data": {"b": [1.50, /* c */ "é",], "a": null}, "ignore": "Tiny-Light"}],
        "walls": [{"rect": [1, 2, 3, 4], "id": "door", "enabled": false, "color": "lime", "data": 7}, {"circle": [1, 2, 3]},
            {"polygon": [[0, 0], [1, 0], [0, 1]]}, {"line": [[0, 0], [5, 5]]}],
        "zones": [{"circle": [1, 2, 3], "id": "z", "min": 0.25, "max": 0.5}],
        "rules": {"Overdraw": {"severity": "error", "max": 3}, "flashing": "off"}, "data": "mine"})"}});
    ASSERT_EQ(faultsOf(loaded), "");
    const Level& level = loaded.level;
    EXPECT_TRUE((level.size == Size{640, 480} && level.background == "a/art/bg.png" && level.data == "\"mine\""));
    EXPECT_TRUE((level.settings == Settings{{0, 0, 0, 1}, true, Mode::Multiply, {0, 0, 1, 0.5F}, 4, 8, 0.5F}));
    const Color red{1, 0, 0, 1};
    const Light light{{1.5, -2},
                      red,
                      2,
                      30,
                      Shape::Image,
                      "glow.png",
                      10,
                      20,
                      0.5F,
                      Blend::Subtract,
                      false,
                      3,
                      {0.25F, 9},
                      {0.5F, 3},
                      {{red, {0, 0, 1, 1}}, 5},
                      {6, -7},
                      {{{0, 0}, {1, 2}}, 9},
                      45,
                      "Hall",
                      "g",
                      "",
                      false,
                      R"({"b":[1.50,"é"],"a":null})"};
    EXPECT_TRUE(level.lights == std::vector{light});
    const std::vector<Wall> walls{{Rect{1, 2, 3, 4}, "door", false, {0, 1, 0, 1}, "7"},
                                  {Circle{{1, 2}, 3}},
                                  {Polygon{{{0, 0}, {1, 0}, {0, 1}}}},
                                  {Line{{{0, 0}, {5, 5}}}}};
    EXPECT_TRUE(level.walls == walls);
    EXPECT_TRUE((level.zones == std::vector<Zone>{{Circle{{1, 2}, 3}, "z", 0.25F, 0.5F}}));
    EXPECT_EQ(loaded.origins.lights[0].ignoredRules, std::vector<std::string>{"tiny-light"});
    EXPECT_EQ(locate(loaded.sources, loaded.origins.lights[0].spanOf("flicker.speed")).line, 6);
    ASSERT_EQ(loaded.rules.size(), 2);
    EXPECT_TRUE(loaded.rules[0].rule == "overdraw" && loaded.rules[0].severity == Severity::Error &&
                loaded.rules[0].values.at(0).number == 3 && loaded.rules[1].off);
}

TEST(Level, AsPeopleSaveItEqualsACleanOne) {
    const LoadedLevel clean =
        loadJson(R"([{"x": 1, "y": 2, "color": "red", "shape": "beam", "pulse": {"amount": 0.5}, "id": "7"}])");
    const std::string typed =
        "// é\r\n{\"Lights\": [{\"X\": \"1\", \"y\": \" 2px\", \"COLOUR\": \"Red\", \"shape\": \"Beam\",\r"
        "\"pulse\": \"50%\", /* c */ \"id\": 7, \"group\": null, \"shadows\": \"yes\",},],}";
    std::string little = "\xff\xfe";
    std::string big = "\xfe\xff";
    for (const char letter : "/*" + typed.substr(5, 2) + "*/" + typed.substr(7)) {
        little += {letter, '\0'};
        big += {'\0', letter};
    }
    for (const std::string& bytes : {typed, "\xef\xbb\xbf" + typed, little, big}) {
        const LoadedLevel loaded = loadJson(bytes);
        EXPECT_EQ(faultsOf(loaded), "");
        EXPECT_TRUE(loaded.level.lights == clean.level.lights);
    }
    for (const std::string& bytes : {std::string("[]\n// caf\xe9"), little.substr(2), little + "x"}) {
        const LoadedLevel loaded = loadJson(bytes);
        ASSERT_EQ(faultsOf(loaded), "encoding<>");
        EXPECT_EQ(loaded.diagnostics[0].help, "save it as UTF-8");
    }
}

TEST(Level, OwnKeysWinOverPresetsOverIncludeDefaultsOverDefaults) {
    const LoadedLevel loaded =
        loadTexts("level.json",
                  {{"level.json", R"({"defaults": {"radius": 1, "intensity": 1.5, "angle": 1, "spin": 1},
            "lights": [{"x": 0, "y": 0, "preset": "Big", "flicker": {"speed": 2}}, {"x": 0, "y": 0, "preset": "torch", "flicker": false}],
            "include": ["sub/more.json", {"file": "list.txt", "scale": 10, "defaults": {"radius": 2, "angle": 2, "intensity": 2}}]})"},
                   {"sub/more.json", R"({"presets": {"torch": {"radius": 3, "intensity": 3, "flicker": {"amount": 0.5}},
            "big": {"preset": "torch", "radius": 300}}, "include": "bare.json"})"},
                   {"sub/bare.json", R"([{"x": 5, "y": 5}])"},
                   {"list.txt", "1 2 preset=torch radius=4 route.points=[[1,2]]\n3 4\n"}});
    ASSERT_EQ(faultsOf(loaded), "");
    std::string seen;
    for (const Light& light : loaded.level.lights) {
        for (const char* key :
             {"x", "radius", "intensity", "angle", "spin", "flicker.amount", "flicker.speed", "route.points"}) {
            seen += valueOf(*findKey(Scope::Light, key), &light) + " ";
        }
        seen += light.preset + "\n";
    }
    EXPECT_EQ(seen,
              "0 300 3 1 1 0.5 2 [] big\n"
              "0 3 3 1 1 0 6 [] torch\n"
              "5 1 1.5 1 1 0 6 [] \n"
              "10 40 3 2 1 0.5 6 [[10, 20]] torch\n"
              "30 2 2 2 1 0 6 [] \n");
    EXPECT_EQ(loaded.level.presets.at("big").spin, 1);
    EXPECT_EQ(loaded.origins.lights[3].scale, 10);
    EXPECT_EQ(loaded.inputs.size(), 4);
}

TEST(Level, AnIncludesOffsetMovesPositionsButNotLengthsOrRoutes) {
    const LoadedLevel loaded = loadTexts(
        "level.json",
        {{"level.json",
          R"({"include": [{"file": "room.json", "offset": [100, 200], "scale": 2}, {"file": "room.json", "offset": [-5, 0]}]})"},
         {"room.json", R"({"presets": {"t": {"x": 1}}, "include": {"file": "a.txt", "offset": [10, 20]},
            "lights": [{"y": 2, "id": "a", "preset": "t", "route": [[3, 4]]}], "zones": [{"circle": [1, 2, 3], "min": 0, "id": "z"}],
            "walls": [{"rect": [1, 2, 3, 4]}, {"line": [[0, 0], [1, 1]]}]})"},
         {"a.txt", "1 1\n"}});
    ASSERT_EQ(faultsOf(loaded), "");
    const Level& level = loaded.level;
    ASSERT_EQ(level.lights.size(), 4);
    EXPECT_EQ(level.lights[0].position, (Point{102, 204}));
    EXPECT_EQ(level.lights[0].route.points.at(0), (Point{6, 8}));
    EXPECT_EQ(level.lights[1].position, (Point{122, 242}));
    EXPECT_EQ(level.lights[3].position, (Point{6, 21}));
    EXPECT_TRUE(level.walls.at(0).outline == Outline(Rect{102, 204, 6, 8}));
    EXPECT_TRUE(level.walls.at(3).outline == Outline(Line{{{-5, 0}, {-4, 1}}}));
    EXPECT_TRUE(level.zones.at(1).outline == Outline(Circle{{-4, 2}, 3}));
}

TEST(Level, AFileAtTwoOffsetsHasEachFaultOnce) {
    const auto including = [](const std::string& second, const std::string& text) {
        return loadTexts("level.json",
                         {{"a.json", text},
                          {"level.json", R"({"include": ["a.json", {"file": "a.json", "offset": )" + second + "}]}"}});
    };
    const LoadedLevel typo = including("[9, 0]", R"([{"x": 1, "y": 2, "raduis": 3}])");
    EXPECT_EQ(faultsOf(typo), R"(unknown-key<"raduis">)");
    EXPECT_EQ(typo.fixes.size(), 1);
    EXPECT_EQ(faultsOf(including("[0, 0]", R"([{"x": 1, "y": 2}])")), R"(no-effect?<"a.json">)");
    EXPECT_EQ(faultsOf(including("[1000000, 0]", R"([{"x": 1, "y": 2}])")), R"(limit-exceeded<{"x": 1, "y": 2}>)");
    EXPECT_EQ(faultsOf(including("[1000000, 0]", R"({"walls": [{"circle": [0, 0, 1]}]})")),
              R"(limit-exceeded<{"circle": [0, 0, 1]}>)");
    EXPECT_EQ(faultsOf(including("5", "[]")), "bad-value<5>");
}

TEST(Level, FilesThatRepeatEachOtherStopAtALimit) {
    test::Texts texts{{"12.json", R"([{"x": 0, "y": 0}])"}};
    for (int depth = 0; depth < 12; ++depth) {
        std::string& text = texts[std::to_string(depth) + ".json"] = R"({"include": [)";
        for (int copy = 0; copy < 8; ++copy) {
            text.append(R"({"file": ")").append(std::to_string(depth + 1)).append(R"(.json", "offset": [)");
            text.append(jsonNumber(copy * std::pow(8.0, 5 - depth))).append(", 0]},");
        }
        text += "]}";
    }
    EXPECT_EQ(loadTexts("0.json", texts).diagnostics.at(0).code, "limit-exceeded");
}

TEST(Level, PointsAtEveryFaultAndNothingElse) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {R"([{"x": 1, "y": 2, "raduis": -3}])", R"(unknown-key<"raduis"> bad-value<-3>)"},
        {R"([{"x": 1, "y": 2, "radius": 3, "raduis": 3}])", R"(unknown-key?<"raduis">)"},
        {R"([{"x": 1, "y": 2, "hp": 3}, {"x": 1, "y": 2, "HP": 3}])", R"(unknown-key?<"hp">)"},
        {R"({"ligths": [{"x": 1}], "pixelSize": 0})",
         R"(unknown-key<"ligths"> missing-key<{"x": 1}> unknown-key<"pixelSize"> bad-value<0>)"},
        {R"([{"x": 1, "y": 2, "color": "red", "Colour": "red"}])", R"(duplicate-key<"Colour">)"},
        {R"([{"x": 1, "y": 2, "pulse": {"amount": 1}, "pulse.amount": 1}])", R"(duplicate-key<"pulse.amount">)"},
        {R"([{"x": "1,5", "y": [], "shape": "round", "spread": 361, "pulse": {"period": 0}}])",
         R"(bad-value<"1,5"> bad-value<[]> bad-value<"round"> bad-value<361> bad-value<0>)"},
        {R"([{"x": 1, "y": 2, "id": "a"}, {"x": 1, "y": 2, "id": "A"}, [1, 2]])",
         R"(duplicate-id<"A"> bad-value<[1, 2]>)"},
        {R"({"defaults": {"preset": "none"}, "lights": [{"x": 1, "y": 2}, {"x": 1, "y": 2, "preset": "no"}]})",
         R"(unknown-preset<"none"> unknown-preset<"no">)"},
        {R"({"presets": {"a": {"preset": "b"}, "b": {"preset": "a", "id": "i"}, "A": {}}})",
         R"(bad-value<"a"> bad-value<"i"> duplicate-key<"A">)"},
        {R"({"walls": [{}, {"rect": [0, 0, -1, 1]}, {"line": [0, 0]}, {"polygon": [[0, 0], [1, 1]]}]})",
         "missing-key<{}> bad-value<[0, 0, -1, 1]> bad-value<0> bad-value<[[0, 0], [1, 1]]>"},
        {R"({"walls": [{"rect": [0, 0, 1, 1], "circle": [0, 0, 1]}]})", R"(duplicate-key<"circle">)"},
        {R"({"zones": [{"circle": [0, 0, 1]}, {"circle": [0, 0, 1], "min": 0.6, "max": 0.5}]})",
         R"(missing-key<{"circle": [0, 0, 1]}> bad-value<0.6>)"},
        {R"({"version": 2, "novelty": 1, "lights": 3})", "newer-version<2>"},
        {R"({"size": [1.5, 2], "rules": {"a": "loud"}, "lights": "a.txt"})",
         R"(bad-value<[1.5, 2]> bad-value<"loud"> bad-value<"a.txt">)"},
        {R"({"mine": 1, "rules": {"unknown-key": "off"}, "ambeint": "red"})", R"(unknown-key<"ambeint">)"},
        {R"({"mode": "reveal", "ambient": "red", "overbright": true, "bounce": 1, "lights": [{"x": 1, "y": 2, "color": "#fff8"},
            {"x": 1, "y": 2, "color": "blue", "blend": "subtract"}, {"x": 1, "y": 2, "color": "tan", "ignore": ["no-effect"]}]})",
         R"(no-effect?<"red"> no-effect?<true> no-effect?<1> no-effect?<"blue"> no-effect?<"subtract">)"},
        {R"({"include": ["level.json", "gone.txt", "/etc/a.txt", "C:\\a.txt", "art\new.txt", {}]})",
         R"(include-cycle<"level.json"> missing-file<"gone.txt"> unsafe-path<"/etc/a.txt"> unsafe-path<"C:\\a.txt"> )"
         R"(bad-value<"art\new.txt"> missing-key<{}>)"},
    };
    for (const auto& [text, faults] : cases) {
        const LoadedLevel loaded = loadJson(text);
        EXPECT_EQ(faultsOf(loaded), faults) << text;
        for (const Diagnostic& diagnostic : loaded.diagnostics) EXPECT_NE(diagnostic.help, "") << diagnostic;
    }
}

TEST(Level, FixingNearMissesLeavesACleanLevel) {
    const std::string text =
        R"({"Ambiant": "red", /* kept */ "lights": [{"x": 1, "y": 2, "coluor": "red", "fliker": {"amuont": 1}}]})";
    const std::string fixed = applyEdits(text, loadJson(text).fixes);
    EXPECT_EQ(
        fixed,
        R"({"ambient": "red", /* kept */ "lights": [{"x": 1, "y": 2, "color": "red", "flicker": {"amount": 1}}]})");
    EXPECT_EQ(faultsOf(loadJson(fixed)), "");
}

TEST(Level, SpacesRoundANameAreNoPartOfIt) {
    const LoadedLevel loaded = loadJson(R"({"lights": [{"x": 0, "y": 0, "id": " hall lamp ", "group": "lamps\u00a0"}],
        "walls": [{"rect": [0, 0, 9, 9], "id": "door "}]})");
    EXPECT_EQ(loaded.level.lights.at(0).id, "hall lamp");
    EXPECT_EQ(loaded.level.lights.at(0).group, "lamps");
    EXPECT_EQ(loaded.level.walls.at(0).id, "door");
}

TEST(Level, AFileIncludedTwiceCountsOnce) {
    const LoadedLevel loaded =
        loadTexts("level.json", {{"level.json", R"({"include": ["p.json", "a.json", "./l.txt"]})"},
                                 {"a.json", R"({"include": ["p.json", "l.txt"], "ambient": "red"})"},
                                 {"p.json", R"({"presets": {"p": {}}})"},
                                 {"l.txt", "1 2"}});
    EXPECT_EQ(faultsOf(loaded), R"(no-effect?<"./l.txt"> no-effect?<"ambient">)");
    EXPECT_EQ(loaded.level.lights.size(), 1);
}

}  // namespace
}  // namespace lightbake::test
