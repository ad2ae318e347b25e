// What areas cost a frame.
#include "allocations.hpp"
#include "stage.hpp"

namespace lightbake::test {
namespace {

/// Six by three tiles. The house holds the middle one of its nine, and meets the street in the other eight.
Level houseAndShed() {
    return {.lights = {{.position = {190, 190}, .color = {1, 0.6F, 0.2F}, .radius = 150},
                       {.position = {180, 200}, .intensity = 0.3F, .radius = 40, .blend = Blend::Subtract},
                       {.position = {570, 60}, .intensity = 0.3F, .radius = 50}},
            .areas = {{Rect{60, 60, 270, 270}, Color{0.1F, 0.05F, 0.3F}, 20, "house"},
                      {Rect{640, 256, 128, 128}, Color{0.5F, 0.1F, 0}, 0, "shed"}}};
}

TEST(DrawnAreas, AChangeRepaintsOnlyTheTilesThatItShowsIn) {
    LightManager lights = managerOf(houseAndShed());
    Stage stage({768, 384});
    EXPECT_EQ(stage.draw(lights).tilesPainted, 10) << "the shed is a bare tile";
    EXPECT_TRUE(areAlike(stage.picture(), stage.model(lights), 1, 1));
    lights.setAmbient(lights.findArea("house"), sf::Color::Blue);
    EXPECT_EQ(stage.draw(lights).tilesPainted, 9);
    lights.setAmbient(sf::Color::Black);
    EXPECT_EQ(stage.draw(lights).tilesPainted, 9) << "the house's eight, and the lamp's";
    const AreaHandle pond = lights.addArea({Circle{{450, 320}, 30}, Color{0, 0.5F, 0.5F}});
    EXPECT_EQ(stage.draw(lights).tilesPainted, 1);
    EXPECT_TRUE(areAlike(stage.picture(), stage.model(lights), 1, 1));
    lights.removeArea(pond);
    EXPECT_EQ(stage.draw(lights).tilesPainted, 0);
    EXPECT_TRUE(areAlike(stage.picture(), stage.model(lights), 1, 1));
}

TEST(DrawnAreas, AnAmbientThatKeepsChangingRepaintsOnlyWhereItMeetsAnother) {
    for (const bool changesHouse : {false, true}) {
        Level level = houseAndShed();
        level.settings.clip = Clip::Channels;
        LightManager lights = managerOf(level);
        const AreaHandle house = lights.findArea("house");
        Stage stage({768, 384});
        std::size_t before = 0;
        for (std::uint8_t frame = 0; frame < 12; ++frame) {
            if (frame == 8) before = ownAllocations();
            const sf::Color color(40, static_cast<std::uint8_t>(10 * frame), 90);
            changesHouse ? static_cast<void>(lights.setAmbient(house, color)) : lights.setAmbient(color);
            const int painted = stage.draw(lights).tilesPainted;
            EXPECT_TRUE(frame < 8 || painted == 8) << painted;
        }
        EXPECT_EQ(ownAllocations(), before);
        EXPECT_TRUE(areAlike(stage.picture(), stage.model(lights), 3, 1));
    }
}

TEST(DrawnAreas, ASpriteKeepsItsHueOverABrightArea) {
    const LightManager lights =
        managerOf({.settings = {.ambient = {0, 0, 0, 1}},
                   .lights = {{.position = {200, 150}, .color = {0.7F, 0.4F, 0}, .flicker = {0.01F}}},
                   .areas = {{Rect{-50, -50, 500, 400}, Color{0.9F, 0.5F, 0.2F}}}});
    Stage stage;
    EXPECT_TRUE(areAlike(stage.frame(lights), stage.model(lights), 3, 1));
}

}  // namespace
}  // namespace lightbake::test
