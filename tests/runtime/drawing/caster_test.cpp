// What casters cost a frame.
#include "allocations.hpp"
#include "stage.hpp"

namespace lightbake::test {
namespace {

Level hall(float flicker) {
    Level level;
    level.settings.wallLightDepth = 8;
    level.walls = {{Rect{400, 0, 20, 250}}, {Circle{{250, 400}, 20}}};
    for (int i = 0; i < 6; ++i) {
        level.lights.push_back({.position = {100 + 125.0 * i, 150 + 300.0 * (i % 2)},
                                .color = {0.6F, 0.4F, 0.1F * static_cast<float>(i)},
                                .radius = 260,
                                .softness = 4.F * static_cast<float>(i % 3),
                                .flicker = {i % 2 == 0 ? flicker : 0}});
    }
    return level;
}

TEST(DrawnCasters, ACrowdMatchesThePreviewInFewUploadsAndNoAllocations) {
    for (const float flicker : {0.F, 0.3F}) {
        LightManager lights = managerOf(hall(flicker));
        std::vector<CasterHandle> bodies(40);
        for (int i = 0; i < 40; ++i)
            bodies[i] = lights.addCaster({i % 2 ? Outline(Circle{{}, 9}) : Rect{-12, -5, 24, 10}});
        const LightHandle torch = lights.createLight({.intensity = 0.4F, .radius = 120});
        ASSERT_TRUE(lights.setOwner(torch, bodies[0]));
        Stage stage({800, 600});
        std::size_t before = 0;
        for (int frame = 0; frame < 40; ++frame) {
            if (frame == 30) before = ownAllocations();
            for (int i = 0; i < 40; ++i) {
                const sf::Vector2f at(sf::Vector2i(60 + i * 173 % 700 + 4 * (frame % 10), 50 + i * 97 % 500));
                lights.setTransform(bodies[i], at, 18.F * static_cast<float>(frame % 10 + i));
                if (i == 0) lights.setPosition(torch, at);
            }
            lights.update(sf::milliseconds(16));
            const DrawStatistics statistics = stage.draw(lights);
            if (frame < 30) continue;
            EXPECT_EQ(statistics.shadowsCast, 1) << "only the torch moves";
            EXPECT_GE(statistics.tilesPainted + statistics.spritePiecesPainted, 30);
            EXPECT_LE(statistics.uploads, 6);
        }
        EXPECT_EQ(ownAllocations(), before);
        EXPECT_TRUE(areAlike(stage.picture(), stage.model(lights)));
    }
}

TEST(DrawnCasters, OnlyTheTilesUnderAMovingShadowArePainted) {
    Level level;
    level.lights = {{.position = {192, 192}, .radius = 180}, {.position = {640, 192}, .radius = 120}};
    LightManager lights = managerOf(level);
    Stage stage({800, 384});
    const Picture bare = stage.frame(lights);
    const CasterHandle still = lights.addCaster({Circle{{}, 8}}, {680, 192});
    const CasterHandle walker = lights.addCaster({Circle{{}, 5}});
    for (int frame = 0; frame < 8; ++frame) {
        lights.setTransform(still, {680, 192});
        lights.setTransform(walker, {230.F + static_cast<float>(frame), 192});
        EXPECT_EQ(stage.draw(lights).tilesPainted, frame == 0 ? 3 : 2) << frame;
    }
    EXPECT_TRUE(areAlike(stage.picture(), stage.model(lights), 1, 1));
    EXPECT_FALSE(areAlike(stage.picture(), bare));
    EXPECT_EQ(stage.draw(lights).tilesPainted, 0);
    lights.removeCaster(walker);
    lights.removeCaster(still);
    EXPECT_TRUE(areAlike(stage.frame(lights), bare, 0, 1));
}

TEST(DrawnCasters, ChangingAnOwnerShowsAtOnce) {
    LightManager lights;
    const LightHandle lamp = lights.createLight({.position = {200, 150}});
    const CasterHandle body = lights.addCaster({Circle{{}, 10}}, {240, 150});
    Stage stage;
    const Picture shadowed = stage.frame(lights);
    lights.setOwner(lamp, body);
    EXPECT_GT(stage.frame(lights).at(270, 150).r, shadowed.pixels[150 * 400 + 270].r + 80);
    lights.setOwner(lamp, {});
    EXPECT_TRUE(areAlike(stage.frame(lights), shadowed, 0, 1));
}

}  // namespace
}  // namespace lightbake::test
