// A game written against the manual of 0.1.0, which makes every call in it. Only a change that the changelog gives an
// upgrade step for may edit it. Usage: frozen_program FILES SAVE, where FILES is the folder of level.json.
#include <SFML/Graphics.hpp>
#include <cmath>
#include <fstream>
#include <iostream>
#include <iterator>
#include <lightbake/light_manager.hpp>
#include <sstream>

#define CHECK(condition) check(static_cast<bool>(condition), #condition)

namespace {

int failures = 0;

void check(bool holds, const char* what) {
    if (holds) return;
    std::cerr << "failed: " << what << '\n';
    ++failures;
}

std::optional<std::string> bytesOf(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) return std::nullopt;
    return std::string(std::istreambuf_iterator<char>(file), {});
}

void loadEveryWay(const std::filesystem::path& folder) {
    lightbake::LightManager lights;
    const lightbake::Result missing = lights.loadFromFile(folder / "absent.json");
    std::ostringstream printed;
    printed << missing;
    CHECK(!missing && missing.diagnostics.size() == 1 && printed.str().find("absent.json") != std::string::npos);

    CHECK(lights.loadFromFile(folder / "bare.txt", {}) && lights.getLightCount() == 4);
    CHECK(lights.loadFromFile(folder / "map.json") && lights.findLight("sconce"));
    const lightbake::Result fromMemory = lights.loadFromMemory(
        *bytesOf(folder / "level.json"), "level.json", [&](const auto& path) { return bytesOf(folder / path); });
    CHECK(fromMemory && fromMemory.diagnostics.empty() && lights.getLightCount() == 13);

    CHECK(lights.loadFromLevel(lightbake::loadLevel(folder / "reveal.json").level));
    CHECK(lights.getSettings().mode == lightbake::Mode::Reveal);
    lightbake::Level built;
    built.lights.push_back({.position = {10, 10}});
    CHECK(lights.loadFromLevel(built) && lights.brightnessAt({10, 10}) > 0.99F);
    CHECK(!lights.reloadIfChanged());
    lights.clear();
    CHECK(lights.getLightCount() == 0);
}

void changeLights(lightbake::LightManager& lights) {
    const lightbake::Level& level = lights.getLevel();
    CHECK(level.zones.size() == 4 && level.presets.size() == 3 && level.data == R"({"music":"cellar.ogg"})");
    const auto hall = lights.findLight("HALL");
    CHECK(hall == lights.findLevelLight(0) && lights.getLight(hall)->data == R"({"sound":"fire.ogg"})");

    const auto plain = lights.createLight({100, 70});
    const auto torch = lights.createLight({230, 70}, "torch");
    const auto beam =
        lights.createLight({.position = {200, 150}, .radius = 60, .spread = 40, .flicker = {.amount = 0.2F}});
    CHECK(lights.getLight(plain)->radius == 70 && lights.getLight(torch)->flicker.speed == 5 && beam);
    CHECK(!lights.createLight({0, 0}, "absent"));
    CHECK(lights.removeLight(plain) && !lights.contains(plain) && !lights.setEnabled(plain, true));
    CHECK(lights.getLights().size() == 15);

    CHECK(lights.setPosition(beam, {180, 150}) && lights.setColor(beam, sf::Color::Cyan));
    CHECK(lights.setIntensity(beam, 0.5F) && lights.setRadius(beam, 80) && lights.setAngle(beam, -20));
    CHECK(!lights.setRadius(beam, NAN) && lights.setEnabled(lights.findLight("spare"), true));
    lightbake::Light copy = *lights.getLight(beam);
    CHECK(lightbake::toSfml(copy.color) == sf::Color::Cyan && copy.position == lightbake::fromSfml({180.F, 150.F}));
    copy.id = "beam";
    CHECK(lights.setLight(beam, copy) && lights.findLight("beam") == beam);
    CHECK(lights.setGroupEnabled("lamps", false) && !lights.getLight(lights.findLevelLight(1))->enabled);

    lights.setTime(sf::seconds(1));
    lights.update(sf::milliseconds(500));
    CHECK(lights.getTime() == sf::seconds(1.5F));
    const sf::Vector2f guard = lightbake::toSfml(lights.getPosedLight(lights.findLight("guard"))->position);
    CHECK(std::abs(guard.x - 111.51F) < 0.01F && guard.y == 110);
}

