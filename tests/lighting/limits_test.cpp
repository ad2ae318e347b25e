#include <gmock/gmock.h>

#include <lightbake/engine/scene.hpp>
#include <lightbake/lighting/obstacles.hpp>

#include "support/failure.hpp"

namespace lightbake::lighting {
namespace {

std::string refusalOf(const Level& level, const Region& region) {
    return test::failureOf([&] { engine::Scene(level, {}).checkLimits(region); });
}

TEST(Limits, LightPixelsAreCountedBeforeAnyIsShaded) {
    Level level;
    level.lights.assign(1024, {.position = {16384, 16384}, .radius = 16384});
    const Region region{0, 0, 32768, 32768};
    EXPECT_EQ(refusalOf(level, region), "none");
    level.lights.push_back({.position = {5, 5}});
    EXPECT_THAT(refusalOf(level, region), test::isPastTheLimitOn("light-pixels"));
}

TEST(Limits, LightEdgePairsCountOnlyEdgesInReach) {
    Level level;
    // This softness counts 128 times.
    level.lights.assign((1 << 20) / 128, {.position = {100, 100}, .radius = 90, .softness = 31.75F});
    for (int i = 0; i < 1024; ++i) level.walls.push_back({Line{{{50 + i / 16.0, 50}, {50 + i / 16.0, 60}}}});
    level.walls.push_back({Rect{900, 900, 10, 10}});
    EXPECT_EQ(refusalOf(level, {0, 0, 200, 200}), "none");
    level.walls.push_back({Line{{{50, 70}, {60, 70}}}});
    EXPECT_THAT(refusalOf(level, {0, 0, 200, 200}), test::isPastTheLimitOn("light-edge pairs"));
}

TEST(Limits, WallCrossingsAreCountedBeforeTheUnion) {
    Level level;
    for (int i = 1; i <= 2000; ++i) {
        level.walls.push_back({Line{{{0, 1.0 * i}, {2001, i + 0.25}}}});
        level.walls.push_back({Line{{{1.0 * i, 0}, {1.0 * i, 2001}}}});
    }
    EXPECT_EQ(refusalOf(level, {0, 0, 1, 1}), "none");
    level.walls.push_back({Line{{{0.5, 0.5}, {1.5, 0.6}}}});
    EXPECT_THAT(refusalOf(level, {0, 0, 1, 1}), test::isPastTheLimitOn("cross"));
}

TEST(Limits, WallsTooThickToCountArePastTheLimitOnCrossings) {
    // These never cross, and counting may take 256 steps for each crossing that is allowed.
    std::vector<Wall> sheaf;
    sheaf.reserve(200);
    for (int i = 0; i < 200; ++i) sheaf.push_back({Line{{{i / 256.0, 0}, {9 + i / 256.0, 9}}}});
    EXPECT_TRUE(wallsOf(sheaf).crossMoreThan(50));
    EXPECT_FALSE(wallsOf(sheaf).crossMoreThan(5000));
}

}  // namespace
}  // namespace lightbake::lighting
