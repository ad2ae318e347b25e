#include <fmt/core.h>
#include <gtest/gtest.h>

#include "check/fixtures.hpp"
#include "diff/changes.hpp"
#include "diff/picture.hpp"
#include "support/libpng.hpp"

namespace lightbake::test {
namespace {

Outcome diffOf(const Workspace& workspace, std::string_view before, std::string_view after,
               const std::string& options = "") {
    workspace.write("old/level.json", before);
    workspace.write("new/level.json", after);
    return workspace.run("lightbake diff old/level.json new/level.json " + options);
}

TEST(Diff, TheSameMeaningIsNoDifference) {
    const Workspace workspace;
    for (const char* name : {"old/art.png", "new/art.png"}) workspace.write(name, greyPng(64, 48));
    const Outcome outcome = diffOf(
        workspace,
        R"({"background": "art.png", "lights": [{"x": 9, "y": 9, "color": "red"}, {"x": 30, "y": 9, "shape": "art.png"}]})",
        R"({"background": "./art.png", "presets": {"p": {"color": "#f00"}}, "lights": [{"x": 30, "y": 9, "shape": "art.png"}, {"x": 9, "y": 9, "preset": "p"}]})");
    EXPECT_EQ(outcome.out, "no difference\n") << outcome.err;
    EXPECT_EQ(outcome.status, 0);
}

TEST(Diff, ListsWhatWasAddedRemovedAndChanged) {
    const Workspace workspace;
    const Outcome outcome = diffOf(workspace, R"({"size": [9, 9], "lights": [
        {"id": "ha\nll", "x": 1, "y": 1},
        {"x": 2, "y": 2, "color": "red"},
        {"x": 3, "y": 3, "radius": 33},
        {"x": 4, "y": 4, "radius": 44}],
        "walls": [{"id": "door", "line": [[0, 0], [5, 0]]}, {"rect": [1, 2, 3, 4]}]})",
                                   R"({"size": [9, 9], "overbright": true, "lights": [
        {"x": 5, "y": 5, "radius": 55},
        {"x": 7, "y": 3, "radius": 33},
        {"x": 2, "y": 2, "color": "blue", "shape": "hard"},
        {"id": "ha\nll", "x": 8, "y": 1, "flicker": {"amount": 0.5}}],
        "walls": [{"id": "door", "line": [[0, 0], [6, 0]]}, {"circle": [1, 2, 3]}]})");
    EXPECT_EQ(outcome.out.substr(0, outcome.out.find("picture")), R"(settings: changed
~ overbright false -> true
lights: 1 added, 1 removed, 3 changed
+ the light at 5,5 (new/level.json:2)
- the light at 4,4 (old/level.json:5)
~ the light at 7,3 (new/level.json:3): x 3 -> 7
~ the light at 2,2 (new/level.json:4): color "#ff0000ff" -> "#0000ffff"; shape "soft" -> "hard"
~ light "ha\nll" (new/level.json:5): x 1 -> 8; flicker.amount 0 -> 0.5
walls: 1 added, 1 removed, 1 changed
+ the wall at 1,2 (new/level.json:6)
- the wall at 1,2 (old/level.json:6)
~ wall "door" (new/level.json:6): line 0,0 5,0 -> line 0,0 6,0
)");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(workspace.run("lightbake diff old/level.json new/level.json --exit-zero").status, 0);
}

/// What `diff` says of two levels of one size that have these members, without the picture's part.
std::string changesBetween(const std::string& before, const std::string& after) {
    const Workspace workspace;
    const Outcome outcome =
        diffOf(workspace, R"({"size": [9, 9], )" + before + "}", R"({"size": [9, 9], )" + after + "}");
    EXPECT_EQ(outcome.status, outcome.out == "no difference\n" ? 0 : 1) << outcome.err;
    return outcome.out.substr(0, outcome.out.find("picture:"));
}

