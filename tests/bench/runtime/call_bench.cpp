// What a game calls between frames, on lively.json.
#include <benchmark/benchmark.h>

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/OpenGL.hpp>
#include <fstream>
#include <lightbake/engine/tile_decoder.hpp>
#include <lightbake/export.hpp>
#include <lightbake/light_manager.hpp>
#include <lightbake/sfml_versions.hpp>

#include "bench_scene.hpp"

namespace lightbake {
namespace {

/// Times `call`, which gets another point of the map each time.
template <typename Call>
void calls(benchmark::State& state, Call call) {
    LightManager lights;
    if (!lights.loadFromFile(sceneFile("lively.json"))) return state.SkipWithError("needs LIGHTBAKE_SCENE");
    const Size size = *lights.getLevel().size;
    for (std::int64_t turn = 0; state.KeepRunning(); ++turn) {
        call(lights,
             sf::Vector2f(static_cast<float>(turn * 733 % size.width), static_cast<float>(turn * 401 % size.height)));
    }
}

void load(LightManager& /*loaded*/, sf::Vector2f /*point*/) {
    benchmark::DoNotOptimize(LightManager().loadFromFile(sceneFile("lively.json")));
}

void askForChanges(LightManager& lights, sf::Vector2f /*point*/) {
    benchmark::DoNotOptimize(lights.reloadIfChanged());
}

void askBrightness(LightManager& lights, sf::Vector2f point) {
    benchmark::DoNotOptimize(lights.brightnessAt(point));
}

/// The question makes it cast the shadows that the wall has changed.
void shutADoorAndAsk(LightManager& lights, sf::Vector2f point) {
    const WallHandle door = lights.addWall({Rect{point.x + 20, point.y, 10, 100}});
    benchmark::DoNotOptimize(lights.brightnessAt(point));
    lights.removeWall(door);
}

void askToSee(LightManager& lights, sf::Vector2f point) {
    benchmark::DoNotOptimize(lights.canSee(point, point + sf::Vector2f(300, 170)));
}

void castALongRay(LightManager& lights, sf::Vector2f point) {
    benchmark::DoNotOptimize(lights.castRay(point, point + sf::Vector2f(30'000, 17'000)));
}

void askForAView(LightManager& lights, sf::Vector2f point) {
    benchmark::DoNotOptimize(lights.visibleArea(point, 400));
}

void askForLights(LightManager& lights, sf::Vector2f point) {
    benchmark::DoNotOptimize(lights.lightsAt(point));
}

/// About twenty are fading at any time.
void flashAndUpdate(LightManager& lights, sf::Vector2f point) {
    lights.createFlash({.position = fromSfml(point)}, sf::milliseconds(320));
    lights.update(sf::milliseconds(16));
}

void addAndRemoveAChunk(LightManager& lights, sf::Vector2f point) {
    static const std::string chunk = [] {
        Level level;
        for (int index = 0; index < 100; ++index) {
            const Point at{index * 37 % 100 * 10.0, index * 10.0};
            level.walls.push_back({Rect{at.x, at.y, 40, 8}});
            if (index % 5 == 0) level.lights.push_back({at});
        }
        return exportLevel(level, {});
    }();
    lights.removeLevel(lights.addLevelFromMemory(chunk, point));
}

void useAStaleHandle(LightManager& lights, sf::Vector2f point) {
    benchmark::DoNotOptimize(lights.setPosition({.generation = ~0ULL}, point));
}

BENCHMARK_CAPTURE(calls, canSee, askToSee)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(calls, castRay, castALongRay)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(calls, visibleArea, askForAView)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(calls, lightsAt, askForLights)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(calls, createFlash, flashAndUpdate)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(calls, addLevel, addAndRemoveAChunk)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(calls, refusal, useAStaleHandle)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(calls, loadFromFile, load)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(calls, reloadIfChanged, askForChanges)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(calls, brightnessAt, askBrightness)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(calls, door, shutADoorAndAsk)->Unit(benchmark::kMicrosecond);

/// Decodes every bounce tile of the scene's bake.
void decodeTiles(benchmark::State& state, bool withSfml) {
    std::vector<std::string> tiles;
    std::error_code missing;
    for (const auto& file : std::filesystem::directory_iterator(sceneFile("bounce.lightmap"), missing)) {
        std::ifstream bytes(file.path(), std::ios::binary);
        if (file.path().extension() == ".png")
            tiles.emplace_back(std::istreambuf_iterator<char>(bytes), std::istreambuf_iterator<char>());
    }
    if (tiles.empty()) return state.SkipWithError("needs a bake of bounce.json");
    while (state.KeepRunningBatch(std::ssize(tiles))) {
        for (const std::string& png : tiles) {
            benchmark::DoNotOptimize(withSfml ? sf::Image().loadFromMemory(png.data(), png.size())
                                              : !engine::decodeBounceTile(png).rgba.empty());
        }
    }
}
BENCHMARK_CAPTURE(decodeTiles, ours, false)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(decodeTiles, sfml, true)->Unit(benchmark::kMicrosecond);

/// Each frame 10,000 sparks are made, the last frame's are moved, and those before them are removed.
void churn(benchmark::State& state, bool draws, float pixelsPerUnit = 1) {
    constexpr int count = 10'000;
    LightManager lights;
    lights.setPixelsPerUnit(pixelsPerUnit);
    std::vector<LightHandle> young(count);
    std::vector<LightHandle> old(count);
    std::optional<sf::RenderTexture> screen;
    keepDisplayOpen();
    if (draws && !sfml::create(screen.emplace(), {1920, 1080})) return state.SkipWithError("needs a display");
    Light spark{.color = {1, 0.6F, 0.2F, 0.3F}, .radius = 12};
    for (int frame = 0; state.KeepRunning(); ++frame) {
        for (int index = 0; index < count; ++index) {
            const sf::Vector2f at(sf::Vector2i((index * 37 + frame) % 1920, index * 101 % 1080));
            lights.removeLight(old[index]);
            old[index] = young[index];
            lights.setPosition(old[index], at + sf::Vector2f(5, 3));
            spark.position = fromSfml(at);
            young[index] = lights.createLight(spark);
        }
        if (!draws) continue;
        screen->clear(sf::Color::White);
        screen->draw(lights);
        screen->display();
        glFinish();
    }
}
BENCHMARK_CAPTURE(churn, calls, false)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(churn, inUnits, false, 2)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(churn, drawn, true)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace lightbake
