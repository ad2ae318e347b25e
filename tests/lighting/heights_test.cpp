// The sun, and lamps among walls of many heights, against a ray caster.
#include <gtest/gtest.h>

#include <functional>
#include <lightbake/engine/scene.hpp>
#include <lightbake/export.hpp>

#include "support/random_level.hpp"
#include "support/reference_heights.hpp"
#include "support/vector_widths.hpp"

namespace lightbake {
namespace {

using lighting::LightRows;
using test::Dice;
using test::Rgb;

constexpr Region view{-20, -20, 200, 200};
constexpr double softTolerance = 12.0 / 255;

Level darkLevel() {
    return {.settings = {.ambient = {0, 0, 0, 1}, .clip = Clip::Channels}};
}

/// It gives 1 all over the view.
Light evenLamp(Point position, float height, float softness = 0) {
    return {.position = position, .radius = 400, .shape = Shape::Hard, .softness = softness, .height = height};
}

Level randomTown(Dice& dice) {
    Level level = darkLevel();
    level.walls = test::randomWalls(dice, {0, 0, 160, 160}, 14, dice.oneIn(2) ? 4 : 0.25);
    level.walls.push_back({Circle{{dice.between(0, 160), dice.between(0, 160)}, dice.between(4, 20)}});
    test::giveRandomHeights(dice, level.walls);
    // One glass of three tiles, and two walls of unlike heights that share a seam.
    const Point at{4.0 * dice.below(30), 4.0 * dice.below(30)};
    for (int tile = 0; tile < 3; ++tile) {
        level.walls.push_back({.outline = Rect{at.x + 12 * tile, at.y + 4 * tile, 12, 8},
                               .id = "pane",
                               .height = 30,
                               .transmit = Color{0.9F, 0.5F, 0.2F}});
    }
    level.walls.push_back({.outline = Rect{at.y, at.x, 20, 4}, .height = 12});
    level.walls.push_back({.outline = Rect{at.y + 20, at.x, 20, 4}, .height = 44});
    level.settings.wallHeight = static_cast<float>(8 * (3 + dice.below(5)));
    if (dice.oneIn(3)) level.settings.wallFront = 6;
    return level;
}

Light lampInTheOpen(Dice& dice, const Level& level, float softness) {
    for (;;) {
        const Point at{dice.below(640) / 4.0 + 0.125, dice.below(640) / 4.0 + 0.0625};
        if (!test::insideSolid(level.walls, at))
            return evenLamp(at, static_cast<float>(dice.oneIn(2) ? 8 * dice.below(9) : dice.below(90)), softness);
    }
}

LightRows pictureOf(const Level& level, const Region& region = view) {
    LightRows rows;
    engine::Scene(level, {}).shade(region, rows);
    return rows;
}

double errorOf(const Color& light, const Rgb& expected) {
    return std::max(
        {std::abs(light.r - expected[0]), std::abs(light.g - expected[1]), std::abs(light.b - expected[2])});
}

/// Nearer than a circle is to its ring.
bool liesOnAnOutline(std::span<const Wall> walls, Point at) {
    std::vector<double> met;
    for (const Wall& wall : walls) {
        for (const Point way : {Point{0.08, 0.02}, Point{-0.02, 0.08}})
            test::meetOutline(wall.outline, at - way, at + way, met);
    }
    return !met.empty();
}

/// A pixel may differ if the edge of a shadow runs through it, but few do.
void expectToMatch(const Level& level, int stride, double tolerance, const std::function<Rgb(Point)>& reference) {
    const LightRows rows = pictureOf(level);
    int onEdges = 0;
    for (int cell = 0; cell < view.width * view.height; cell += stride) {
        const Color light = rows.at(cell % view.width, cell / view.width);
        const Point at{view.centerOf(view.x + cell % view.width), view.centerOf(view.y + cell / view.width)};
        const Rgb expected = reference(at);
        if (errorOf(light, expected) <= tolerance || liesOnAnOutline(level.walls, at)) continue;
        bool isOnEdge = false;
        for (int turn = 0; turn < 24; ++turn) {
            const Rgb beside = reference(at + headingOf(turn * 45 + 10) * (turn < 8 ? 0.01 : turn < 16 ? 0.1 : 0.5));
            isOnEdge =
                isOnEdge || (tolerance < softTolerance ? beside != expected : errorOf(light, beside) <= tolerance);
        }
        ASSERT_TRUE(isOnEdge) << "at " << at.x << "," << at.y << ": " << light.r << " " << light.g << " " << light.b
                              << " for " << expected[0] << " " << expected[1] << " " << expected[2] << "\n"
                              << exportLevel(level, ".");
        ++onEdges;
    }
    EXPECT_LE(onEdges, 2 + view.width * view.height / stride / 40);
}

void addRoofs(Dice& dice, Level& level) {
    for (Area& area : level.areas = test::randomAreas(dice, {100, 100}, 2)) {
        area.ambient.reset();
        area.roof = dice.oneIn(3) ? Area::atWallHeight : static_cast<float>(8 * (1 + dice.below(8)));
    }
}

TEST(Heights, HardLampsMatchARayCaster) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Level level = randomTown(dice);
        level.lights = {lampInTheOpen(dice, level, 0)};
        expectToMatch(level, 1, 1e-4,
                      [&](Point at) { return test::referenceLampSight(level, level.lights[0], at, 1); });
    }
}

