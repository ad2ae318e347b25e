// Normal maps, glow and bands in a game, beside the preview.
#include <SFML/Graphics/Sprite.hpp>
#include <lightbake/export.hpp>
#include <lightbake/sfml_versions.hpp>
#include <lightbake/text.hpp>

#include "stage.hpp"
#include "support/random_art.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

constexpr Size artSize{400, 300};
const sf::Vector2u screenSize(400, 300);

sf::Texture textureOf(const image::Image& picture) {
    sf::Texture texture;
    EXPECT_TRUE(sfml::create(texture, sf::Vector2u(picture.width, picture.height)));
    texture.update(picture.rgba.data());
    return texture;
}

class DrawnLooks : public testing::Test {
protected:
    DrawnLooks() {
        Dice dice(1);
        art = textureOf(randomArt(dice, artSize));
        normalMap = textureOf(bumpNormals(artSize));
        EXPECT_TRUE(art.copyToImage().saveToFile(pathToText(folder / "art.png")) &&
                    normalMap.copyToImage().saveToFile(pathToText(folder / "art_n.png")));
        EXPECT_TRUE(sfml::create(normals, screenSize));
    }

    Picture frameOf(const LightManager& lights, const sf::Sprite& sprite, const sf::Texture* relief) {
        normals.setView(stage.screen.getView());
        normals.clear(flatNormal);
        EXPECT_TRUE(lights.drawNormals(normals, sprite, relief));
        normals.display();
        stage.screen.clear();
        stage.screen.draw(sprite);
        stage.screen.draw(lights);
        return stage.picture();
    }

    Picture frameOf(const LightManager& lights) { return frameOf(lights, sf::Sprite(art), &normalMap); }

    Picture previewOf(const LightManager& lights) {
        Level level = lights.getSnapshot();
        level.background = folder / "art.png";
        folder.write("level.json", exportLevel(level, folder.path()));
        const Outcome outcome = folder.run("lightbake preview level.json -o lit.png --time " +
                                           std::to_string(lights.getTime().asSeconds()));
        sf::Image picture;
        EXPECT_TRUE(outcome.status == 0 && picture.loadFromFile(pathToText(folder / "lit.png"))) << outcome.err;
        return Picture(picture);
    }

    Stage stage{screenSize};
    Workspace folder;
    sf::Texture art;
    sf::Texture normalMap;
    sf::RenderTexture normals;
};

Level levelWithLooks(unsigned seed) {
    Dice dice(seed);
    Level level = randomLevel(seed, artSize, 6);
    for (Light& light : level.lights) {
        light.radius += 60;
        if (dice.oneIn(3)) light.flicker.amount = 0.5F;
        if (dice.oneIn(4)) light.orbit.radius = 30;
        if (dice.oneIn(4)) light.spin = 50;
    }
    giveRandomLooks(dice, level.lights);
    level.walls = randomWalls(dice, {0, 0, 400, 300}, 6, 0.25);
    level.settings.bands = seed % 3 == 0 ? 5 : 0;
    level.settings.dither = seed % 7 < 3;
    level.settings.normals = seed % 8 < 4;
    level.settings.normalGreen = dice.oneIn(2) ? NormalGreen::Up : NormalGreen::Down;
    if (dice.oneIn(3)) level.settings.sun = {.intensity = 0.3F};
    return level;
}

TEST_F(DrawnLooks, EqualThePreviewWhileLightsMove) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        const Level level = levelWithLooks(seed);
        LightManager lights = managerOf(level);
        ASSERT_TRUE(lights.setNormals(level.settings.normals ? &normals.getTexture() : nullptr));
        const CasterHandle body = lights.addCaster({Circle{{}, 9}});
        for (int frame = 0; frame < 6; ++frame) {
            const auto step = static_cast<float>(frame);
            lights.setPosition(lights.findLevelLight(0), {100 + 20 * step, 150});
            if (seed % 2 == 0) lights.setTransform(body, {200, 100 + 9 * step});
            if (seed % 5 == 0) lights.setAmbient(sf::Color(20, 30, static_cast<std::uint8_t>(40 + frame)));
            lights.update(sf::milliseconds(125));
            const Picture picture = frameOf(lights);
            if (frame % 5 == 0) {
                EXPECT_TRUE(areAlike(picture, previewOf(lights))) << seed << " " << frame;
            }
        }
    }
}

