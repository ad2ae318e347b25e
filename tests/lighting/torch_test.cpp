#include <gtest/gtest.h>

#include <lightbake/engine/scene.hpp>
#include <lightbake/lighting/bake_inputs.hpp>

namespace lightbake::lighting {
namespace {

/// Which of the four sides of 100,100 the level's light reaches.
std::string litSides(Level level) {
    level.settings.ambient = {0, 0, 0};
    const engine::Scene scene(level, {});
    std::string sides;
    for (const auto& [name, at] :
         {std::pair{"down", Point{100, 130}}, {"right", {130, 100}}, {"left", {70, 100}}, {"up", {100, 70}}}) {
        if (scene.brightnessAt(at) > 0) sides += name;
    }
    return sides;
}

Level torchIn(const Outline& wall, float angle, float spread = 360) {
    return {.lights = {{.position = {100, 100}, .angle = angle, .spread = spread}}, .walls = {{wall}}};
}

const Rect across{-200, 92, 600, 16};
const Rect upright{92, -200, 16, 600};
const Rect pillar{92, 92, 16, 16};

TEST(Torches, ComeOutOfTheMiddleOfAWallTheWayTheyPoint) {
    EXPECT_EQ(litSides(torchIn(across, 0)), "down");
    EXPECT_EQ(litSides(torchIn(across, 180)), "down");
    EXPECT_EQ(litSides(torchIn(across, -90)), "up");
    EXPECT_EQ(litSides(torchIn(across, 200)), "up");
    EXPECT_EQ(litSides(torchIn(upright, 0)), "right");
    EXPECT_EQ(litSides(torchIn(upright, 180)), "left");
    EXPECT_EQ(litSides(torchIn(pillar, 0)), "down");
    EXPECT_EQ(litSides(torchIn(pillar, 360)), "right");
    EXPECT_EQ(litSides(torchIn(pillar, 0, 90)), "right");
    EXPECT_EQ(litSides(torchIn(Rect{-200, 91, 600, 16}, -90)), "down") << "the nearer side always wins";

    const Line slanted{{{-100, -100}, {300, 300}}};
    EXPECT_EQ(litSides(torchIn(slanted, 90)), "downleft");
    EXPECT_EQ(litSides(torchIn(slanted, 270)), "rightup");
}

TEST(Torches, InTheBorderOfAMapShineInwards) {
    for (const float angle : {0.F, 90.F}) {
        Level level = torchIn(across, angle);
        level.size = Size{200, 108};
        EXPECT_EQ(litSides(level), "up");
    }
}

TEST(Torches, ChangeABakesHashOnlyByChangingSides) {
    const auto hashOf = [](Size size) {
        Level level = torchIn(across, 0);
        level.settings.bounce = 0.5;
        level.size = size;
        return BakeInputs({}).bounceHashOf(level);
    };
    EXPECT_EQ(hashOf({200, 200}), hashOf({300, 300}));
    EXPECT_NE(hashOf({200, 200}), hashOf({200, 108}));
}

}  // namespace
}  // namespace lightbake::lighting