TEST(Heights, SoftLampsMatchARayCaster) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Level level = randomTown(dice);
        level.lights = {lampInTheOpen(dice, level, static_cast<float>(dice.between(1, 14)))};
        expectToMatch(level, 173, softTolerance,
                      [&](Point at) { return test::referenceLampSight(level, level.lights[0], at, 800); });
    }
}

TEST(Heights, AHardSunMatchesARayCaster) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Level level = randomTown(dice);
        addRoofs(dice, level);
        level.settings.sun = {dice.oneIn(2) ? 45.F * static_cast<float>(dice.below(8)) : 360 * dice.share(),
                              dice.oneIn(3) ? 45.F * static_cast<float>(1 + dice.below(2)) : 5 + 84 * dice.share()};
        expectToMatch(level, 1, 1e-4, [&](Point at) { return test::referenceSunSight(level, at, 1); });
    }
}

TEST(Heights, ASoftSunMatchesARayCaster) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Level level = randomTown(dice);
        addRoofs(dice, level);
        level.settings.sun = {.angle = 360 * dice.share(),
                              .elevation = 10 + 80 * dice.share(),
                              .softness = dice.share() * (dice.oneIn(3) ? 90.F : 8.F)};
        expectToMatch(level, 173, softTolerance, [&](Point at) { return test::referenceSunSight(level, at, 800); });
    }
}

TEST(Heights, ASunInSideViewMatchesARayCaster) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Level level = randomTown(dice);
        const bool isSoft = seed % 3 == 0;
        level.settings.wallLightDepth = dice.oneIn(2) ? 0 : 6;
        level.settings.sun = {.angle = dice.oneIn(3) ? 90 : 360 * dice.share(),
                              .elevation = 0,
                              .softness = isSoft ? 90 * dice.share() : 0};
        expectToMatch(level, isSoft ? 173 : 3, isSoft || level.settings.wallLightDepth > 0 ? softTolerance : 1e-4,
                      [&](Point at) { return test::referenceSideSight(level, at, 800); });
    }
}

TEST(Heights, QueriesUnderARaisedWallAreOfTheFloor) {
    for (unsigned seed = 0; seed < 10; ++seed) {
        Dice dice(seed);
        Level level = randomTown(dice);
        level.settings.sun = {.angle = 360 * dice.share(), .elevation = 20 + 60 * dice.share(), .intensity = 0.5F};
        level.lights = {lampInTheOpen(dice, level, 0)};
        level.lights[0].intensity = 0.5F;
        const engine::Scene scene(level, {});
        int wrong = 0;
        for (int query = 0; query < 2000; ++query) {
            const Point at{dice.below(160) + 0.5, dice.below(160) + 0.5};
            Rgb expected = test::referenceLampSight(level, level.lights[0], at, 1, true);
            for (int channel = 0; channel < 3; ++channel)
                expected[channel] = (expected[channel] + test::referenceSunSight(level, at, 1, true)[channel]) / 2;
            wrong += errorOf(scene.lightAt(at), expected) > 1e-4;
        }
        EXPECT_LE(wrong, 6) << seed;
    }
}

