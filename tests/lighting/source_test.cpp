// The shadows of lights that have a source.
#include <gtest/gtest.h>
#include <lightbake/fields.hpp>

#include <lightbake/engine/scene.hpp>
#include <lightbake/export.hpp>

#include "support/random_level.hpp"
#include "support/vector_widths.hpp"

namespace lightbake {
namespace {

using lighting::LightRows;
using test::Dice;

/// Its light gives 1 for 160 px round the source, so a picture shows what is seen.
Level levelWithSource(Point position, Outline source, std::vector<Wall> walls) {
    return {.settings = {.ambient = {0, 0, 0, 1}},
            .lights = {{.position = position, .radius = 200, .shape = Shape::Hard, .source = std::move(source)}},
            .walls = std::move(walls)};
}

LightRows shaded(const Level& level, const Region& cells) {
    LightRows rows;
    engine::Scene(level, {}).shade(cells, rows);
    return rows;
}

std::pair<float, float> rangeIn(const Level& level, const Region& cells) {
    const LightRows rows = shaded(level, cells);
    std::pair<float, float> range{1, 0};
    for (int cell = 0; cell < cells.width * cells.height; ++cell) {
        const float value = rows.at(cell % cells.width, cell / cells.width).r;
        EXPECT_FALSE(std::isnan(value));
        range = {std::min(range.first, value), std::max(range.second, value)};
    }
    return range;
}

float lightOn(const Level& level, int x, int y) {
    return rangeIn(level, {x, y, 1, 1}).first;
}

TEST(Source, ItsShadowsMatchARayCaster) {
    for (unsigned seed = 0; seed < 16; ++seed) {
        Dice dice(seed);
        const std::vector<Outline> sources{Line{{{-25, 3}, {24, -6}}}, Rect{-20, -8, 40, 16},
                                           Line{{{-22, 10}, {0, -12}, {22, 9}}},
                                           Line{{{-24, 6}, {-9, -2}, {8, -3}, {24, 5}}}};
        std::vector<Wall> walls = test::randomWalls(dice, {0, 0, 200, 200}, 16, 0.25);
        std::erase_if(walls, [](const Wall& wall) {
            return extentOf(wall.outline).touches(Box::around({100, 100}, 27));
        });
        Level level = levelWithSource({100, 100}, sources[seed % 4], walls);
        level.lights[0].angle = seed < 4 ? 0 : 360 * dice.share();
        const LightRows rows = shaded(level, {0, 0, 200, 200});
        // Lines overshoot their ends to close cracks, which shows in a penumbra right beside an end.
        for (Wall& wall : level.walls) {
            auto* line = std::get_if<Line>(&wall.outline);
            for (int end = 0; line && end < 2; ++end, std::ranges::reverse(line->points)) {
                const Point along = line->points[0] - line->points[1];
                line->points[0] = line->points[0] + along * (3 / (256 * length(along)));
            }
        }
        for (int cell = 0; cell < 200 * 200; cell += 331) {
            const int x = cell % 200;
            const int y = cell / 200;
            const Point at{x + 0.5, y + 0.5};
            const bool isOnWall =
                test::insideSolid(walls, at + Point{0.01, 0.003}) != test::insideSolid(walls, at - Point{0.01, 0.003});
            if (isOnWall) continue;
            ASSERT_NEAR(rows.at(x, y).r, test::referenceLight(level, at).r, 1.0 / 255) << x << "," << y << "\n"
                                                                                       << exportLevel(level, ".");
        }
    }
}

TEST(Source, NoLightPassesAWallThatHidesAllOfIt) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        Dice dice(seed);
        // A box that fits closely, of lines or solids, low enough to cast volumes or not.
        const Outline source = test::randomSource(dice, seed % 2 == 0 ? 20 : 300);
        const Box box = extentOf(source).grown(0.5);
        std::vector<Wall> walls;
        const auto corners = cornersOf({box.left, box.top, box.width(), box.height()});
        for (std::size_t i = 0; i < 4; ++i) {
            const Box edge = Box::between(corners[i], corners[(i + 1) % 4]).grown(0.25);
            walls.push_back({seed % 3 == 0 ? Outline(Line{{corners[i], corners[(i + 1) % 4]}})
                                           : Rect{edge.left, edge.top, edge.width(), edge.height()}});
            if (seed % 5 == 0) walls.back().opening = Opening{40, 50};
        }
        Level level = levelWithSource({}, source, walls);
        level.lights[0].radius = 60;
        level.lights[0].height = seed % 10 == 0 ? 38 : 0;
        const Region inside = Region::within(box.grown(1), 1);
        for (const Region& beyond : {Region{inside.x - 40, inside.y - 40, inside.width + 80, 40},
                                     Region{inside.right(), inside.y, 40, inside.height + 40}})
            EXPECT_EQ(rangeIn(level, beyond).second, 0) << seed;
        EXPECT_GT(rangeIn(level, inside).second, 0.99) << seed;
    }
}

