#include "runtime/drawing/allocations.hpp"
#include "runtime/drawing/stage.hpp"

namespace lightbake::test {
namespace {

Level warmRoom(Clip clip) {
    const Light torch{.color = {1, 0.63F, 0.28F}, .radius = 140};
    Level level{.settings = {.ambient = {0.19F, 0.2F, 0.28F}, .clip = clip}, .lights = {torch, torch, torch}};
    level.lights[0].position = {150, 150};
    level.lights[1].position = {230, 150};
    level.lights[1].flicker.amount = 0.3F;
    level.lights[2].position = {180, 120};
    level.lights[2].blend = Blend::Subtract;
    level.lights[2].radius = 30;
    return level;
}

TEST(Clip, TheGameKeepsTheHueOfChangingLights) {
    Stage stage;
    for (const Clip clip : {Clip::Hue, Clip::Channels}) {
        LightManager lights = managerOf(warmRoom(clip));
        for (int frame = 0; frame < 4; ++frame) {
            lights.update(sf::milliseconds(70));
            const std::size_t before = ownAllocations();
            stage.draw(lights);
            EXPECT_TRUE(frame == 0 || ownAllocations() == before);
            EXPECT_TRUE(areAlike(stage.picture(), stage.model(lights), 3, 1));
        }
        EXPECT_EQ(lights.getStatistics().liveTiles > 0, clip == Clip::Hue);
    }
}

TEST(Clip, TheGameKeepsTheHueUnderAChangingAmbient) {
    Stage stage;
    Level level = warmRoom(Clip::Hue);
    level.lights = {level.lights[0]};
    LightManager lights = managerOf(level);
    for (std::uint8_t dawn = 0; dawn < 200; dawn += 20) {
        lights.setAmbient({dawn, dawn, static_cast<std::uint8_t>(dawn / 2)});
        EXPECT_TRUE(areAlike(stage.frame(lights), stage.model(lights), 3, 1));
    }
}

TEST(Clip, WhiteOrDimLightsStaySprites) {
    Stage stage;
    for (const Light& light : {Light{.intensity = 2}, Light{.color = {1, 0.5F, 0}, .intensity = 0.7F}}) {
        Level level{.lights = {light}};
        level.lights[0].position = {200, 150};
        level.lights[0].flicker.amount = 0.3F;
        EXPECT_EQ(stage.draw(managerOf(level)).liveTiles, 0);
    }
}

}  // namespace
}  // namespace lightbake::test
