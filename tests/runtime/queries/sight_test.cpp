#include <gtest/gtest.h>

#include <cmath>
#include <lightbake/light_manager.hpp>
#include <lightbake/vectors.hpp>
#include <numbers>

#include "support/random_level.hpp"
#include "support/reference_light.hpp"

namespace lightbake {
namespace {

/// Random walls across a corner of the squares that the union is made in.
class WalledRoom {
public:
    explicit WalledRoom(unsigned seed)
        : dice(seed), walls(test::randomWalls(dice, {300, 300, 400, 400}, 9, seed % 2 ? 8 : 0.25)) {
        EXPECT_TRUE(lights.loadFromLevel({.settings = {.ambient = {0, 0, 0}}, .walls = walls}));
    }

    sf::Vector2f anyPoint() { return toSfml(Point{dice.between(200, 800), dice.between(200, 800)}); }

    /// The answer, unless moving the target a little changes it.
    static std::optional<bool> ifClear(Point target, const auto& answerAt) {
        for (const Point nudge : {Point{0.3, 0}, Point{-0.3, 0}, Point{0, 0.3}, Point{0, -0.3}}) {
            if (answerAt(target + nudge) != answerAt(target)) return std::nullopt;
        }
        return answerAt(target);
    }

    sf::Vector2f openPoint() {
        for (;;) {
            const sf::Vector2f point(sf::Vector2i(anyPoint() * 16.F));
            const auto isSolid = [&](Point at) { return test::insideSolid(walls, at); };
            if (ifClear(fromSfml(point / 16.F), isSolid) == false) return point / 16.F;
        }
    }

    [[nodiscard]] bool sees(sf::Vector2f eye, Point target) const {
        return test::referenceSight(walls, fromSfml(eye), target) > 0;
    }