TEST_F(DrawnLooks, FollowATurnedViewAndAViewport) {
    LightManager lights = managerOf(
        {.lights = {{.position = {150, 120}, .color = {1, 0.6F, 0.3F}, .radius = 200, .height = 20, .glow = 0.2F}}});
    lights.setNormals(&normals.getTexture());
    Picture upright = frameOf(lights);
    sf::View view(sf::Vector2f(200, 150), sf::Vector2f(200, 150));
    view.setViewport({{0.5F, 0}, {0.5F, 0.5F}});
    sfml::setDegrees(view, 180);
    stage.screen.setView(view);
    Picture wanted(screenSize, sf::Color::Black);
    for (unsigned y = 0; y < 150; ++y) {
        for (unsigned x = 0; x < 200; ++x) wanted.at(200 + x, y) = upright.at(299 - x, 224 - y);
    }
    EXPECT_TRUE(areAlike(frameOf(lights), wanted));
}

TEST_F(DrawnLooks, ASpritesNormalsFlipAndTurnWithIt) {
    LightManager lights = managerOf({.settings = {.sun = {.angle = 0, .elevation = 0, .intensity = 0.3F}}});
    lights.setNormals(&normals.getTexture());
    const sf::Texture grey = textureOf({1, 1, false, {200, 200, 200, 255}});
    const sf::Texture facingUp = textureOf({1, 1, false, {128, 255, 128, 255}});
    const sf::Texture facingLeft = textureOf({1, 1, false, {1, 128, 128, 255}});
    const auto redOf = [&](const sf::Texture* relief, sf::Vector2f scale, const sf::Transform& turn = {},
                           bool flipsRect = false) {
        sf::Sprite sprite(grey);
        sprite.setOrigin({0.5F, 0.5F});
        sprite.setScale(scale * 100.F);
        if (flipsRect) sprite.setTextureRect({{1, 0}, {-1, 1}});
        stage.lookAt({-200, -150});
        normals.setView(stage.screen.getView());
        normals.clear(flatNormal);
        lights.drawNormals(normals, sprite, relief, turn);
        normals.display();
        stage.screen.clear({200, 200, 200});
        stage.screen.draw(lights);
        return stage.picture().at(200, 150).r;
    };
    const sf::Transform clockwise(0, -1, 0, 1, 0, 0, 0, 0, 1);
    EXPECT_NEAR(redOf(nullptr, {1, 1}), 100, 1);
    EXPECT_NEAR(redOf(&facingLeft, {1, 2}), 160, 1);
    EXPECT_NEAR(redOf(&facingLeft, {-1, 1}), 40, 1);
    EXPECT_NEAR(redOf(&facingLeft, {1, 1}, {}, true), 40, 1);
    EXPECT_NEAR(redOf(&facingUp, {1, 1}), 100, 1);
    EXPECT_NEAR(redOf(&facingUp, {1, 1}, clockwise), 40, 1);
    EXPECT_NEAR(redOf(&facingUp, {1, -1}, clockwise), 160, 1);
}

TEST_F(DrawnLooks, GlowLeavesATransparentTargetClear) {
    const LightManager lights = managerOf({.lights = {{.position = {50, 50}, .glow = 1}}});
    stage.scene = sf::Color::Transparent;
    EXPECT_EQ(stage.frame(lights).at(50, 50), sf::Color::Transparent);
    stage.scene = sf::Color::Black;
    EXPECT_EQ(stage.frame(lights).at(50, 50), sf::Color::White);
}

TEST_F(DrawnLooks, AStillViewPaintsNothingAgain) {
    Level level = levelWithLooks(3);
    for (Light& light : level.lights) light = {.position = light.position, .source = light.source, .glow = 0.1F};
    LightManager lights = managerOf(level);
    lights.setNormals(&normals.getTexture());
    ASSERT_TRUE(lights.prepare({{0, 0}, {400, 300}}));
    EXPECT_TRUE(areAlike(frameOf(lights), previewOf(lights)));
    EXPECT_EQ(lights.getStatistics().tilesPainted, 0);
}

}  // namespace
}  // namespace lightbake::test
