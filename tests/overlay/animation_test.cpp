#include <gmock/gmock.h>

#include "preview/animation.hpp"
#include "support/failure.hpp"

namespace lightbake::overlay {
namespace {

std::string refusalOf(const Level& level, double seconds) {
    return test::failureOf(
        [&] { preview::checkAnimation(engine::Scene(level, {}), render::frameOf(level, {.scale = 0.1}), seconds); });
}

TEST(AnimationLimits, OfItsLength) {
    const Level level{.size = Size{8, 8}};
    EXPECT_EQ(refusalOf(level, 600), "none");
    EXPECT_THAT(refusalOf(level, 600.01), testing::StartsWith("usage"));
}

TEST(AnimationLimits, EveryFrameCountsAtItsFullSize) {
    constexpr double frame = 1.0 / 25;
    Level level{.size = Size{4096, 4096}};
    EXPECT_EQ(refusalOf(level, 256 * frame), "none");
    EXPECT_THAT(refusalOf(level, 257 * frame), test::isPastTheLimitOn("257 frames"));

    level.lights.assign(1024, {.position = {2048, 2048}, .radius = 4096});
    EXPECT_EQ(refusalOf(level, 64 * frame), "none");
    EXPECT_THAT(refusalOf(level, 65 * frame), test::isPastTheLimitOn("light-pixels"));
}

}  // namespace
}  // namespace lightbake::overlay