    test::Dice dice;
    std::vector<Wall> walls;
    LightManager lights;
};

int trianglesOver(const std::vector<sf::Vector2f>& fan, Point point) {
    int count = 0;
    for (std::size_t i = 2; i < fan.size(); ++i) {
        const Point eye = fromSfml(fan[0]);
        const Point a = fromSfml(fan[i - 1]);
        const Point b = fromSfml(fan[i]);
        count += cross(a - eye, point - eye) > 0 && cross(b - a, point - a) > 0 && cross(eye - b, point - b) > 0;
    }
    return count;
}

TEST(Sight, RaysMatchBruteForce) {
    int hits = 0;
    int misses = 0;
    for (unsigned seed = 0; seed < 40; ++seed) {
        WalledRoom room(seed);
        for (int ray = 0; ray < 100; ++ray) {
            const sf::Vector2f eye = room.openPoint();
            const sf::Vector2f target = room.anyPoint();
            const auto wanted = WalledRoom::ifClear(fromSfml(target), [&](Point at) { return room.sees(eye, at); });
            if (!wanted) continue;
            ASSERT_EQ(room.lights.canSee(eye, target), *wanted) << seed << ", " << ray;
            const auto hit = room.lights.castRay(eye, target);
            ASSERT_EQ(!hit, *wanted);
            ++(hit ? hits : misses);
            if (!hit) continue;
            const Point way = fromSfml(target - eye) * (1 / length(fromSfml(target - eye)));
            const double facing = -dot(fromSfml(hit->normal), way);
            ASSERT_GT(facing, 0);
            const Point step = way * (0.01 / facing);
            const std::vector<Wall> owner{room.lights.getWall(hit->wall).value()};
            EXPECT_TRUE(room.sees(eye, fromSfml(hit->point) - step)) << seed << ", " << ray;
            EXPECT_EQ(test::referenceSight(owner, fromSfml(eye), fromSfml(hit->point) + step), 0)
                << seed << ", " << ray;
            EXPECT_TRUE(room.lights.canSee(eye, hit->point)) << seed << ", " << ray;
        }
    }
    EXPECT_GT(std::min(hits, misses), 500);
}

TEST(Sight, AHardLightLightsWhatAnEyeInItsPlaceSeesEvenFromAWall) {
    int fromWalls = 0;
    for (unsigned seed = 0; seed < 40; ++seed) {
        WalledRoom room(seed);
        for (int turn = 0; turn < 10; ++turn) {
            sf::Vector2f eye = room.anyPoint();
            if (const auto hit = room.lights.castRay(eye, room.anyPoint()); hit && turn % 2 == 0) {
                eye = hit->point - hit->normal * (static_cast<float>(turn) / 2);
            }
            fromWalls += room.lights.isSolidAt(eye) ? 1 : 0;
            const LightHandle light =
                room.lights.createLight({.position = fromSfml(eye), .radius = 2000, .shape = Shape::Hard});
            const std::vector<sf::Vector2f> fan = room.lights.visibleArea(eye, 2000);
            for (int probe = 0; probe < 40; ++probe) {
                const sf::Vector2f pixel = sf::Vector2f(sf::Vector2i(room.anyPoint())) + sf::Vector2f(0.5F, 0.5F);
                const auto isLit = room.lights.brightnessAt(pixel) > 0.5F;
                const auto isSeen =
                    WalledRoom::ifClear(fromSfml(pixel), [&](Point at) { return room.lights.canSee(eye, toSfml(at)); });
                ASSERT_EQ(isSeen.value_or(isLit), isLit) << seed << ", " << turn;
                const int covered = trianglesOver(fan, fromSfml(pixel) + Point{0.01, 0.003});
                ASSERT_TRUE(!isSeen || covered == (isLit ? 1 : 0)) << seed << ", " << turn;
            }
            room.lights.removeLight(light);
        }
    }
    EXPECT_GT(fromWalls, 50);
}

TEST(Sight, AFieldOfViewCoversWhatBruteForceSeesOnce) {
    int seen = 0;
    for (unsigned seed = 0; seed < 40; ++seed) {
        WalledRoom room(seed);
        for (int turn = 0; turn < 10; ++turn) {
            const sf::Vector2f eye = room.openPoint();
            const float range = 50 + room.dice.share() * 400;
            const float direction =
                turn % 2 == 0 ? room.dice.share() * 1440 - 720 : 45.F * static_cast<float>(room.dice.below(8));
            const float spread = turn % 3 == 0 ? 360 : turn % 3 == 1 ? 90 : room.dice.share() * 360;
            const std::vector<sf::Vector2f> fan = room.lights.visibleArea(eye, range, direction, spread);
            ASSERT_EQ(fan.at(0), eye);
            ASSERT_TRUE(spread < 360 || fan.at(1) == fan.back());
            const auto isInView = [&](Point at) {
                const Point way = at - fromSfml(eye);
                const double off = std::remainder(std::atan2(way.y, way.x) * 180 / std::numbers::pi - direction, 360);
                return length(way) < range && std::abs(off) <= spread / 2 && room.sees(eye, at);
            };
            for (int probe = 0; probe < 60; ++probe) {
                const Point point = fromSfml(room.anyPoint());
                const auto wanted = WalledRoom::ifClear(point, isInView);
                ASSERT_TRUE(!wanted || trianglesOver(fan, point) == (*wanted ? 1 : 0)) << seed << ", " << turn;
                seen += wanted == true ? 1 : 0;
            }
        }
    }
    EXPECT_GT(seen, 1000);
}

TEST(Sight, AHitNamesItsWallButNoCellOfTheGrid) {
    LightManager lights;
    const WallHandle door = lights.addWall({Line{{{50, -20}, {50, 20}}}});
    const WallHandle crate = lights.addWall({Rect{100, -20, 20, 40}});
    ASSERT_TRUE(lights.setWallGrid({1, 1}, {10, 10}, [](unsigned, unsigned) { return true; }, {200, -5}));
    const auto expectHit = [&](float from, float to, float x, WallHandle wall) {
        const RayHit hit = lights.castRay({from, 0}, {to, 0}).value();
        EXPECT_EQ(hit.point, sf::Vector2f(x, 0));
        EXPECT_EQ(hit.normal, sf::Vector2f(to > from ? -1.F : 1.F, 0));
        EXPECT_EQ(hit.wall, wall);
    };
    expectHit(0, 300, 50, door);
    expectHit(90, 0, 50, door);
    expectHit(300, 0, 210, {});
    expectHit(50 - 256, 300, 50, door);
    lights.setWallEnabled(door, false);
    expectHit(0, 300, 100, crate);
    EXPECT_TRUE(lights.canSee({0, 0}, {100, 0}));
    EXPECT_FALSE(lights.canSee({0, 0}, {101, 0}));
    EXPECT_TRUE(lights.canSee({7, 7}, {7, 7}));
}

TEST(Sight, AnEyeWithNoRangeOrNoWayOutSeesNothing) {
    LightManager lights;
    lights.addWall({Rect{100, -50'000, 100'000, 100'000}});
    EXPECT_TRUE(lights.visibleArea({0, 0}, 1e-9F).empty());
    EXPECT_TRUE(lights.visibleArea({0, 0}, 50, 0, 0).empty());
    EXPECT_TRUE(lights.visibleArea({200, 0}, 50).empty());
    EXPECT_FALSE(lights.canSee({50'000, 0}, {50'001, 0}));
}

// The box round this ray holds over ten million squares of walls.
TEST(Sight, ARayCrossesTheLargestWorld) {
    LightManager lights;
    lights.addWall({Rect{-999'000, -999'000, 10, 10}});
    const WallHandle far = lights.addWall({Rect{899'000, 900'000, 2000, 10}});
    EXPECT_EQ(lights.castRay({-900'000, -900'000}, {950'000, 950'000}).value().wall, far);
}

TEST(Sight, LightsAtAPointComeBrightestFirst) {
    LightManager lights;
    const auto add = [&](Point offset, Color color, Blend blend = Blend::Add) {
        return lights.createLight({.position = offset + Point{0.5, 0.5},
                                   .color = color,
                                   .radius = 100,
                                   .shape = Shape::Linear,
                                   .blend = blend});
    };
    lights.removeLight(add({}, {}));
    const LightHandle blue = add({0, -10}, {0, 0, 1});
    const LightHandle white = add({30, 40}, {1, 1, 1});
    add({-50, 0}, {1, 1, 1});
    add({0, 150}, {1, 1, 1});
    add({5, 5}, {1, 1, 1}, Blend::Subtract);
    lights.addWall({Rect{-30, -5, 4, 10}});
    const std::vector<LightSample> found = lights.lightsAt({0.5F, 0.5F});
    ASSERT_EQ(found.size(), 2);
    EXPECT_EQ(found[0].light, white);
    EXPECT_NEAR(found[0].color.g, 0.5, 1e-4);
    EXPECT_EQ(found[0].direction, sf::Vector2f(0.6F, 0.8F));
    EXPECT_EQ(found[1].light, blue);
    EXPECT_NEAR(found[1].color.b, 0.9, 1e-4);
    EXPECT_EQ(found[1].direction, sf::Vector2f(0, -1));
}

}  // namespace
}  // namespace lightbake
