// The sun and heights in a game: the picture, and what they cost a frame.
#include "allocations.hpp"
#include "stage.hpp"

namespace lightbake::test {
namespace {

/// Six by three tiles: a roofed house with a red window, a fence, and a lamp that flickers.
Level houseAtNoon() {
    return {.settings = {.sun = {.angle = 60, .elevation = 40, .intensity = 0.5F}, .wallFront = 6},
            .lights = {{.position = {150, 60}, .intensity = 0.4F, .radius = 150, .flicker = {0.3F}, .height = 40}},
            .walls = {{.outline = Rect{100, 100, 100, 8}, .opening = Opening{10, 50}, .transmit = Color{1, 0.3F, 0.2F}},
                      {.outline = Rect{200, 100, 8, 100}, .id = "door"},
                      {.outline = Rect{60, 30, 4, 60}, .height = 12}},
            .areas = {{.outline = Rect{100, 100, 100, 100},
                       .ambient = Color{0.1F, 0.1F, 0.2F},
                       .id = "house",
                       .roof = Area::atWallHeight}}};
}

TEST(DrawnSun, FollowsTheSunDoorsAndRoofs) {
    LightManager lights = managerOf(houseAtNoon());
    Stage stage({768, 384});
    const auto expectAlike = [&] { EXPECT_TRUE(areAlike(stage.frame(lights), stage.model(lights), 3, 1)); };
    expectAlike();
    EXPECT_EQ(stage.draw(lights).tilesPainted, 0);
    lights.setWallEnabled("door", false);
    expectAlike();
    Area house = *lights.getArea(lights.findArea("house"));
    house.roof.reset();
    EXPECT_EQ(lights.sunlightAt({170, 190}).r, 0);
    lights.setArea(lights.findArea("house"), house);
    EXPECT_EQ(lights.sunlightAt({170, 190}).r, 0.5F);
    expectAlike();
    for (const Sun& sun : {Sun{200, 20, {1, 0.8F, 0.5F}, 0.6F, 3}, Sun{90, 0, {}, 0.5F, 40}, Sun{.intensity = 0}}) {
        EXPECT_TRUE(lights.setSun(sun));
        EXPECT_EQ(lights.getSun(), sun);
        expectAlike();
    }
    EXPECT_FALSE(lights.setSun({.elevation = 100}));
    EXPECT_EQ(lights.getLastError(), R"("sun.elevation" takes 0 to 90 degrees, and this is 100)");
}

TEST(DrawnSun, TurnsWithoutAllocating) {
    LightManager lights = managerOf(houseAtNoon());
    Stage stage({768, 384});
    std::size_t before = 0;
    for (int frame = 0; frame < 48; ++frame) {
        if (frame == 24) before = ownAllocations();
        lights.setSun({.angle = 15.F * static_cast<float>(frame), .intensity = 0.5F});
        stage.draw(lights);
    }
    EXPECT_EQ(ownAllocations(), before);
    EXPECT_TRUE(areAlike(stage.picture(), stage.model(lights), 3, 1));
}

TEST(DrawnSun, ABodyRepaintsOnlyTheTilesUnderItsShadow) {
    LightManager lights = managerOf(houseAtNoon());
    const CasterHandle body = lights.addCaster({.outline = Circle{{}, 8}, .height = 30}, {560, 180});
    Stage stage({768, 384});
    stage.draw(lights);
    for (int frame = 1; frame < 8; ++frame) {
        lights.setTransform(body, {560.F + static_cast<float>(frame), 180});
        EXPECT_EQ(stage.draw(lights).tilesPainted, 1);
    }
    EXPECT_TRUE(areAlike(stage.picture(), stage.model(lights), 3, 1));
    EXPECT_EQ(lights.sunlightAt({577, 197}).r, 0);
    EXPECT_EQ(lights.sunlightAt({577, 197}, body).r, 0.5F);
}

TEST(DrawnSun, ThePictureShowsACrownAndQueriesTheShadeUnderIt) {
    const LightManager lights = managerOf({.settings = {.ambient = {0, 0, 0, 1}, .sun = {.elevation = 80}},
                                           .walls = {{.outline = Circle{{100, 100}, 40}, .height = 60, .base = 30}}});
    Stage stage;
    EXPECT_TRUE(areAlike(stage.frame(lights), stage.model(lights), 1, 1));
    EXPECT_EQ(lights.brightnessAt({100, 100}), 0);
    EXPECT_TRUE(lights.canSee({0, 100}, {200, 100}));
}

}  // namespace
}  // namespace lightbake::test