TEST(Source, NoLightPassesAWallInTheCrookOfAGentleBend) {
    const Line crook{{{-300, 30}, {-60, 21}, {-20, 1}, {20, 1}, {60, 21}, {300, 30}}};
    for (const Wall& wall : {Wall{crook}, Wall{.outline = crook, .transmit = Color{0, 0, 1}}}) {
        const Level level = levelWithSource({}, Line{{{-60, 20}, {-20, 0}, {20, 0}, {60, 20}}}, {wall});
        EXPECT_EQ(rangeIn(level, {-20, 2, 40, 80}).second, 0);
        EXPECT_GT(rangeIn(level, {-20, -80, 40, 78}).first, 0.9);
    }
}

TEST(Source, ALineThatDoublesBackShinesOnBothSidesOfAWall) {
    const Level level = levelWithSource({}, Line{{{-50, 0}, {70, 0}, {50, 0}}}, {{Line{{{0, -200}, {0, 200}}}}});
    EXPECT_GT(lightOn(level, -30, 10), 0.8);
    EXPECT_GT(lightOn(level, 30, 10), 0.8);
}

TEST(Source, AnArcCastsAlikeHoweverManyPointsItHas) {
    const auto arcOf = [](int steps) {
        Line arc;
        for (int step = 0; step <= steps; ++step) {
            const double along = 2.0 * step / steps - 1;
            arc.points.push_back({80 * along, 20 * along * along});
        }
        return shaded(levelWithSource({}, arc, {{Rect{30, -50, 20, 10}}, {Rect{-40, 60, 30, 8}}}),
                      {-120, -120, 240, 240});
    };
    const LightRows coarse = arcOf(16);
    const LightRows fine = arcOf(2000);
    for (int cell = 0; cell < 240 * 240; cell += 7)
        ASSERT_NEAR(fine.at(cell % 240, cell / 240).r, coarse.at(cell % 240, cell / 240).r, 0.03) << cell;
}

TEST(Source, AShadowFallsAwayFromTheNearestPart) {
    const Level level = levelWithSource({}, Line{{{0, 0}, {190, 0}}}, {{Circle{{40, 20}, 6}}});
    const Point fromMiddle = Point{40, 20} + Point{-55, 20} * (12 / length({55, 20}));
    EXPECT_LT(lightOn(level, 40, 32) + 0.15,
              lightOn(level, static_cast<int>(fromMiddle.x), static_cast<int>(fromMiddle.y)));
}

TEST(Source, APoolIsLitAllRoundAPillar) {
    const Level level =
        levelWithSource({}, Rect{-150, -150, 300, 300}, {{Rect{10, 10, 30, 30}}, {Circle{{-60, -60}, 20}}});
    for (const Region& floor : {Region{41, 0, 60, 60}, Region{0, 41, 60, 60}, Region{-120, -120, 38, 120}})
        EXPECT_GT(rangeIn(level, floor).first, 0.95);
    EXPECT_EQ(rangeIn(level, {11, 11, 28, 28}).second, 0);
}

TEST(Source, TheSlitToAHoleGivesNoLight) {
    Level level = levelWithSource({},
                                  Polygon{{{0, 0},
                                           {300, 0},
                                           {300, 300},
                                           {0, 300},
                                           {0, 0},
                                           {200, 200},
                                           {200, 240},
                                           {240, 240},
                                           {240, 200},
                                           {200, 200},
                                           {0, 0},
                                           {50, 50},
                                           {50, 150},
                                           {150, 150},
                                           {150, 50},
                                           {50, 50}}},
                                  {});
    level.lights[0].radius = 20;
    EXPECT_EQ(rangeIn(level, {70, 70, 60, 60}).second, 0);
    EXPECT_EQ(rangeIn(level, {0, 150, 200, 150}).first, 1);
}

TEST(Source, ATubeShinesOnBothSidesOfAWallThatItRunsThrough) {
    const Level level = levelWithSource({}, Line{{{-60, 0}, {90, 0}}}, {{Rect{0, -200, 8, 400}}});
    EXPECT_GT(lightOn(level, -20, 10), 0.8);
    EXPECT_GT(lightOn(level, 28, 10), 0.8);
}