TEST(Diff, PresetsAndDefaultsCountThoughNoLightShowsThem) {
    EXPECT_EQ(changesBetween(R"("presets": {"a": {"radius": 200}, "b": {}})",
                             R"("presets": {"A": {"radius": 20, "ignore": "unused-preset"}, "c": {}})"),
              R"(presets: 1 added, 1 removed, 1 changed
+ preset "c" (new/level.json:1)
- preset "b" (old/level.json:1)
~ preset "A" (new/level.json:1): radius 200 -> 20; ignore none -> unused-preset
)");
    EXPECT_EQ(changesBetween("", R"("defaults": {"shadows": false})"), "defaults: changed\n~ shadows true -> false\n");
    EXPECT_EQ(
        changesBetween(
            R"("lights": [{"x": 1, "y": 1, "radius": 9}])",
            R"("presets": {"a": {"radius": 9}, "b": {"preset": "a"}}, "lights": [{"x": 1, "y": 1, "preset": "b"}])"),
        "no difference\n");
}

TEST(Diff, AnEditedPresetIsOneLineAsItWasWritten) {
    const auto levelWith = [](const std::string& torch, const std::string& defaults = "") {
        return R"("defaults": {)" + defaults + R"(}, "presets": {"WallTorch": {)" + torch +
               R"(}, "Dim": {"preset": "walltorch", "intensity": 0.5}}, "lights": [
            {"x": 1, "y": 1, "preset": "WALLTORCH"}, {"x": 2, "y": 1, "preset": "dim"},
            {"x": 3, "y": 1, "preset": "dim", "radius": 7, "color": "red"}, {"x": 4, "y": 1}])";
    };
    const std::string torch = R"("color": "2200K", "radius": 20)";
    EXPECT_EQ(changesBetween(levelWith(torch), levelWith(R"("color": "orange")")),
              R"(presets: 0 added, 0 removed, 1 changed
~ preset "WallTorch" (new/level.json:1): color "2200K" -> "orange"; radius 20 -> 128 (in 2 lights)
)");
    EXPECT_EQ(changesBetween(levelWith(torch), levelWith(torch, R"("radius": 9, "flicker": 0.5)")),
              "defaults: changed\n~ radius 128 -> 9; flicker.amount 0 -> 0.5 (in 4 lights)\n");
}

TEST(Diff, ALightsOwnEditIsListedBesideItsPresets) {
    const std::string changes = changesBetween(
        R"("presets": {"a": {"radius": 20}, "b": {"radius": 30}}, "lights": [{"x": 1, "y": 1, "preset": "a"},
            {"x": 2, "y": 1, "preset": "a"}, {"x": 3, "y": 1, "preset": "a"}])",
        R"("presets": {"a": {"radius": 30}, "b": {"radius": 30}}, "lights": [{"x": 1, "y": 1, "preset": "a", "spin": 5},
            {"x": 2, "y": 1, "preset": "b"}, {"x": 3, "y": 1, "preset": "a", "radius": 30}])");
    EXPECT_EQ(changes, R"(presets: 0 added, 0 removed, 1 changed
~ preset "a" (new/level.json:1): radius 20 -> 30 (in 1 light)
lights: 0 added, 0 removed, 3 changed
~ the light at 1,1 (new/level.json:1): spin 0 -> 5
~ the light at 2,1 (new/level.json:2): radius 20 -> 30
~ the light at 3,1 (new/level.json:2): radius 20 -> 30
)");
}

TEST(Diff, AnIncludesDefaultsAreNotTakenForTheLevels) {
    const Workspace workspace;
    for (const char* name : {"old/more.txt", "new/more.txt"}) workspace.write(name, "x y\n1 1\n");
    const auto levelWith = [](int ofLevel, int ofInclude) {
        return fmt::format(
            R"({{"defaults": {{"radius": {}}}, "include": [{{"file": "more.txt", "defaults": {{"radius": {}}}}}]}})",
            ofLevel, ofInclude);
    };
    const std::string text = diffOf(workspace, levelWith(10, 20), levelWith(11, 21)).out;
    EXPECT_NE(text.find("~ radius 10 -> 11\n"), std::string::npos) << text;
    EXPECT_NE(text.find("(new/more.txt:2): radius 20 -> 21\n"), std::string::npos) << text;
}