TEST(Heights, ACellDoesNotDependOnTheRegion) {
    test::atEveryVectorWidth([] {
        for (unsigned seed = 0; seed < 12; ++seed) {
            Dice dice(seed);
            Level level = randomTown(dice);
            addRoofs(dice, level);
            const float softness = seed % 2 == 0 ? 0 : 5;
            level.settings.wallLightDepth = 5;
            level.settings.sun = {360 * dice.share(), seed % 3 == 0 ? 0.F : 40.F, {}, 0.4F, softness};
            level.lights = {evenLamp({dice.between(0, 160), dice.between(0, 160)}, 28, softness)};
            level.lights[0].intensity = 0.4F;
            const LightRows whole = pictureOf(level);
            const engine::Scene scene(level, {});
            LightRows part;
            for (int trial = 0; trial < 30; ++trial) {
                const Region cells{dice.below(140), dice.below(140), 1 + dice.below(40), 1 + dice.below(40)};
                scene.shade(cells, part);
                for (int cell = 0; cell < cells.width * cells.height; ++cell) {
                    const int x = cell % cells.width;
                    const int y = cell / cells.width;
                    ASSERT_EQ(part.at(x, y), whole.at(cells.x + x - view.x, cells.y + y - view.y))
                        << seed << " at " << cells.x + x << "," << cells.y + y;
                }
            }
        }
    });
}

float brightestIn(const Level& level, const Region& cells) {
    const LightRows rows = pictureOf(level, cells);
    float brightest = 0;
    for (int cell = 0; cell < cells.width * cells.height; ++cell)
        brightest = std::max(brightest, rows.at(cell % cells.width, cell / cells.width).r);
    return brightest;
}

TEST(Heights, NoSunLeaksIntoAShutHouse) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        Dice dice(seed);
        Level level = darkLevel();
        // Tiles of unlike heights, across a border of the squares that walls are joined in.
        for (int tile = 0; tile < 36; ++tile) {
            const int x = tile % 6;
            const int y = tile / 6;
            if (x % 5 == 0 || y % 5 == 0)
                level.walls.push_back({.outline = Rect{464 + 16.0 * x, 464 + 16.0 * y, 16, 16},
                                       .height = static_cast<float>(40 + 4 * dice.below(3))});
        }
        level.areas = {{.outline = Rect{480, 480, 32, 64}, .roof = 40},
                       {.outline = Rect{512, 480, 32, 64}, .roof = 40}};
        level.settings.sun = {.angle = 22.5F * static_cast<float>(dice.below(16)),
                              .elevation = 15.F * static_cast<float>(1 + dice.below(6)),
                              .softness = seed % 2 == 0 ? 0 : 30 * dice.share()};
        EXPECT_EQ(brightestIn(level, {480, 480, 64, 64}), 0) << seed;
        level.areas.pop_back();
        level.settings.sun.elevation = 80;
        EXPECT_GT(brightestIn(level, {480, 480, 64, 64}), 0.5) << seed;
    }
}

TEST(Heights, NoLampLeaksAtASeamOfUnlikeWalls) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        Dice dice(seed);
        Level level = darkLevel();
        for (int tile = -20; tile < 20; ++tile) {
            Wall& wall = level.walls.emplace_back(Wall{Rect{8.0 * tile, 0, 8, 4}});
            if (seed % 4 == 3) wall.outline = Line{{{8.0 * tile, 4}, {8.0 * tile + 8, 4}}};
            if (!dice.oneIn(3)) wall.height = static_cast<float>(28 + dice.below(6));
        }
        level.lights = {evenLamp({4.0 * dice.below(4), -40}, 32, seed % 2 == 0 ? 0 : 12 * dice.share())};
        EXPECT_EQ(brightestIn(level, {-60, 4, 120, 60}), 0) << seed;
    }
}

TEST(Heights, ShadowsEndWhereTheManualSays) {
    Level level = darkLevel();
    level.walls = {{.outline = Line{{{0, -99}, {0, 99}}}, .height = 60, .opening = Opening{10, 30}}};
    level.settings.sun = {.angle = 0, .elevation = 45};
    const auto litColumns = [&] {
        const LightRows rows = pictureOf(level, {0, 0, 100, 1});
        std::string changes;
        for (int x = 1; x < 100; ++x) changes += rows.at(x, 0).r == rows.at(x - 1, 0).r ? "" : std::to_string(x) + " ";
        return changes;
    };
    EXPECT_EQ(litColumns(), "10 30 60 ");
    level.settings.sun.intensity = 0;
    level.walls[0] = {.outline = level.walls[0].outline, .height = 10};
    level.lights = {evenLamp({-60, 0}, 30)};
    EXPECT_EQ(litColumns(), "30 ");
}

TEST(Heights, GlassTintsOnceIfItTouchesAndTwiceIfNot) {
    const auto redBehind = [](double gap) {
        Level level = darkLevel();
        level.lights = {evenLamp({480, 10}, 0)};
        for (const double x : {500.0, 520 + gap})
            level.walls.push_back({.outline = Rect{x, 0, 20, 20}, .transmit = Color{0.5F, 1, 1}});
        return brightestIn(level, {560, 10, 1, 1});
    };
    EXPECT_EQ(redBehind(0), 0.5F);
    EXPECT_EQ(redBehind(1), 0.25F);
}

