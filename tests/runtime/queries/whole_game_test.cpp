#include "runtime/whole_game.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace lightbake {
namespace {

TEST(EveryCall, LeavesTheAnswersOfAFreshLoad) {
    for (unsigned seed = 0; seed < 14; ++seed) {
        test::WholeGame game(seed);
        for (int round = 0; round < 20; ++round) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
            for (int call = 0; call < 4; ++call) game.stepAny();
            LightManager fresh;
            const Result loaded = fresh.loadFromLevel(game.lights.getSnapshot());
            ASSERT_TRUE(loaded) << loaded;
            for (int probe = 0; probe < 10; ++probe) {
                const sf::Vector2f point = game.anyPoint();
                const Color got = game.lights.lightAt(point);
                const Color wanted = fresh.lightAt(point);
                ASSERT_LT(std::abs(got.r - wanted.r) + std::abs(got.g - wanted.g) + std::abs(got.b - wanted.b), 1e-4)
                    << "at " << point.x << "," << point.y;
                ASSERT_EQ(game.lights.isSolidAt(point), fresh.isSolidAt(point));
                const sf::Vector2f target = game.anyPoint();
                ASSERT_EQ(game.lights.canSee(point, target), fresh.canSee(point, target));
            }
        }
    }
}

}  // namespace
}  // namespace lightbake
