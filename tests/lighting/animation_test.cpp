#include <gtest/gtest.h>

#include <lightbake/engine/scene.hpp>

#include "support/worst.hpp"

namespace lightbake::lighting {
namespace {

Pose posed(const Light& light, double seconds) {
    return poseAt(light, seconds, flickerSeed(light));
}

TEST(Animation, FlickerIsSmoothAndDimsByUpToItsAmount) {
    const Light torch{.intensity = 2, .flicker = {0.25F, 6}, .id = "torch"};
    float lowest = 2;
    float highest = 0;
    float steepest = 0;
    for (double seconds = -10; seconds < 30; seconds += 0.001) {
        const float strength = posed(torch, seconds).strength;
        lowest = std::min(lowest, strength);
        highest = std::max(highest, strength);
        steepest = test::worstOf({steepest, std::abs(posed(torch, seconds + 0.001).strength - strength)});
    }
    EXPECT_TRUE(lowest >= 1.5F && lowest < 1.53F) << lowest;
    EXPECT_TRUE(highest <= 2 && highest > 1.97F) << highest;
    EXPECT_LT(steepest, 0.5 * 1.5 * 6 * 0.001 * 1.01);
}

TEST(Animation, FlickerIsSeededByTheIdElseThePosition) {
    const auto at = [](Point position, const std::string& id) {
        return posed({.position = position, .flicker = {0.5F}, .id = id}, 1.3).strength;
    };
    EXPECT_EQ(at({1, 2}, "hall"), at({300, 4}, "hall"));
    EXPECT_NE(at({1, 2}, "hall"), at({1, 2}, "cellar"));
    EXPECT_NE(at({1, 2}, ""), at({2, 1}, ""));
}

TEST(Animation, PulseAndCycleStartAsTypedAndRepeat) {
    const Light pulsing{.pulse = {0.5F, 4}};
    const Light cycling{.cycle = {{{1, 0, 0, 1}, {0, 0, 1, 0.5F}}, 2}};
    for (const double lap : {0.0, -4.0, 4e6}) {
        EXPECT_FLOAT_EQ(posed(pulsing, lap).strength, 1);
        EXPECT_FLOAT_EQ(posed(pulsing, lap + 1).strength, 0.75F);
        EXPECT_FLOAT_EQ(posed(pulsing, lap + 2).strength, 0.5F);
        const Pose late = posed(cycling, lap + 1.75);
        EXPECT_EQ((Color{late.red, late.green, late.blue, late.strength}), (Color{0.75F, 0, 0.25F, 0.875F}));
    }
}

TEST(Animation, OrbitsGoClockwiseAndRoutesKeepOneSpeed) {
    const Light orbiting{.position = {100, 100}, .orbit = {10, 4}};
    const Light walking{.position = {100, 100}, .route = {{{0, 0}, {30, 0}, {30, 40}}, 12}};
    const std::vector<std::tuple<Light, double, Point>> cases{{orbiting, 0, {110, 100}},  {orbiting, 1, {100, 110}},
                                                              {walking, 2, {120, 100}},   {walking, 5, {130, 120}},
                                                              {walking, 9.5, {115, 120}}, {walking, 12, {100, 100}}};
    for (const auto& [light, seconds, center] : cases) {
        EXPECT_LT(length(posed(light, seconds).center - center), 1e-9) << seconds;
    }
    EXPECT_FLOAT_EQ(posed({.angle = 10, .spread = 40, .spin = 90}, 4e6 + 1).angle, 100);
}

TEST(Animation, BoundsOverTimeHoldEveryMoment) {
    const Light light{
        .shape = Shape::Beam, .stretch = 2, .orbit = {15, 3}, .route = {{{5, 5}, {-60, 9}}, 7}, .spin = 50};
    const Box all = boundsOverTime(light);
    for (double seconds = 0; seconds < 30; seconds += 0.05) EXPECT_EQ(all.joined(boundsOf(posed(light, seconds))), all);
}

TEST(Animation, AMovingLightTakesItsShadowsAlong) {
    Level level;
    level.lights = {{.position = {50, 0}, .orbit = {30, 2}}};
    level.walls = {{Line{{{50, -500}, {50, 500}}}}};
    engine::Scene scene(level, {});
    EXPECT_EQ(scene.lightAt({20, 0}), level.settings.ambient);
    scene.setTime(1);
    EXPECT_EQ(scene.lightAt({20, 0}), Color{});
    EXPECT_EQ(scene.lightAt({80, 0}), level.settings.ambient);
}

}  // namespace
}  // namespace lightbake::lighting