void changeWalls(lightbake::LightManager& lights) {
    const auto door = lights.findWall("door");
    CHECK(lights.setWallEnabled("door", false) && !lights.getWall(door)->enabled);
    CHECK(lights.setWallEnabled(lights.findWall("hatch"), true) && lights.isSolidAt({210, 103}));
    const auto crate = lights.addWall({lightbake::Rect{100, 90, 8, 8}});
    CHECK(lights.isSolidAt({104, 94}) && lights.removeWall(crate) && !lights.isSolidAt({104, 94}));
    CHECK(lights.addWall({lightbake::Circle{{240, 60}, 4}}));
    CHECK(lights.addWall({lightbake::Polygon{{{10, 10}, {20, 10}, {10, 20}}}}));
    CHECK(lights.addWall({lightbake::Line{{{210, 140}, {214, 156}}}}));
    const auto isRock = [](unsigned x, unsigned y) { return x == y; };
    CHECK(lights.setWallGrid({2, 2}, {8, 8}, isRock) && lights.isSolidAt({4, 4}));
    CHECK(lights.setWallGrid({2, 2}, {8, 8}, isRock, {100, 120}) && !lights.isSolidAt({4, 4}));
    CHECK(lights.getSnapshot().walls.size() == 11);
}

void drawAndAsk(lightbake::LightManager& lights) {
    lights.setAmbient(sf::Color(40, 40, 60));
    lightbake::Settings settings = lights.getSettings();
    CHECK(settings.overbright && settings.pixelSize == 2 && settings.wallLightDepth == 6 && settings.darkness.a == 1);
    settings.bounce = 0;
    CHECK(lights.setSettings(settings));
    const lightbake::Color light = lights.lightAt({290, 90});
    CHECK(std::abs(lights.brightnessAt({290, 90}) - (0.2126F * light.r + 0.7152F * light.g + 0.0722F * light.b)) <
          1e-4F);

    lights.setMemoryBudget(32 << 20);
    lights.setMaximumTextureSize(1024);
#if SFML_VERSION_MAJOR >= 3
    sf::RenderTexture screen({300, 160});
#else
    sf::RenderTexture screen;
    CHECK(screen.create(300, 160));
#endif
    screen.clear(sf::Color::White);
    screen.draw(lights);
    screen.display();
    const sf::Image picture = screen.getTexture().copyToImage();
    CHECK(std::abs(picture.getPixelsPtr()[4 * (90 * 300 + 290)] - lightbake::toSfml(light).r) <= 3);
    const auto& drawn = lights.getStatistics();
    CHECK(drawn.drawCalls > 0 && drawn.sprites + drawn.liveTiles > 0 && drawn.tilesPainted > 0);
    CHECK(drawn.shadowsCast > 0 && drawn.cacheBytes > 0 && drawn.ownTime.count() > 0);
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 3) return 2;
    // Keeps the driver loaded, so that a leak checker can tell its memory from ours.
    [[maybe_unused]] static const auto* volatile const resource = new sf::Texture;
    const std::filesystem::path folder = arguments[1];
    loadEveryWay(folder);

    lightbake::LightManager lights;
    const auto loaded = lights.loadFromFile(folder / "level.json");
    std::cerr << loaded;
    CHECK(loaded && loaded.diagnostics.empty());
    changeLights(lights);
    changeWalls(lights);
    drawAndAsk(lights);
    CHECK(!lights.saveToFile(folder / "level.json") && lights.saveToFile(arguments[2]));
    return failures == 0 ? 0 : 1;
}