TEST(Diff, RulesCountButNotTheirSpelling) {
    const std::string rules = R"("rules": {"flashing": "off", "overdraw": {"width": 640, "height": 360}})";
    EXPECT_EQ(changesBetween(rules, R"("rules": {"Overdraw": {"height": 360.0, "width": 640}, "flashing": false})"),
              "no difference\n");
    EXPECT_EQ(changesBetween(rules, R"("rules": {"overdraw": {"width": 320, "height": 360}, "wall-gap": "error"})"),
              "rules: changed\n~ flashing off -> none; overdraw height=360 width=640 -> height=360 width=320; wall-gap "
              "none -> error\n");
}

TEST(Diff, IgnoreAndDataCountOnEverything) {
    for (const std::string start : {R"("lights": [{"x": 1, "y": 1)", R"("walls": [{"rect": [0, 0, 1, 1])",
                                    R"("zones": [{"rect": [0, 0, 1, 1], "min": 0)"}) {
        const auto with = [&start](const std::string& keys) { return fmt::format("{}, {}}}]", start, keys); };
        EXPECT_TRUE(changesBetween(with(""), with(R"("ignore": "flashing")")).ends_with("ignore none -> flashing\n"));
        EXPECT_TRUE(changesBetween(with(""), with(R"("data": 1)")).ends_with("data none -> 1\n"));
        const std::string first = R"("ignore": ["flashing", "wall-gap"])";
        EXPECT_EQ(changesBetween(with(first + "}, " + start.substr(start.find('{'))),
                                 with("}, " + start.substr(start.find('{')) + R"(, "ignore": "Wall-Gap flashing")")),
                  "no difference\n");
    }
    const std::string data = R"("data": ")" + std::string(200, 'a');
    EXPECT_TRUE(changesBetween(data + "b\"", data + "c\"").ends_with("ab\" -> ..." + std::string(20, 'a') + "c\"\n"));
}

TEST(Diff, APresetsImageCounts) {
    const Workspace workspace;
    workspace.write("old/glow.png", greyPng(8, 8));
    workspace.write("new/glow.png", greyPng(8, 8, 90));
    const std::string_view level = R"({"size": [9, 9], "presets": {"a": {"shape": "glow.png"}}})";
    EXPECT_NE(diffOf(workspace, level, level).out.find("the image \"glow.png\" differs"), std::string::npos);
}

TEST(Diff, TheWallsOfOneDoorAreToldApartByTheirShapes) {
    const auto doorOf = [](std::initializer_list<double> lefts) {
        LoadedLevel loaded;
        for (const double left : lefts) loaded.level.walls.push_back({Rect{left, 0, 1, 1}, "gate"});
        loaded.origins.walls.resize(lefts.size());
        return loaded;
    };
    EXPECT_EQ(diff::describeChanges(doorOf({1, 2, 3}), doorOf({3, 1, 2})), "");
    EXPECT_TRUE(
        diff::describeChanges(doorOf({1, 2, 3}), doorOf({2, 3})).starts_with("walls: 0 added, 1 removed, 0 changed"));
    const std::string moved = diff::describeChanges(doorOf({1, 2, 3}), doorOf({3, 2, 7}));
    EXPECT_TRUE(moved.starts_with("walls: 0 added, 0 removed, 1 changed"));
    EXPECT_TRUE(moved.ends_with("rect 1,0,1,1 -> rect 7,0,1,1\n"));
}

