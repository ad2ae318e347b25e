// Casters as a game uses them: calls, owners, limits, saves and the commands that read those.
#include <gtest/gtest.h>

#include <cmath>
#include <lightbake/engine/world.hpp>
#include <lightbake/light_manager.hpp>
#include <lightbake/limits.hpp>
#include <numbers>

#include "support/random_level.hpp"
#include "support/workspace.hpp"

namespace lightbake {
namespace {

constexpr const char* lampInTheDark =
    R"({"size": [200, 100], "ambient": "black", "lights": [{"id": "lamp", "x": 20, "y": 50, "radius": 400}]})";

/// A lamp, and a body between it and `behind`.
class Casting : public testing::Test {
protected:
    Casting() {
        EXPECT_TRUE(lights.loadFromMemory(lampInTheDark));
        lamp = lights.findLight("lamp");
        body = lights.addCaster({.outline = Circle{{}, 10}, .id = "body", .data = R"({"hp":3})"}, {80, 50});
    }

    [[nodiscard]] bool isShadowed() const { return lights.brightnessAt(behind) == 0; }
    [[nodiscard]] bool errorHas(std::string_view words) const {
        return lights.getLastError().find(words) != std::string::npos;
    }

    const sf::Vector2f behind{150, 50};
    LightManager lights;
    LightHandle lamp;
    CasterHandle body;
};

Polygon ringOf(std::size_t count) {
    Polygon ring;
    for (std::size_t index = 0; index < count; ++index) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(index) / static_cast<double>(count);
        ring.points.push_back({20 * std::cos(angle), 20 * std::sin(angle)});
    }
    return ring;
}

/// The wall that stands where a polygonal caster does.
Wall wallAt(Polygon polygon, sf::Vector2f position, double degrees) {
    const double cos = std::cos(degrees * std::numbers::pi / 180);
    const double sin = std::sin(degrees * std::numbers::pi / 180);
    for (Point& p : polygon.points) p = {position.x + p.x * cos - p.y * sin, position.y + p.x * sin + p.y * cos};
    return {polygon};
}

TEST(Casters, ShadowAsWallsInTheirPlacesWouldInAnyUnit) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        test::Dice dice(seed);
        const float unit = seed % 2 == 0 ? 1 : 16;
        const Level level{.lights = {{.position = {0, 0}, .radius = 500}}};
        LightManager lights;
        ASSERT_TRUE(lights.loadFromLevel(level) && lights.setPixelsPerUnit(unit));

        const Polygon dart{{{30, 0}, {-20, 18}, {-8, 0}, {-20, -12}}};
        Polygon inUnits = dart;
        for (Point& point : inUnits.points) point = point * (1 / unit);
        Level walled = level;
        CasterHandle last;
        for (int count = 0; count < 4; ++count) {
            const sf::Vector2f position{60 + dice.share() * 120, dice.share() * 200 - 100};
            const float degrees = dice.share() * 720 - 360;
            last = lights.addCaster({inUnits});
            ASSERT_TRUE(lights.setTransform(last, position / unit, degrees));
            walled.walls.push_back(wallAt(dart, position, degrees));
        }
        Level withoutLast = walled;
        withoutLast.walls.pop_back();

        int wrong = 0;
        int shadowed = 0;
        for (int probe = 0; probe < 400; ++probe) {
            const Point at{dice.below(300) + 0.5, dice.below(300) - 149.5};
            if (test::insideSolid(walled.walls, at)) continue;
            const float wanted = test::referenceLight(walled, at).g;
            shadowed += wanted < test::referenceLight(level, at).g ? 1 : 0;
            wrong += std::abs(lights.lightAt(toSfml(at) / unit).g - wanted) > 0.01 ? 1 : 0;
            const float leftOut = lights.lightAt(toSfml(at) / unit, last).g;
            wrong += std::abs(leftOut - test::referenceLight(withoutLast, at).g) > 0.01 ? 1 : 0;
        }
        EXPECT_EQ(wrong, 0) << "seed " << seed;
        EXPECT_GT(shadowed, 20) << "seed " << seed;
    }
}

TEST(Casters, OneBehindTheWallOfASconceCastsNothingIntoTheRoom) {
    for (const float softness : {12.F, 40.F}) {
        LightManager lights;
        lights.setAmbient(sf::Color::Black);
        lights.addWall({Rect{-1000, -4, 2000, 4}});
        lights.createLight({.position = {0, 2}, .radius = 600, .shape = Shape::Hard, .softness = softness});
        const CasterHandle guard = lights.addCaster({Circle{{}, 12}}, {softness + 22, -16.5F});
        for (int y = 0; y < 60; ++y) ASSERT_EQ(lights.brightnessAt({300, static_cast<float>(y)}), 1) << y;

        lights.setTransform(guard, {100, 100});
        int inPenumbra = 0;
        for (int y = 100; y < 400; ++y) {
            const float brightness = lights.brightnessAt({250, static_cast<float>(y)});
            inPenumbra += brightness > 0.1F && brightness < 0.9F;
        }
        EXPECT_GT(inPenumbra, 30) << "in the room its shadow is still soft";
    }
}

