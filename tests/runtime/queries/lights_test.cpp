#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <lightbake/engine/caster_store.hpp>
#include <lightbake/engine/scene.hpp>
#include <lightbake/light_manager.hpp>
#include <lightbake/limits.hpp>

#include "runtime/random_game.hpp"

namespace lightbake {
namespace {

#ifndef _WIN32
// SFML aborts if it is asked for a texture with no display, so no test of this program can touch OpenGL unseen.
[[maybe_unused]] const int withoutDisplay = unsetenv("DISPLAY");
#endif

LightManager inTheDark() {
    LightManager lights;
    lights.setAmbient(sf::Color::Black);
    return lights;
}

TEST(Lights, ShineWhereTheyAreAndNotWhereTheyWere) {
    LightManager lights = inTheDark();
    const LightHandle torch = lights.createLight({400.5F, 300.5F});
    EXPECT_FLOAT_EQ(lights.brightnessAt({400, 300}), 1);
    EXPECT_NEAR(lights.brightnessAt({464, 300}), 0.75 * 0.75, 1e-4);  // Half way to the default radius.

    ASSERT_TRUE(lights.setPosition(torch, {-899.5F, 0.5F}));
    ASSERT_TRUE(lights.setColor(torch, sf::Color::Red));
    EXPECT_EQ(lights.brightnessAt({400, 300}), 0);
    EXPECT_EQ(toSfml(lights.lightAt({-900, 0})), sf::Color::Red);

    ASSERT_TRUE(lights.setEnabled(torch, false));
    EXPECT_EQ(lights.brightnessAt({-900, 0}), 0);
}

TEST(Lights, AStaleHandleNeverNamesANewerLight) {
    LightManager lights = inTheDark();
    const LightHandle old = lights.createLight(sf::Vector2f{});
    ASSERT_TRUE(lights.removeLight(old));
    const LightHandle newer = lights.createLight(sf::Vector2f{5, 5});
    ASSERT_EQ(newer.index, old.index);

    for (const LightHandle stale : {old, LightHandle{}, LightHandle{99, 1}}) {
        EXPECT_FALSE(lights.setPosition(stale, {900, 900}) || lights.setLight(stale, {}) || lights.removeLight(stale) ||
                     lights.getLight(stale));
    }
    EXPECT_EQ(lights.getLight(newer)->position, (Point{5, 5}));

    lights.clear();
    EXPECT_NE(lights.createLight(sf::Vector2f{}), newer);
    EXPECT_FALSE(lights.contains(newer));
}

TEST(Lights, AHandleWorksOnlyOnItsOwnManagerAndFollowsAMove) {
    LightManager lights;
    LightManager other;
    const LightHandle mine = lights.createLight(sf::Vector2f{1, 1});
    const LightHandle theirs = other.createLight(sf::Vector2f{2, 2});
    const WallHandle myWall = lights.addWall({Rect{0, 0, 1, 1}});
    other.addWall({Rect{5, 5, 1, 1}});
    EXPECT_FALSE(lights.contains(theirs) || other.removeLight(mine) || other.removeWall(myWall));

    lights = std::move(other);
    EXPECT_FALSE(lights.contains(mine) || lights.getWall(myWall));
    EXPECT_EQ(lights.getLight(theirs)->position, (Point{2, 2}));
}

TEST(Lights, ATorchInAWallChangesSidesWhenItIsTurned) {
    LightManager lights = inTheDark();
    lights.addWall({Rect{-500, -8, 1000, 16}});
    const LightHandle torch = lights.createLight(sf::Vector2f{});
    EXPECT_TRUE(lights.brightnessAt({0, 30}) > 0 && lights.brightnessAt({0, -30}) == 0);
    lights.setAngle(torch, -90);
    EXPECT_TRUE(lights.brightnessAt({0, 30}) == 0 && lights.brightnessAt({0, -30}) > 0);
}

TEST(Lights, NumbersThatCannotBeUsedChangeNothing) {
    LightManager lights = inTheDark();
    const LightHandle torch = lights.createLight(sf::Vector2f{});
    const Light before = *lights.getLight(torch);
    constexpr auto farthest = static_cast<float>(limits::coordinate);
    constexpr auto widest = static_cast<float>(limits::reach);

    EXPECT_FALSE(lights.setPosition(torch, {NAN, 0}) || lights.setPosition(torch, {0, farthest + 1}) ||
                 lights.setRadius(torch, widest + 1) || lights.setIntensity(torch, INFINITY) ||
                 lights.setAngle(torch, NAN) || lights.setLight(torch, {.orbit = {10, 0}}) ||
                 lights.createLight(sf::Vector2f{INFINITY, 0}) || lights.addWall({Line{{{0, 0}}}}) ||
                 lights.addWall({Rect{0, NAN, 5, 5}}) || lights.setSettings({.pixelSize = 0}) ||
                 lights.loadFromLevel({.lights = {{.radius = NAN}}}));
    EXPECT_EQ(lights.getLight(torch), before);
    EXPECT_EQ(lights.brightnessAt({NAN, 0}), 0);

    EXPECT_TRUE(lights.setPosition(torch, {0, farthest}) && lights.setRadius(torch, widest));
    EXPECT_NEAR(lights.brightnessAt({widest / 2, farthest}), 0.75 * 0.75, 1e-3);
    EXPECT_TRUE(lights.setRadius(torch, -0.5F)) << "a flash may fade past nothing";
    EXPECT_EQ(lights.brightnessAt({0, farthest}), 0);
}

TEST(Lights, AreAtMostAMillion) {
    LightManager lights;
    const auto load = [&](std::size_t count) {
        return lights.loadFromLevel({.lights = std::vector<Light>(count, {.enabled = false})});
    };
    EXPECT_EQ(load(limits::lights + 1).diagnostics.at(0).code, "limit-exceeded");
    ASSERT_TRUE(load(limits::lights));
    EXPECT_FALSE(lights.createLight(sf::Vector2f{}));
    lights.removeLight(lights.findLevelLight(0));
    EXPECT_TRUE(lights.createLight(sf::Vector2f{}));
}

TEST(Lights, ComeFromTheLevelsPresetsAndAreFoundByName) {
    LightManager lights;
    ASSERT_TRUE(lights.loadFromMemory(R"({
        "ambient": "black", "defaults": {"radius": 40}, "presets": {"Torch": {"color": "lime"}},
        "lights": [{"id": "hall", "x": 0, "y": 0, "group": "lamps", "enabled": false}]})"));
    EXPECT_EQ(lights.getLight(lights.createLight(sf::Vector2f{500, 0}))->radius, 40);
    EXPECT_EQ(toSfml(lights.getLight(lights.createLight({900, 0}, "TORCH"))->color), sf::Color::Green);
    EXPECT_FALSE(lights.createLight({0, 0}, "candle") || lights.findLight("attic") || lights.findLight("") ||
                 lights.setGroupEnabled("alarms", true));
    EXPECT_EQ(lights.findLight("hall"), lights.findLevelLight(0));

    EXPECT_EQ(lights.brightnessAt({0, 0}), 0);
    EXPECT_TRUE(lights.setGroupEnabled("lamps", true));
    EXPECT_GT(lights.brightnessAt({0, 0}), 0.99);
}

TEST(Lights, KeepTheirFlickerWhileCarried) {
    LightManager lights = inTheDark();
    const LightHandle torch = lights.createLight({.position = {0.5, 0.5}, .flicker = {.amount = 1}});
    lights.createLight({.position = {900.5, 0.5}, .flicker = {.amount = 1}});
    lights.update(sf::seconds(1.3F));
    const float before = lights.brightnessAt({0, 0});
    EXPECT_NE(lights.brightnessAt({900, 0}), before);
    lights.setPosition(torch, {300.5F, 0.5F});
    EXPECT_EQ(lights.brightnessAt({300, 0}), before);
}

TEST(Lights, TellWhereTheirAnimationHasThem) {
    LightManager lights;
    const LightHandle guard =
        lights.createLight({.position = {100, 100}, .spread = 40, .pulse = {0.5F, 2}, .orbit = {30, 4}, .spin = 20});
    lights.setTime(sf::seconds(1));
    EXPECT_EQ(lights.getPosedLight(guard),
              (Light{.position = {100, 130}, .intensity = 0.5F, .angle = 20, .spread = 40}));
}

TEST(Walls, BlockLightUntilTheyAreOpenedDugOrRemoved) {
    LightManager lights = inTheDark();
    lights.createLight({.position = {305, 15}});
    const auto isLit = [&] { return lights.brightnessAt({355, 15}) > 0; };
    ASSERT_TRUE(isLit());

    const WallHandle door = lights.addWall({Rect{320, -200, 5, 400}, "door"});
    EXPECT_TRUE(!isLit() && lights.isSolidAt({322, 0}) && !lights.isSolidAt({326, 0}));
    EXPECT_TRUE(lights.setWallEnabled("door", false) && isLit() && !lights.isSolidAt({322, 0}));
    EXPECT_TRUE(lights.setWallEnabled(lights.findWall("door"), true) && !isLit());
    EXPECT_TRUE(lights.removeWall(door) && isLit());
    EXPECT_FALSE(lights.removeWall(door) || lights.setWallEnabled("door", true));

    // The grid is kept in strips of 32 cells.
    for (const unsigned wall : {31U, 32U, 33U}) {
        lights.setWallGrid({70, 3}, {10, 10}, [=](unsigned x, unsigned) { return x == wall; });
        EXPECT_FALSE(isLit());
        lights.setWallGrid({70, 3}, {10, 10}, [=](unsigned x, unsigned y) { return x == wall && y != 1; });
        EXPECT_TRUE(isLit());
    }
    lights.setWallGrid({70, 1}, {10, 10}, [](unsigned x, unsigned) { return x > 0; }, {320, 10});
    EXPECT_FALSE(isLit());
    lights.setWallGrid({}, {}, {});
    EXPECT_TRUE(isLit());
}

TEST(Walls, AGridIsHeldToTheLimitsOnCellsAndEdges) {
    // Each solid cell of these stripes has four edges, so the grid is refused soon after the millionth.
    const auto cellsAskedOf = [](sf::Vector2u cells) {
        std::uint64_t asked = 0;
        EXPECT_FALSE(LightManager().setWallGrid(cells, {1, 1}, [&](unsigned, unsigned) { return ++asked % 2 == 0; }));
        return asked;
    };
    EXPECT_EQ(cellsAskedOf({16'385, 16'384}), 0U);
    EXPECT_EQ(cellsAskedOf({16'384, 16'384}), limits::wallEdges / 2 + 32) << "cells are read in strips of 32";
}

TEST(Walls, ThoseThatTheGameAddsAreHeldToTheLimitOnEdges) {
    Polygon zigzag;
    for (std::size_t i = 0; i < limits::wallEdges - 4; ++i)
        zigzag.points.push_back({static_cast<double>(i) / 8, static_cast<double>(i % 2)});
    LightManager lights;
    ASSERT_TRUE(lights.addWall({zigzag}));
    const WallHandle last = lights.addWall({Rect{0, 9, 5, 5}});
    EXPECT_TRUE(last);
    EXPECT_FALSE(lights.addWall({Rect{9, 9, 5, 5}}));
    lights.removeWall(last);
    EXPECT_TRUE(lights.addWall({Rect{9, 9, 5, 5}}));
}

TEST(Queries, MatchThePreviewsSceneAfterAnyCalls) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        test::RandomGame game(seed);
        ASSERT_TRUE(game.isLoaded);
        if (seed % 3 == 0) game.lights.setMemoryBudget(0);
        for (int call = 0; call < 60; ++call) {
            game.step();
            const Level level = game.lights.getSnapshot();
            engine::Scene scene(level, {});
            engine::addSavedCasters(scene);
            scene.setTime(static_cast<double>(game.lights.getTime().asMicroseconds()) / 1e6);
            for (int probe = 0; probe < 20; ++probe) {
                const sf::Vector2f point = game.anyPoint();
                const Color got = game.lights.lightAt(point);
                const Color wanted = scene.lightAt(fromSfml(point));
                ASSERT_LT(std::abs(got.r - wanted.r) + std::abs(got.g - wanted.g) + std::abs(got.b - wanted.b), 1e-4)
                    << "seed " << seed << ", call " << call << ", at " << point.x << "," << point.y;
            }
        }
    }
}

}  // namespace
}  // namespace lightbake