TEST(Heights, AWindowHasAFaceAndTorchesAsItsWallDoes) {
    for (const float softness : {0.F, 4.F}) {
        Level level = darkLevel();
        level.settings.wallLightDepth = 6;
        level.walls = {{Rect{0, 20, 40, 10}}, {Rect{40, 20, 20, 10}}, {Rect{60, 20, 40, 10}}};
        level.lights = {evenLamp({50, 28}, 30, softness)};
        const LightRows shut = pictureOf(level, {40, 20, 20, 40});
        level.walls[1].opening = Opening{10, 40};
        const LightRows open = pictureOf(level, {40, 20, 20, 40});
        EXPECT_GT(open.at(10, 9).r, 0.5F);
        for (int cell = 0; cell < 20 * 40; ++cell)
            ASSERT_NEAR(open.at(cell % 20, cell / 20).r, shut.at(cell % 20, cell / 20).r, softTolerance)
                << softness << " " << cell;
    }
}

TEST(Heights, ALampOnAFrontCastsFromItsFoot) {
    Level level = darkLevel();
    level.walls = {{.outline = Rect{0, 0, 100, 40}, .front = 36}};
    level.lights = {evenLamp({50, 8}, 20)};
    EXPECT_EQ(brightestIn(level, {-50, -30, 200, 34}), 0);
    EXPECT_EQ(brightestIn(level, {10, 4, 1, 1}), 1);
    EXPECT_EQ(brightestIn(level, {50, 60, 1, 1}), 1);
}

TEST(Heights, ALampAboveItsWallCastsFromTheFootToo) {
    Level level = darkLevel();
    level.walls = {{.outline = Rect{0, 0, 100, 40}, .height = 50, .front = 36}};
    level.lights = {evenLamp({50, 8}, 60)};
    EXPECT_EQ(brightestIn(level, {50, 45, 1, 1}), 1);
    EXPECT_EQ(brightestIn(level, {20, 20, 1, 1}), 1);
    EXPECT_EQ(brightestIn(level, {0, -60, 100, 60}), 0);
}

TEST(Heights, InSideViewTheGroundGoesOnPastTheLevel) {
    Level level = darkLevel();
    level.walls = {{Rect{0, 40, 200, 10}}};
    level.settings.sun = {.angle = 90, .elevation = 0, .softness = 85};
    EXPECT_GT(brightestIn(level, {0, 50, 200, 50}), 0.2);
    level.size = Size{200, 100};
    EXPECT_EQ(brightestIn(level, {0, 50, 200, 50}), 0);
    EXPECT_EQ(brightestIn(level, {0, 39, 1, 1}), 1);
}

TEST(Heights, CastersShadowAsWallsDoOutsideTheirOutlines) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const std::vector<Outline> outlines{Circle{{80, 80}, 12}, Rect{70, 70, 24, 10},
                                            Line{{{60, 70}, {80, 90}, {100, 72}}},
                                            Polygon{{{60, 60}, {60, 100}, {100, 100}, {100, 60}, {80, 90}}}};
        Wall body{.outline = outlines[seed % 4], .height = 20};
        if (dice.oneIn(2)) body.transmit = Color{0.8F, 0.4F, 0.1F};
        const float softness = seed % 8 < 4 ? 0 : 5;
        Level level = darkLevel();
        if (seed < 8) level.lights = {evenLamp(Point{80, 80} + headingOf(360 * dice.share()) * 70, 45, softness)};
        if (seed >= 8)
            level.settings.sun = {
                .angle = 360 * dice.share(), .elevation = seed < 16 ? 30.F : 0.F, .softness = softness};
        engine::Scene scene(level, {});
        scene.setCaster(0, body, {}, 0);
        LightRows rows;
        scene.shade(view, rows);
        Level walled = level;
        walled.walls = {body};
        const LightRows expected = pictureOf(walled);
        int wrong = 0;
        for (int y = 0; y < view.height; ++y) {
            for (int x = 0; x < view.width; ++x) {
                const Point at{view.centerOf(view.x + x), view.centerOf(view.y + y)};
                if (liesOnAnOutline(walled.walls, at)) continue;
                const bool isInside = test::insideSolid(walled.walls, at);
                const Color color = isInside ? Color() : expected.at(x, y);
                wrong += errorOf(rows.at(x, y), {color.r, color.g, color.b}) > softTolerance;
            }
        }
        EXPECT_LE(wrong, 4);
    }
}

}  // namespace
}  // namespace lightbake