TEST(Casters, TheSameTransformAgainIsNoMove) {
    engine::World world(nullptr);
    const CasterHandle still = world.casters().add({{Circle{{}, 5}}});
    const CasterHandle turning = world.casters().add({{Circle{{}, 5}}});
    for (int draw = 0; draw < 20; ++draw) {
        world.casters().setTransform(still, {3, 4}, 10);
        world.casters().setTransform(turning, {3, 4}, static_cast<float>(draw));
        world.scene().countDraw();
    }
    EXPECT_FALSE(world.scene().isCasterBusy(still.index));
    EXPECT_TRUE(world.scene().isCasterBusy(turning.index));
}

TEST_F(Casting, OnlyALiveHandleIsLeftOutAndSightPasses) {
    EXPECT_TRUE(isShadowed());
    EXPECT_TRUE(lights.lightsAt(behind).empty());
    EXPECT_GT(lights.brightnessAt(behind, body), 0.5);
    EXPECT_EQ(lights.lightsAt(behind, body).size(), 1U);
    EXPECT_TRUE(lights.canSee({20, 50}, behind));
    EXPECT_FALSE(lights.isSolidAt({80, 50}));

    ASSERT_TRUE(lights.removeCaster(body));
    EXPECT_FALSE(isShadowed());
    ASSERT_EQ(lights.addCaster({Circle{{}, 10}}, {80, 50}).index, body.index);
    EXPECT_EQ(lights.brightnessAt(behind, body), 0);
}

TEST_F(Casting, ADisabledOneCastsNothingButMovesAndKeepsItsLights) {
    const CasterHandle off = lights.addCaster({.outline = Circle{{}, 10}, .enabled = false}, {50, 50});
    lights.setEnabled(body, false);
    EXPECT_FALSE(isShadowed());
    EXPECT_TRUE(lights.removeCaster(off));
    lights.setTransform(body, {80, 0});
    lights.setEnabled(body, true);
    EXPECT_FALSE(isShadowed());
    lights.setTransform(body, {80, 50});
    EXPECT_TRUE(isShadowed());

    lights.setOwner(lamp, body);
    lights.setEnabled(body, false);
    lights.setEnabled(body, true);
    EXPECT_FALSE(isShadowed());
}

TEST_F(Casting, OwningEndsWithANullHandleOrWithEitherOfTheTwo) {
    ASSERT_TRUE(lights.setOwner(lamp, body));
    EXPECT_FALSE(isShadowed());
    ASSERT_TRUE(lights.setOwner(lamp, {}));
    EXPECT_TRUE(isShadowed());

    // A light that was given away does not lose its new owner with the old.
    const CasterHandle first = lights.addCaster({Circle{{}, 1}});
    lights.setOwner(lamp, first);
    lights.setOwner(lamp, body);
    lights.removeCaster(first);
    EXPECT_EQ(lights.getOwner(lamp), body);

    // Nor does the next in a slot inherit anything.
    lights.removeCaster(body);
    body = lights.addCaster({Circle{{}, 10}}, {80, 50});
    EXPECT_TRUE(isShadowed());
    lights.setOwner(lamp, body);
    const Light copy = *lights.getLight(lamp);
    lights.removeLight(lamp);
    EXPECT_FALSE(lights.getOwner(lights.createLight(copy)));
    EXPECT_TRUE(isShadowed());
}

TEST_F(Casting, OwningSurvivesSetLightAndAReloadThatReadsImagesAgain) {
    const test::Workspace folder;
    std::filesystem::copy(test::sourceFolder() / "tests/frozen/0.1.0/files/pane.png", folder / "pane.png");
    const std::string start = R"({"lights": [{"id": "lamp", "x": 20, "y": 50, "shape": "pane.png", "radius": )";
    ASSERT_TRUE(lights.loadFromFile(folder.write("level.json", start + "90}]}")));
    ASSERT_TRUE(lights.setOwner(lamp, body));
    Light changed = *lights.getLight(lamp);
    changed.intensity = 2;
    ASSERT_TRUE(lights.setLight(lamp, changed));
    EXPECT_EQ(lights.getOwner(lamp), body);

    folder.write("level.json", start + "300}]}");
    ASSERT_TRUE(lights.reloadIfChanged());
    EXPECT_EQ(lights.getLight(lamp)->radius, 300);
    EXPECT_EQ(lights.getOwner(lamp), body);
}

