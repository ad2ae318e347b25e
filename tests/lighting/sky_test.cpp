#include <gtest/gtest.h>

#include <algorithm>
#include <lightbake/diagnostic.hpp>
#include <lightbake/engine/scene.hpp>

#include "support/random_level.hpp"
#include "support/vector_widths.hpp"
#include "support/worst.hpp"

namespace lightbake::lighting {
namespace {

Level levelWithAreas(unsigned seed) {
    test::Dice dice(seed);
    Level level = test::randomLevel(seed, {160, 120}, 4);
    std::erase_if(level.lights, [](const Light& light) { return light.shape == Shape::Image; });
    level.areas = test::randomAreas(dice, {160, 120}, 6);
    return level;
}

Polygon flower(int corners, Point center, double radius, double jag) {
    Polygon polygon;
    for (int i = 0; i < corners; ++i) {
        const double degrees = 360.0 * i / corners;
        polygon.points.push_back(center +
                                 headingOf(degrees) * (radius * (1 + 0.3 * headingOf(5 * degrees).x) + jag * (i % 2)));
    }
    return polygon;
}

/// Leaves out the cells on the rim of a circle, which is drawn as a polygon.
void expectAreasAsInTheReference(const Level& level, const Region& region) {
    std::vector<std::optional<Color>> expected;
    for (int cell = 0; cell < region.width * region.height; ++cell) {
        const Point at{region.centerOf(region.x + cell % region.width),
                       region.centerOf(region.y + cell / region.width)};
        const bool isOnRim = std::ranges::any_of(level.areas, [&](const Area& area) {
            return std::holds_alternative<Circle>(area.outline) &&
                   std::abs(test::referenceDepth(area.outline, at)) < 0.06;
        });
        expected.push_back(isOnRim ? std::nullopt : std::optional(test::referenceLight(level, at)));
    }
    const engine::Scene scene(level, {});
    test::atEveryVectorWidth([&] {
        LightRows rows;
        scene.shade(region, rows);
        float worst = 0;
        for (int cell = 0; cell < region.width * region.height; ++cell) {
            const Color got = rows.at(cell % region.width, cell / region.width);
            if (const auto& wanted = expected[cell])
                worst = test::worstOf(
                    {worst, std::abs(got.r - wanted->r), std::abs(got.g - wanted->g), std::abs(got.b - wanted->b)});
        }
        EXPECT_LT(worst * 255, 1);
    });
}

TEST(Sky, MatchesTheReference) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        const Level level = levelWithAreas(seed);
        expectAreasAsInTheReference(level, {-7, -5, 131, 97, 1.0 * level.settings.pixelSize});
    }
}

TEST(Sky, MatchesTheReferenceForDenseAndForHugeOutlines) {
    for (const Outline& outline : std::vector<Outline>{flower(3000, {40, 40}, 40, 0), flower(500, {40, 40}, 40, 3),
                                                       Polygon{{{-9e5, -9e5}, {9e5, 9e5 + 7}, {-9e5, 9e5}}}}) {
        for (const float feather : {0.F, 1.5F, 30.F})
            expectAreasAsInTheReference({.areas = {{outline, Color{1, 0, 1}, feather}}}, {20, 10, 70, 30});
    }
}

TEST(Sky, ACellIsTheSameInAnyRegionAndWithinItsSummary) {
    int uniform = 0;
    for (unsigned seed = 0; seed < 20; ++seed) {
        Level level = levelWithAreas(seed);
        level.areas.push_back({flower(2000, {90, 60}, 30, seed % 2), Color{}, 12});
        const Sky sky(level);
        LightRows whole;
        LightRows rows;
        sky.fill({-20, -20, 220, 180}, whole);
        test::Dice dice(seed);
        for (int turn = 0; turn < 100; ++turn) {
            const int side = turn % 2 == 0 ? 3 : 50;
            const Region part{dice.below(170) - 20, dice.below(130) - 20, 1 + dice.below(side), 1 + dice.below(side)};
            sky.fill(part, rows);
            const Sky::Summary summary = sky.summaryOf(part);
            uniform += summary.isUniform() ? 1 : 0;
            for (int cell = 0; cell < part.width * part.height; ++cell) {
                const Color got = rows.at(cell % part.width, cell / part.width);
                ASSERT_EQ(got, whole.at(part.x + 20 + cell % part.width, part.y + 20 + cell / part.width)) << seed;
                ASSERT_TRUE(got.g > summary.low.g - 1e-6 && got.g < summary.high.g + 1e-6) << seed;
            }
        }
    }
    EXPECT_GT(uniform, 200);
}

TEST(Sky, AreasThatShareAnEdgeLeaveNoGap) {
    const Color black{0, 0, 0, 1};
    const Sky sky(Level{.areas = {{Polygon{{{0, 0}, {40, 40}, {0, 40}}}, black},
                                  {Polygon{{{0, 0}, {40, 0}, {40, 40}}}, black},
                                  {Rect{40, 0, 4.5, 40}, black},
                                  {Rect{44.5, 0, 5.5, 40}, black}}});
    LightRows rows;
    sky.fill({0, 0, 50, 40}, rows);
    for (int cell = 0; cell < 2000; ++cell) ASSERT_EQ(rows.at(cell % 50, cell / 50), black) << cell;
}

TEST(Sky, AreasCountTowardsTheLimitOnLightPixels) {
    const Level level{.areas = std::vector<Area>(300, {Circle{{}, 1e5}, Color{}, 9})};
    const engine::Scene scene(level, {});
    EXPECT_NO_THROW(scene.checkLimits({0, 0, 50'000, 50'000}));
    EXPECT_THROW(scene.checkLimits({0, 0, 65'000, 65'000}), Failure);
}

}  // namespace
}  // namespace lightbake::lighting
