// What is cached never shows, and a change costs only what it touches.
#include <cstdlib>
#include <random>

#include "allocations.hpp"
#include "runtime/random_game.hpp"
#include "runtime/whole_game.hpp"
#include "stage.hpp"

namespace lightbake::test {
namespace {

/// Long enough for what the game kept changing to go back into the tiles.
void settle(Stage& stage, const LightManager& lights) {
    for (int draw = 0; draw < 13; ++draw) stage.draw(lights);
}

Level scattered(int count, Light light, Point extent) {
    Level level;
    std::mt19937 random(5);
    const auto share = [&] { return static_cast<float>(random() % 1000) / 1000; };
    for (int made = 0; made < count; ++made) {
        light.position = {share() * extent.x, share() * extent.y};
        light.color = {share(), share(), share()};
        level.lights.push_back(light);
    }
    return level;
}

TEST(Changes, AfterAnyCallsTheFrameIsThatOfAFreshManager) {
    Stage stage({400, 300}, sf::Color(250, 170, 120));
    for (unsigned seed = 0; seed < 10; ++seed) {
        RandomGame game(seed);
        ASSERT_TRUE(game.isLoaded);
        for (int frame = 0; frame < 30; ++frame) {
            for (std::size_t calls = game.below(6); calls > 0; --calls) game.step();
            const sf::Vector2f corner = game.anyPoint() - sf::Vector2f(200, 150);
            stage.lookAt(sf::Vector2f(sf::Vector2i(corner)));
            stage.draw(game.lights);
            if (frame % 3 == 0) {
                ASSERT_TRUE(areAlike(stage.picture(), stage.model(game.lights))) << seed << ", frame " << frame;
            }
        }
        stage.lookAt({});
        settle(stage, game.lights);
        EXPECT_TRUE(areAlike(stage.frame(game.lights), stage.freshFrame(game.lights), 0, 1)) << "seed " << seed;
    }
}

TEST(Changes, AfterLoadsStatesAndSettingsTooTheFrameIsThatOfAFreshManager) {
    Stage stage({400, 300}, sf::Color(250, 170, 120));
    Stage normals;
    normals.screen.clear(flatNormal);
    normals.screen.display();
    for (unsigned seed = 0; seed < 7; ++seed) {
        WholeGame game(seed);
        for (int round = 0; round < 3; ++round) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
            for (int frame = 0; frame < 5; ++frame) {
                for (std::size_t calls = game.below(6); calls > 0; --calls) game.stepAny();
                game.lights.setNormals(game.below(8) == 0 ? &normals.screen.getTexture() : nullptr);
                stage.draw(game.lights);
            }
            game.lights.setNormals(nullptr);
            game.resetLimits();
            game.lights.settle();
            settle(stage, game.lights);
            const Picture played = stage.frame(game.lights);
            ASSERT_TRUE(areAlike(played, stage.freshFrame(game.lights)));
        }
    }
}

TEST(Changes, AWallRecastsOnlyTheLightsThatItTouches) {
    Level level;
    level.lights = {{.position = {60, 60}, .radius = 60},
                    {.position = {100, 90}, .radius = 60, .softness = 5, .flicker = {0.3F}},
                    {.position = {700, 60}, .radius = 60}};
    level.walls = {{Rect{80, 40, 6, 40}, "door"}, {Rect{720, 40, 6, 40}}};
    LightManager lights = managerOf(level);
    Stage stage({800, 200});
    Picture before = stage.frame(lights);
    WallHandle crate;
    const auto digTo = [&](unsigned first) {
        lights.setWallGrid({32, 1}, {25, 5}, [=](unsigned x, unsigned) { return x >= first; }, {0, 100});
    };
    const std::vector<std::pair<std::function<void()>, int>> changes{
        {[&] { lights.setWallEnabled("door", false); }, 2},
        {[&] { lights.setWallEnabled("door", true); }, 2},
        {[&] {
             crate = lights.addWall({Circle{{680, 70}, 6}});
         },
         1},
        {[&] { lights.removeWall(crate); }, 1},
        {[&] { digTo(0); }, 3},
        {[&] { digTo(3); }, 2}};
    for (const auto& [change, touched] : changes) {
        change();
        const DrawStatistics statistics = stage.draw(lights);
        const Picture after = stage.picture();
        EXPECT_EQ(statistics.shadowsCast, touched);
        EXPECT_LE(statistics.tilesPainted, 2);
        EXPECT_FALSE(areAlike(after, before, 0, 1));
        EXPECT_TRUE(areAlike(after, stage.freshFrame(lights), 0, 1));
        before = after;
    }
}

TEST(Changes, LoadingAgainPaintsOnlyWhatDiffers) {
    Level level = scattered(30, {.radius = 40}, {800, 600});
    level.walls = {{Rect{300, 0, 10, 600}}};
    LightManager lights = managerOf(level);
    Stage stage({800, 600});
    stage.draw(lights);
    level.lights.insert(level.lights.begin() + 10, {.position = {64, 64}, .radius = 30});
    ASSERT_TRUE(lights.loadFromLevel(level));
    EXPECT_EQ(stage.draw(lights).tilesPainted, 1);
    EXPECT_TRUE(areAlike(stage.picture(), stage.model(lights), 1, 1));
}

TEST(Changes, WhatTheGameKeepsChangingLeavesTheTilesAndComesBack) {
    Level level = scattered(8, {}, {400, 300});
    level.settings.clip = Clip::Channels;
    LightManager lights = managerOf(level);
    const LightHandle torch = lights.createLight(sf::Vector2f{});
    Stage stage;
    for (std::uint8_t frame = 0; frame < 6; ++frame) {
        lights.setPosition(torch, {100.F + frame, 100});
        lights.setAmbient({frame, 30, frame});
        stage.draw(lights);
    }
    EXPECT_EQ(lights.getStatistics().sprites, 1);
    EXPECT_EQ(lights.getStatistics().tilesPainted + lights.getStatistics().spritePiecesPainted, 0);
    EXPECT_TRUE(areAlike(stage.picture(), stage.model(lights), 2, 1));

    settle(stage, lights);
    EXPECT_EQ(lights.getStatistics().sprites, 0);
    EXPECT_EQ(lights.getStatistics().drawCalls, 1);
}

TEST(Changes, FlickerPaintsAndAllocatesNothing) {
    Level level = scattered(12, {.radius = 90, .flicker = {0.4F}}, {800, 600});
    level.settings.clip = Clip::Channels;
    Stage stage({800, 600});
    for (const bool hasWalls : {false, true}) {
        if (hasWalls) level.walls = {{Rect{300, 0, 10, 600}}};
        LightManager lights = managerOf(level);
        [[maybe_unused]] const std::size_t atStart = ownAllocations();
        const Picture first = stage.frame(lights);
#ifdef LIGHTBAKE_COUNTS_ALLOCATIONS
        ASSERT_GT(ownAllocations(), atStart) << "allocations are not being counted";
#endif

        const std::size_t before = ownAllocations();
        lights.update(sf::seconds(0.3F));
        const DrawStatistics statistics = stage.draw(lights);
        EXPECT_EQ(ownAllocations(), before);
        EXPECT_EQ(statistics.tilesPainted + statistics.spritePiecesPainted + statistics.shadowsCast, 0);
        EXPECT_EQ(statistics.spriteDrawCalls, hasWalls ? 2 : 1);
        EXPECT_FALSE(areAlike(stage.picture(), first));
    }
}

TEST(Changes, APanPaintsEvenlyAndAllocatesNothing) {
    const LightManager lights = managerOf(scattered(200, {.radius = 150}, {4000, 1000}));
    Stage stage({300, 1000});
    stage.draw(lights);
    const std::size_t before = ownAllocations();
    int most = 0;
    for (int frame = 1; frame < 40; ++frame) {
        stage.lookAt({20.F * static_cast<float>(frame), 0});
        most = std::max(most, stage.draw(lights).tilesPainted);
    }
    EXPECT_EQ(ownAllocations(), before);
    EXPECT_LE(most, 2) << "a column is 8 tiles";
}

TEST(Changes, ASoftLightThatPassesThroughWallsAllocatesNothingOnceWarm) {
    Level level;
    level.settings.wallLightDepth = 6;
    level.walls = {{Rect{120, 100, 30, 30}}, {Circle{{190, 110}, 14}}, {Line{{{230, 60}, {240, 140}}}}};
    LightManager lights = managerOf(level);
    const LightHandle torch = lights.createLight({.radius = 90, .softness = 10});
    Stage stage;
    std::size_t before = 0;
    for (int frame = 0; frame < 60; ++frame) {
        if (frame == 40) before = ownAllocations();
        lights.setPosition(torch, {100 + 8.F * static_cast<float>(frame % 20), 104});
        ASSERT_EQ(stage.draw(lights).shadowsCast, 1);
    }
    EXPECT_EQ(ownAllocations(), before);
}

TEST(Changes, ShadowsThatMoveAllocateNothingOnceWarm) {
    Level level;
    level.settings.wallLightDepth = 6;
    for (int pillar = 0; pillar < 100; ++pillar) level.walls.push_back({Rect{pillar * 40.0, 140, 12, 12}});
    level.lights.push_back({.position = {200, 120}, .radius = 90, .softness = 4, .orbit = {30, 1}});
    level.lights.back().id = "a-name-too-long-for-a-small-string";
    LightManager lights = managerOf(level);
    std::vector<LightHandle> torches(6);
    for (LightHandle& torch : torches) torch = lights.createLight({.intensity = 0.3F, .radius = 80});
    LightHandle spark;
    Stage stage;
    std::size_t before = 0;
    for (int frame = 0; frame < 40; ++frame) {
        if (frame == 30) before = ownAllocations();
        const auto step = static_cast<float>(frame % 10);
        for (const LightHandle torch : torches) {
            lights.setPosition(torch, {100 + 20.F * static_cast<float>(torch.index) + 4 * step, 170});
        }
        lights.removeLight(spark);
        spark = lights.createLight({.position = {40.0 * step, 130}, .radius = 30});
        ASSERT_TRUE(lights.findLight(level.lights[0].id));
        lights.setMemoryBudget(64 << 20);
        lights.update(sf::milliseconds(100));
        ASSERT_EQ(stage.draw(lights).shadowsCast, 8);
    }
    EXPECT_EQ(ownAllocations(), before);
    EXPECT_GT(lights.getStatistics().liveTiles, 0) << "a tile costs less than six sprites";
    EXPECT_TRUE(areAlike(stage.picture(), stage.model(lights)));
}

TEST(Changes, ALightThatFliesOverNewGroundAllocatesNothing) {
    LightManager lights;
    const LightHandle bullet = lights.createLight({.radius = 10});
    const std::size_t before = ownAllocations();
    for (int step = 0; step < 1000; ++step) lights.setPosition(bullet, {90.F * static_cast<float>(step), 0});
    EXPECT_EQ(ownAllocations(), before);
}

TEST(Changes, AFlashIsASpriteFromItsFirstFrameAndIsPaintedOnce) {
    LightManager lights =
        managerOf({.lights = {{.position = {200, 150}, .intensity = 0.3F}}, .walls = {{Rect{150, 90, 9, 60}}}});
    Stage stage;
    const Picture before = stage.frame(lights);
    lights.createFlash({.position = {120, 120}, .intensity = 0.4F}, sf::seconds(1));
    for (int frame = 0; frame < 4; ++frame) {
        const DrawStatistics drawn = stage.draw(lights);
        EXPECT_TRUE(drawn.sprites == 1 && drawn.tilesPainted == 0) << frame;
        EXPECT_EQ(drawn.spritePiecesPainted > 0, frame == 0);
        EXPECT_TRUE(areAlike(stage.picture(), stage.model(lights)));
        lights.update(sf::seconds(0.25F));
    }
    EXPECT_TRUE(areAlike(stage.frame(lights), before, 0, 1));
}

TEST(Changes, FlashesAndSightInMetresAllocateNothingOnceWarm) {
    LightManager lights = managerOf({.walls = {{Rect{150, 90, 9, 60}}}});
    lights.setPixelsPerUnit(30);
    LightHandle last;
    const auto play = [&] {
        for (int step = 0; step < 50; ++step) {
            const LightHandle flash = lights.createFlash({.position = {3, 2}, .radius = 4}, sf::seconds(0.5F));
            ASSERT_TRUE(lights.setPosition(flash, {2, 2}) && lights.castRay({0, 4}, {9, 4}));
            lights.update(sf::seconds(step % 5 == 0 ? 1 : 0.1F));
            lights.setPosition(std::exchange(last, flash), {1, 1});
        }
    };
    play();
    play();
    const std::size_t before = ownAllocations();
    play();
    EXPECT_EQ(ownAllocations(), before);
}

TEST(Changes, AViewInMetresShowsWhatOneInPixelsDoes) {
    RandomGame game(4);
    Stage stage;
    stage.lookAt({30, -60});
    const Picture inPixels = stage.frame(game.lights);
    for (const float pixels : {32.F, 30.F, 0.5F}) {
        ASSERT_TRUE(game.lights.setPixelsPerUnit(pixels));
        stage.screen.setView(viewOf(sf::Vector2f(30, -60) / pixels, sf::Vector2f(400, 300) / pixels));
        EXPECT_TRUE(areAlike(stage.frame(game.lights), inPixels, 0, 1)) << pixels;
        EXPECT_EQ(game.lights.getStatistics().tilesPainted, 0);
    }
}

TEST(Crowds, EveryOneOfManyFaintLightsCounts) {
    Stage stage;
    for (const int count : {4, 8, 12, 40, 5000}) {
        for (const float pulse : {0.F, 0.3F}) {
            Light light{.position = {200, 150}, .intensity = 0.8F / static_cast<float>(count), .radius = 140};
            light.pulse.amount = pulse;
            Level level;
            level.lights.assign(count, light);
            LightManager lights = managerOf(level);
            lights.setTime(sf::seconds(0.4F));
            EXPECT_TRUE(areAlike(stage.frame(lights), stage.model(lights))) << count << " on one spot";
            EXPECT_GT(stage.picture().at(200, 150).r, 220);
        }
        const Light light{.intensity = 2.F / static_cast<float>(count), .radius = 400, .flicker = {0.4F}};
        const LightManager lights = managerOf(scattered(std::min(count, 100), light, {400, 300}));
        EXPECT_TRUE(areAlike(stage.frame(lights), stage.model(lights))) << count << " scattered";
    }
}

TEST(Crowds, LiveTilesFollowChangesToTheirStillLights) {
    Level level = scattered(6, {.radius = 200, .softness = 6}, {400, 300});
    level.lights.push_back({.position = {200, 150}, .intensity = 6, .radius = 260, .shape = Shape::Laser, .spin = 90});
    level.lights.push_back({.position = {300, 200}, .intensity = 0.4F, .blend = Blend::Subtract});
    level.walls = {{Rect{150, 60, 10, 120}, "door"}};
    // The small budget keeps the still light of one tile only.
    for (const std::size_t budget : {std::size_t{0}, std::size_t{128} << 20}) {
        LightManager lights = managerOf(level);
        lights.setMemoryBudget(budget);
        Stage stage;
        for (int frame = 0; frame < 4; ++frame) {
            lights.update(sf::seconds(0.2F));
            lights.setWallEnabled("door", frame != 1);
            if (frame == 3) lights.removeLight(lights.findLevelLight(0));
            const Picture got = stage.frame(lights);
            EXPECT_GE(lights.getStatistics().liveTiles, 3);
            EXPECT_TRUE(areAlike(got, stage.model(lights), 1, 1));
            EXPECT_TRUE(areAlike(got, stage.freshFrame(lights), 0, 1));
        }
    }
}

TEST(Crowds, StayRightWithinASmallBudget) {
    LightManager lights =
        managerOf(scattered(150, {.radius = 60, .shape = Shape::Star, .flicker = {0.4F}}, {2400, 600}));
    lights.setMaximumTextureSize(1024);
    lights.setMemoryBudget(6 << 20);
    Stage stage({800, 600});
    for (const float x : {0.F, 700.F, 1500.F, 0.F}) {
        stage.lookAt({x, 0});
        EXPECT_TRUE(areAlike(stage.frame(lights), stage.model(lights)));
        EXPECT_LE(lights.getStatistics().cacheBytes, 6 << 20);
        EXPECT_GT(lights.getStatistics().liveTiles, 0);
    }
}

TEST(LifetimeDeathTest, AStaticManagerExitsCleanly) {
#ifdef LIGHTBAKE_UNDER_QEMU
    GTEST_SKIP() << "QEMU cannot start this program again";
#endif
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto game = [] {
        static LightManager lights;
        lights.createLight({.flicker = {0.5F}});
        const int sprites = Stage().draw(lights).sprites;
        std::exit(sprites == 1 ? 0 : 1);
    };
    EXPECT_EXIT(game(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace lightbake::test