TEST_F(Casting, ReadsBackInTheGamesUnitAndClearRemovesIt) {
    EXPECT_EQ(lights.findCaster("BODY"), body);
    lights.setPixelsPerUnit(10);
    lights.setTransform(body, {3, 4}, 45);
    const Caster wanted{{.outline = Circle{{}, 1}, .id = "body", .data = R"({"hp":3})"}, {3, 4}, 45};
    EXPECT_TRUE(lights.getCaster(body) == wanted);
    lights.clear();
    EXPECT_FALSE(lights.contains(body));
    EXPECT_TRUE(lights.getCasters().empty());
    EXPECT_FALSE(lights.findCaster("body"));
}

TEST_F(Casting, EachRefusalSaysWhyAndChangesNothing) {
    const std::string before = lights.saveToMemory();
    EXPECT_TRUE(!lights.addCaster({Circle{{}, -1}}) && errorHas("negative size"));
    EXPECT_TRUE(!lights.addCaster({Circle{{}, 1}}, {2e6F, 0}) && errorHas("\"position\" takes"));
    EXPECT_TRUE(!lights.setTransform(body, {1, 1}, INFINITY) && errorHas("\"degrees\" takes"));
    EXPECT_TRUE(!lights.setTransform(body, {NAN, 1}) && errorHas("\"position\" takes"));
    EXPECT_TRUE(!lights.findCaster("bodi") && errorHas("type \"body\""));
    EXPECT_TRUE(!lights.setEnabled(CasterHandle{}, true) && errorHas("caster's handle is null"));
    EXPECT_TRUE(!lights.setOwner({}, body) && errorHas("light's handle is null"));
    LightManager other;
    const CasterHandle foreign = other.addCaster({Circle{{}, 1}});
    EXPECT_TRUE(!lights.setOwner(lamp, foreign) && errorHas("caster's handle is stale"));
    EXPECT_FALSE(lights.removeCaster(foreign) || lights.getCaster(foreign));
    EXPECT_EQ(lights.saveToMemory(), before);
}

TEST_F(Casting, PointsAreLimitedInCallsLevelsAndFiles) {
    EXPECT_TRUE(!lights.addCaster({ringOf(limits::casterPoints + 1)}) && errorHas("at most 1024 points"));
    ASSERT_TRUE(lights.addCaster({ringOf(limits::casterPoints)}));
    LightManager other;
    std::string saved = lights.saveToMemory();
    EXPECT_TRUE(other.loadFromMemory(saved));
    const std::string_view start = R"("polygon": [)";
    const Result loaded = other.loadFromMemory(saved.insert(saved.find(start) + start.size(), "[0, 0], "));
    ASSERT_FALSE(loaded);
    EXPECT_EQ(loaded.diagnostics.front().code, "limit-exceeded");

    Level level = lights.getSnapshot();
    level.savedGame->casters.back().caster.wall.outline = ringOf(limits::casterPoints + 1);
    EXPECT_FALSE(other.loadFromLevel(level));
}

TEST_F(Casting, TheirNumberIsLimitedInCallsAndLoads) {
    const Wall dot{Circle{{}, 1}};
    for (std::size_t count = 1; count < limits::casters; ++count) ASSERT_TRUE(lights.addCaster(dot));
    EXPECT_TRUE(!lights.addCaster(dot) && errorHas("casters in all"));

    std::string saved = lights.saveToMemory();
    LightManager other;
    const CasterHandle own = other.addCaster(dot);
    EXPECT_FALSE(other.loadFromMemory(saved));
    other.removeCaster(own);
    EXPECT_TRUE(other.loadFromMemory(saved));
    EXPECT_TRUE(other.loadFromLevel(other.getSnapshot()));

    const std::string_view start = R"("casters": [)";
    EXPECT_FALSE(other.loadFromMemory(saved.insert(saved.find(start) + start.size(), "{}, ")));
    EXPECT_NE(other.getLastError().find("at most 100000 casters"), std::string::npos) << other.getLastError();
}

TEST_F(Casting, ALoadReplacesThoseOfASaveAndKeepsTheGames) {
    const std::string unowned = lights.saveToMemory();
    lights.setOwner(lamp, body);
    const std::string owned = lights.saveToMemory();
    lights.clear();
    const CasterHandle own = lights.addCaster({Circle{{}, 1}});

    ASSERT_TRUE(lights.loadFromMemory(owned));
    body = lights.findCaster("body");
    EXPECT_FALSE(isShadowed());
    ASSERT_TRUE(lights.loadFromMemory(unowned));
    EXPECT_TRUE(isShadowed());
    EXPECT_EQ(lights.getCasters(), (std::vector{own, body}));
    ASSERT_TRUE(lights.loadFromMemory(lampInTheDark));
    EXPECT_EQ(lights.getCasters(), std::vector{own});
}