TEST(Diff, RegionsAreWhereThePreviewsDiffer) {
    const Workspace workspace;
    const Outcome outcome =
        diffOf(workspace, R"({"size": [900, 700], "lights": [{"x": 150, "y": 300}]})",
               R"({"size": [900, 700], "lights": [{"x": 700, "y": 500, "radius": 60}]})", "-o diff.png");
    workspace.run("lightbake preview old/level.json -o old.png && lightbake preview new/level.json -o new.png");
    const image::Image before = decodeWithLibpng(workspace.read("old.png"));
    const image::Image after = decodeWithLibpng(workspace.read("new.png"));
    for (const int left : {0, 450}) {
        Region area;
        int pixels = 0;
        for (int y = 0; y < 700; ++y) {
            for (int x = left; x < left + 450; ++x) {
                if (std::abs(*before.at(x, y) - *after.at(x, y)) <= 1) continue;
                area = diff::joined(area, {x, y, 1, 1});
                ++pixels;
            }
        }
        std::ostringstream line;
        line << "  " << area.x << ',' << area.y << ',' << area.width << ',' << area.height << ": " << pixels
             << " pixels\n";
        EXPECT_NE(outcome.out.find(line.str()), std::string::npos) << line.str() << outcome.out;
    }

    const image::Image sheet = decodeWithLibpng(workspace.read("diff.png"));
    int amber = 0;
    int blue = 0;
    for (std::size_t at = 0; at < sheet.rgba.size(); at += 4) {
        amber += sheet.rgba[at] == 255 && sheet.rgba[at + 2] < 99 ? 1 : 0;
        blue += sheet.rgba[at] < 99 && sheet.rgba[at + 2] == 255 ? 1 : 0;
    }
    EXPECT_GT(amber, 1000);
    EXPECT_GT(blue, 3 * amber);  // The light that went was twice as wide as the one that came.
}

TEST(Diff, EachPanelHasATitleHoweverSmallTheLevel) {
    const Workspace workspace;
    diffOf(workspace, R"({"size": [9, 9], "ambient": "black"})", R"({"size": [9, 9], "ambient": "black"})",
           "-o diff.png");
    const image::Image sheet = decodeWithLibpng(workspace.read("diff.png"));
    std::array<int, 3> ink{};
    for (int y = 0; y < sheet.height; ++y) {
        for (int x = 0; x < sheet.width; ++x) ink.at(x * 3 / sheet.width) += sheet.at(x, y)[1] > 100 ? 1 : 0;
    }
    for (const int pixels : ink) EXPECT_GT(pixels, 40);
}

TEST(Diff, ArtAndSizeCount) {
    const Workspace workspace;
    workspace.write("old/art.png", greyPng(64, 48));
    workspace.write("new/art.png", greyPng(64, 48, 90));
    const std::string_view level = R"({"background": "art.png"})";
    EXPECT_TRUE(diffOf(workspace, level, level).out.starts_with("picture: 100% differs"));
    EXPECT_EQ(diffOf(workspace, level, level, "--light-only").out, "no difference\n");
    const Outcome grown = diffOf(workspace, R"({"size": [100, 50]})", R"({"size": [100, 200]})", "-o diff.png");
    EXPECT_NE(grown.out.find("75% differs, in 1 region (x,y,width,height)\n  0,50,100,150: 15000 pixels"),
              std::string::npos)
        << grown.out;
}

TEST(Diff, NeverReplacesAnInputOrPassesABrokenLevel) {
    const Workspace workspace;
    workspace.write("old/art.png", greyPng(64, 48));
    EXPECT_EQ(diffOf(workspace, R"({"background": "art.png"})", "{}", "-o old/art.png").status, 2);
    EXPECT_EQ(workspace.read("old/art.png"), greyPng(64, 48));
    EXPECT_EQ(diffOf(workspace, "{}", "{}", "-o notes.txt").status, 2);
    EXPECT_EQ(diffOf(workspace, "{}", "{", "--exit-zero").status, 1);
}

}  // namespace
}  // namespace lightbake::test
