// Painting ahead, and the light as a texture.
#include <thread>

#include "runtime/random_game.hpp"
#include "stage.hpp"

namespace lightbake::test {
namespace {

Level street() {
    Level level;
    for (int i = 0; i < 30; ++i) {
        level.lights.push_back({.position = {100.0 * i, 100.0 + i % 3 * 60}, .radius = 150, .softness = 5});
        level.walls.push_back({Rect{100.0 * i + 30, 120, 20, 60}});
    }
    return level;
}

TEST(Prepare, OnAnotherThreadLeavesTheDrawsNothingToPaint) {
    LightManager lights = managerOf(street());
    Stage stage;
    for (const float left : {0.F, 1500.F}) {
        std::thread([&] { EXPECT_TRUE(lights.prepare({{left, 0}, {1200, 300}})); }).join();
        for (const float along : {0.F, 700.F}) {
            stage.lookAt({left + along, 0});
            const DrawStatistics statistics = stage.draw(lights);
            EXPECT_EQ(statistics.tilesPainted + statistics.shadowsCast, 0);
            EXPECT_TRUE(areAlike(stage.picture(), stage.freshFrame(lights), 0, 1));
        }
    }
}

TEST(Prepare, FollowsTheZoomAndTheUnit) {
    LightManager lights = managerOf(street());
    lights.setPixelsPerUnit(20);
    ASSERT_TRUE(lights.prepare({{0, 0}, {40, 30}}, 2));
    Stage stage;
    stage.screen.setView(viewOf({}, {40, 30}));
    EXPECT_EQ(stage.draw(lights).tilesPainted, 0);
    EXPECT_GT(stage.picture().at(50, 80).r, 200);
}

TEST(Prepare, WhatChangesAfterwardsStillShows) {
    LightManager lights = managerOf(street());
    for (int again = 0; again < 3; ++again) {
        lights.prepare({{0, 0}, {400, 300}});
        lights.setColor(lights.findLevelLight(again), sf::Color::Red);
    }
    Stage stage;
    EXPECT_TRUE(areAlike(stage.frame(lights), stage.model(lights), 1, 1));
}

TEST(Prepare, KeepsToTheBudgetAndRefusesNonsense) {
    LightManager lights = managerOf(street());
    lights.setMaximumTextureSize(1024);
    lights.setMemoryBudget(6 << 20);
    EXPECT_TRUE(lights.prepare({{-900'000, -900'000}, {1'803'000, 1'800'300}}));
    EXPECT_TRUE(lights.prepare({{-900'000, 100}, {1'803'000, 1}}));
    Stage stage;
    EXPECT_TRUE(areAlike(stage.frame(lights), stage.model(lights), 1, 1));
    EXPECT_LE(lights.getStatistics().cacheBytes, 6 << 20);
    EXPECT_FALSE(lights.prepare({{0, NAN}, {10, 10}}));
    EXPECT_FALSE(lights.prepare({{0, 0}, {10, 10}}, 0));
    EXPECT_NE(lights.getLastError().find("zoom"), std::string::npos);
}

TEST(LightTexture, HoldsWhatLightAtGives) {
    const Stage keepsTheDriver;
    for (unsigned seed = 0; seed < 5; ++seed) {
        RandomGame game(seed);
        for (int call = 0; call < 20; ++call) game.step();
        // Under a raised wall, the texture shows its top and `lightAt` the floor.
        Level level = game.lights.getSnapshot();
        std::erase_if(level.walls, [](const Wall& wall) { return wall.base > 0 || wall.opening; });
        game.lights = managerOf(level);
        const sf::Texture* texture = game.lights.getLightTexture(viewOf({100, 60}, {200, 150}));
        ASSERT_TRUE(texture);
        Picture wanted({200, 150}, {});
        const float scale =
            game.lights.getSettings().overbright && game.lights.getSettings().mode == Mode::Multiply ? 0.5F : 1;
        for (unsigned y = 0; y < 150; ++y) {
            for (unsigned x = 0; x < 200; ++x) {
                const Color light = game.lights.lightAt(sf::Vector2f(sf::Vector2u(100 + x, 60 + y)));
                wanted.at(x, y) = toSfml(Color{light.r * scale, light.g * scale, light.b * scale, 1});
            }
        }
        EXPECT_TRUE(areAlike(Picture(texture->copyToImage()), wanted)) << seed;
    }
}

TEST(LightTexture, TakesASizeAndStaysWithinTheLargestTexture) {
    const Stage keepsTheDriver;
    LightManager lights = managerOf(street());
    lights.setMaximumTextureSize(1024);
    EXPECT_EQ(lights.getLightTexture(viewOf({}, {400, 300}), {100, 75})->getSize(), sf::Vector2u(100, 75));
    EXPECT_EQ(lights.getLightTexture(viewOf({}, {4096, 400}))->getSize(), sf::Vector2u(1024, 100));
    EXPECT_FALSE(lights.getLightTexture(viewOf({}, {0, 300})));
}

}  // namespace
}  // namespace lightbake::test