TEST_F(Casting, AReloadOfASaveChangesOnlyTheCastersThatWereEdited) {
    const test::Workspace folder;
    lights.addCaster({.outline = Circle{{}, 7}, .id = "other"});
    ASSERT_TRUE(lights.saveToFile(folder / "slot.json"));
    lights.clear();
    ASSERT_TRUE(lights.loadFromFile(folder / "slot.json"));
    ASSERT_TRUE(lights.saveToFile(folder / "slot.json"));
    lamp = lights.findLight("lamp");
    body = lights.findCaster("body");
    lights.setTransform(body, {5, 6});
    lights.setOwner(lamp, body);

    std::string text = folder.read("slot.json");
    folder.write("slot.json", text.replace(text.find("7]"), 1, "17"));
    ASSERT_TRUE(lights.reloadIfChanged());
    EXPECT_EQ(lights.getCasters().size(), 2U);
    EXPECT_EQ(std::get<Circle>(lights.getCaster(lights.findCaster("other"))->wall.outline).radius, 17);
    EXPECT_EQ(lights.getCaster(body)->position, (Point{5, 6}));
    EXPECT_EQ(lights.getOwner(lamp), body);
}

TEST_F(Casting, ADamagedOneInASaveIsRefused) {
    const auto loads = [this](const std::string& casters) {
        return static_cast<bool>(lights.loadFromMemory(
            R"({"lights": [{"x": 0, "y": 0}], "saved_game": {"microseconds": 0, "casters": )" + casters + "}}"));
    };
    EXPECT_TRUE(loads(R"([{"wall": {"circle": [0, 0, 1]}, "position": [0, 0], "angle": 0, "lights": [0]}])"));
    for (const char* casters :
         {"1", "[1]", R"([{"position": [0, 0], "angle": 0, "lights": []}])",
          R"([{"wall": {"circle": [0, 0, -1]}, "position": [0, 0], "angle": 0, "lights": []}])",
          R"([{"wall": {"circle": [0, 0, 1]}, "position": [0, 1e9], "angle": 0, "lights": []}])",
          R"([{"wall": {"circle": [0, 0, 1]}, "position": [0, 0], "angle": "up", "lights": []}])",
          R"([{"wall": {"circle": [0, 0, 1]}, "position": [0, 0], "angle": 0, "lights": [1]}])"}) {
        EXPECT_FALSE(loads(casters)) << casters;
    }
}

TEST_F(Casting, CommandsThatShowASaveShowThemAndThoseThatJudgeItDoNot) {
    const test::Workspace folder;
    Level level = lights.getSnapshot();
    level.zones.push_back({.outline = Rect{140, 48, 20, 4}, .min = 0.5F});
    lights.clear();
    ASSERT_TRUE(lights.loadFromLevel(level) && lights.saveToFile(folder / "with.json"));
    lights.removeCaster(lights.findCaster("body"));
    ASSERT_TRUE(lights.saveToFile(folder / "without.json"));
    const auto run = [&folder](const std::string& arguments) {
        const test::Outcome outcome = folder.run("lightbake " + arguments);
        EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.out << outcome.err;
        return outcome.out;
    };
    const auto tilesIn = [&folder](const std::filesystem::path& bake) {
        std::string bytes;
        for (const std::string& name : folder.list(bake)) {
            if (name.ends_with(".png")) bytes += folder.read(bake / name);
        }
        return bytes;
    };
    run("preview with.json -o with.png");
    run("preview without.json -o without.png");
    EXPECT_NE(folder.read("with.png"), folder.read("without.png"));
    EXPECT_EQ(run("probe with.json 150 50").find("lamp"), std::string::npos);
    EXPECT_NE(run("probe without.json 150 50").find("lamp"), std::string::npos);
    for (const std::string file : {"with.json", "without.json"}) {
        run("validate " + file);
        run("bake " + file);
    }
    EXPECT_NE(tilesIn("with.lightmap"), "");
    EXPECT_EQ(tilesIn("with.lightmap"), tilesIn("without.lightmap"));
    const std::string diff = folder.run("lightbake diff without.json with.json").out;
    EXPECT_TRUE(diff.starts_with("casters: 1 added, 0 removed, 0 changed\npicture: ")) << diff;
    EXPECT_NE(diff.find("% differs"), std::string::npos) << diff;

    ASSERT_EQ(folder.run("lightbake export with.json -o copy.json").status, 0);
    ASSERT_TRUE(lights.loadFromFile(folder / "copy.json"));
    EXPECT_TRUE(isShadowed());
}

}  // namespace
}  // namespace lightbake
