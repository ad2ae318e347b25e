// Lights from presets, flashes, and lights in other units than pixels.
#include <gtest/gtest.h>

#include <lightbake/light_manager.hpp>

namespace lightbake {
namespace {

LightManager withTorchPreset() {
    LightManager lights;
    EXPECT_TRUE(lights.loadFromMemory(R"({"ambient": "black", "defaults": {"softness": 8},
        "presets": {"Torch": {"color": "red", "radius": 64, "flicker": 0.5}},
        "lights": [{"x": -3200, "y": 64, "preset": "torch", "radius": 128, "flicker": false}]})"));
    return lights;
}

TEST(Presets, LieUnderWhatALightSets) {
    LightManager lights = withTorchPreset();
    const LightHandle light =
        lights.createLight({.position = {5, 0}, .intensity = 2, .flicker = {.speed = 3}, .preset = "TORCH"});
    EXPECT_EQ(lights.getLight(light), (Light{.position = {5, 0},
                                             .color = {1, 0, 0},
                                             .intensity = 2,
                                             .radius = 64,
                                             .softness = 8,
                                             .flicker = {0.5F, 3},
                                             .preset = "torch"}));
    ASSERT_TRUE(lights.setLight(light, {.radius = 9, .preset = "torch"}));
    EXPECT_EQ(lights.getLight(light)->color, (Color{1, 0, 0}));
    EXPECT_EQ(lights.getLight(light)->radius, 9);
}

TEST(Presets, AreNotAppliedAgainToACopy) {
    LightManager lights = withTorchPreset();
    const Light plainTorch = *lights.getLight(lights.findLevelLight(0));
    for (const Light& copy : {plainTorch, lights.getLevel().lights[0], lights.getSnapshot().lights[0],
                              *lights.getPosedLight(lights.findLevelLight(0))}) {
        const Light made = lights.getLight(lights.createLight(copy)).value();
        EXPECT_EQ(made.radius, 128);
        EXPECT_EQ(made.flicker.amount, 0);
    }
    lights.clear();
    EXPECT_EQ(lights.getLight(lights.createLight(plainTorch)), plainTorch) << "its preset need not exist any more";
}

TEST(Flashes, FadeWithTheClockAndRemoveThemselves) {
    LightManager lights = withTorchPreset();
    lights.setTime(sf::seconds(10));
    const LightHandle flash = lights.createFlash({.position = {0.5, 0.5}, .intensity = 0.8F}, sf::seconds(2));
    for (const float wanted : {0.8F, 0.6F, 0.4F, 0.2F}) {
        EXPECT_NEAR(lights.brightnessAt({0, 0}), wanted, 1e-5);
        EXPECT_FLOAT_EQ(lights.getPosedLight(flash).value().intensity, wanted);
        EXPECT_EQ(lights.getLight(flash)->intensity, 0.8F);
        lights.update(sf::seconds(0.5F));
    }
    EXPECT_FALSE(lights.contains(flash));
    EXPECT_EQ(lights.brightnessAt({0, 0}), 0);

    const LightHandle early = lights.createFlash({}, sf::seconds(2));
    lights.setTime(sf::Time::Zero);
    EXPECT_FALSE(lights.contains(early)) << "the clock went back to before it";
}

TEST(Flashes, LeaveNoTraceOnTheNextLight) {
    LightManager lights;
    lights.removeLight(lights.createFlash({}, sf::seconds(1)));
    const LightHandle lamp = lights.createLight({0, 0});
    lights.update(sf::seconds(5));
    EXPECT_EQ(lights.getPosedLight(lamp).value().intensity, 1);
}

TEST(Flashes, GoOnAfterALoad) {
    LightManager lights;
    const LightHandle flash = lights.createFlash({.id = "shot"}, sf::seconds(4));
    lights.update(sf::seconds(1));
    ASSERT_TRUE(lights.setIntensity(flash, 2));
    const std::string saved = lights.saveToMemory();
    lights.clear();
    for (int again = 0; again < 2; ++again) {
        ASSERT_TRUE(lights.loadFromMemory(saved));
        EXPECT_EQ(lights.getPosedLight(lights.findLight("shot")).value().intensity, 1.5F);
        lights.update(sf::seconds(2));
        EXPECT_EQ(lights.getPosedLight(lights.findLight("shot")).value().intensity, 0.5F);
    }
    ASSERT_TRUE(lights.loadFromMemory(R"([{"x": 0, "y": 0, "id": "shot"}])"));
    lights.update(sf::seconds(9));
    EXPECT_TRUE(lights.findLight("shot")) << "a level's light took over its handle, but not its fade";
}

TEST(Units, CallsAreInTheGamesAndLevelsInPixels) {
    LightManager lights = withTorchPreset();
    ASSERT_TRUE(lights.setPixelsPerUnit(32));
    const Light given{
        .position = {3, 2}, .radius = 4, .softness = 0.25F, .orbit = {0.5F}, .route = {{{0, 0}, {1, -2}}}};
    const LightHandle light = lights.createLight(given);
    EXPECT_EQ(lights.getLight(light), given);
    EXPECT_EQ(lights.getPosedLight(light)->position, (Point{3.5, 2}));
    EXPECT_EQ(lights.getSnapshot().lights.back(), (Light{.position = {96, 64},
                                                         .radius = 128,
                                                         .softness = 8,
                                                         .orbit = {16},
                                                         .route = {{{0, 0}, {32, -64}}},
                                                         .bounces = false}));
    EXPECT_EQ(lights.getLight(lights.findLevelLight(0))->position, (Point{-100, 2}));
    EXPECT_EQ(lights.getLevel().lights[0].position, (Point{-3200, 64}));

    EXPECT_EQ(lights.getLight(lights.createLight({.position = {1, 1}}))->radius, 4);
    EXPECT_EQ(lights.getLight(lights.createLight({1, 1}))->softness, 0.25F);
    EXPECT_EQ(lights.getLight(lights.createLight({1, 1}, "torch"))->radius, 2);
    EXPECT_EQ(lights.getLight(lights.createLight({.preset = "torch"}))->radius, 2);
    ASSERT_TRUE(lights.setRadius(light, 128));
    EXPECT_EQ(lights.getLight(lights.createLight(*lights.getLight(light)))->radius, 128);
    EXPECT_FALSE(lights.setRadius(light, 600)) << "limits are in pixels";

    const std::vector<std::pair<Outline, Outline>> outlines{{Rect{1, 2, 3, 4}, Rect{32, 64, 96, 128}},
                                                            {Circle{{1, 2}, 3}, Circle{{32, 64}, 96}},
                                                            {Line{{{1, 2}, {3, 4}}}, Line{{{32, 64}, {96, 128}}}}};
    for (const auto& [metres, pixels] : outlines) {
        EXPECT_TRUE(lights.getWall(lights.addWall({metres})).value().outline == metres);
        EXPECT_TRUE(lights.getSnapshot().walls.back().outline == pixels);
    }
}

TEST(Units, QueriesAnswerInThem) {
    LightManager lights = withTorchPreset();
    ASSERT_TRUE(lights.setPixelsPerUnit(32));
    lights.setPosition(lights.createLight({.radius = 4, .shape = Shape::Linear}), {1, 1});
    ASSERT_TRUE(lights.setWallGrid({1, 1}, {1, 2}, [](unsigned, unsigned) { return true; }, {4, 0}));
    ASSERT_TRUE(lights.addLevelFromMemory(R"({"walls": [{"rect": [0, 0, 32, 32]}]})", {10, 20}));
    LightManager restored;
    ASSERT_TRUE(restored.loadFromMemory(lights.saveToMemory()));
    for (const LightManager* manager : {&lights, &restored}) {
        EXPECT_NEAR(manager->brightnessAt({3, 1}), 0.5, 0.01);
        EXPECT_NEAR(manager->lightAt({1, 4}).g, 0.25, 0.01);
        EXPECT_EQ(manager->lightsAt({3, 1}).at(0).direction, sf::Vector2f(-1, 0));
        EXPECT_TRUE(manager->isSolidAt({4.9F, 1.9F}) && manager->isSolidAt({10.9F, 20.9F}));
        EXPECT_FALSE(manager->canSee({1, 1}, {6, 1}));
        EXPECT_EQ(manager->castRay({1, 1}, {6, 1}).value().point, sf::Vector2f(4, 1));
        EXPECT_NEAR(manager->visibleArea({1, 1}, 2, 90, 180).back().x, -1, 1e-5);
        EXPECT_EQ(manager->getAddedLevels().at(0).offset, sf::Vector2f(10, 20));
    }
    lights.clear();
    ASSERT_TRUE(lights.loadFromMemory(R"({"saved_game": {"microseconds": 0}})"));
    EXPECT_EQ(lights.getPixelsPerUnit(), 32);
}

}  // namespace
}  // namespace lightbake