TEST(Source, AWindowInAWallShinesOutOfItsNearerSide) {
    for (const Outline& window :
         {Outline(Line{{{-30, 16}, {30, 16}}}), Outline(Rect{-30, 13, 60, 5}), Outline(Line{{{-30, 20}, {30, 20}}})}) {
        const Level level = levelWithSource({}, window, {{Rect{-200, 0, 400, 20}}});
        EXPECT_GT(rangeIn(level, {-60, 21, 120, 60}).first, 0.99);
        EXPECT_EQ(rangeIn(level, {-60, -60, 120, 60}).second, 0);
    }
}

TEST(Source, ShinesOverLowWallsAndThroughGlass) {
    Level level =
        levelWithSource({}, Line{{{-30, 0}, {30, 0}}}, {{.outline = Line{{{-300, 40}, {300, 40}}}, .height = 10}});
    level.lights[0].height = 30;
    EXPECT_EQ(rangeIn(level, {-40, 41, 80, 18}).second, 0);
    EXPECT_EQ(rangeIn(level, {-40, 61, 80, 40}).first, 1);
    level.lights[0].source = Line{{{-30, 0}, {0, -9}, {30, 0}}};
    level.walls[0] = {.outline = level.walls[0].outline, .transmit = Color{0.25F, 0.5F, 1}};
    const Color behind = shaded(level, {0, 60, 1, 1}).at(0, 0);
    EXPECT_NEAR(behind.r, 0.25, 1e-5);
    EXPECT_NEAR(behind.b, 1, 1e-5);
}

TEST(Source, ACasterShadowsItUnlessItStandsOnIt) {
    const Level level = levelWithSource({}, Rect{-20, -20, 40, 40}, {});
    engine::Scene scene(level, {});
    scene.setCaster(0, {Circle{{}, 16}}, {70, 0}, 0);
    EXPECT_LT(scene.brightnessAt({90, 0}), 0.05);
    scene.setCaster(0, {Circle{{}, 6}}, {14, 0}, 0);
    EXPECT_EQ(scene.brightnessAt({24, 0}), 1);
}

TEST(Source, ACellsLightDoesNotDependOnTheRegion) {
    test::atEveryVectorWidth([] {
        for (unsigned seed = 0; seed < 12; ++seed) {
            Dice dice(seed);
            Level level = levelWithSource({80, 80}, test::randomSource(dice, 70),
                                          test::randomWalls(dice, {0, 0, 160, 160}, 8, 0.25));
            level.lights[0] = {.position = {80, 80},
                               .radius = 50,
                               .angle = 360 * dice.share(),
                               .height = 20,
                               .source = level.lights[0].source,
                               .shadowStrength = seed % 3 == 0 ? 0.6F : 1};
            level.settings.wallLightDepth = seed % 2 == 0 ? 0 : 5;
            if (seed % 4 == 0) test::giveRandomHeights(dice, level.walls);
            const LightRows whole = shaded(level, {0, 0, 180, 180});
            const engine::Scene scene(level, {});
            LightRows part;
            for (int trial = 0; trial < 12; ++trial) {
                const Region cells{dice.below(140), dice.below(140), 1 + dice.below(40), 1 + dice.below(40)};
                scene.shade(cells, part);
                for (int cell = 0; cell < cells.width * cells.height; ++cell) {
                    const int x = cell % cells.width;
                    const int y = cell / cells.width;
                    ASSERT_EQ(part.at(x, y), whole.at(cells.x + x, cells.y + y))
                        << seed << " at " << cells.x + x << "," << cells.y + y;
                }
            }
        }
    });
}

TEST(Source, TheLightOfOneThatIsPartlyInAWallHasNoEdgeInOpenAir) {
    for (const Outline& source : {Outline(Line{{{-80, 0}, {80, 0}}}), Outline(Rect{-80, -4, 160, 8})}) {
        Level level = levelWithSource({250, 180}, source, {{Rect{220, 130, 250, 60}}});
        level.lights[0].shape = Light().shape;
        const LightRows rows = shaded(level, {250, 290, 300, 1});
        EXPECT_GT(rows.at(0, 0).r, 0.05);
        for (int x = 1; x < 300; ++x) EXPECT_NEAR(rows.at(x, 0).r, rows.at(x - 1, 0).r, 0.01) << x;
    }
}

}  // namespace
}  // namespace lightbake
