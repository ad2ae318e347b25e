// The work of `sprite_recipe frames`: 60 frames at 1920x1080, panning from one corner of the map to the other, after
// five that warm the driver up. The time shown is that of one frame.
//
//   LIGHTBAKE_SCENE=DIR xvfb-run -a bench_runtime
#include <benchmark/benchmark.h>

#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/OpenGL.hpp>
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <lightbake/light_manager.hpp>
#include <lightbake/sfml_versions.hpp>
#include <numbers>
#include <numeric>

#include "bench_scene.hpp"
#include "runtime/drawing/allocations.hpp"

namespace lightbake {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;
using Change = void (*)(Level&);

constexpr int frameCount = 60;

void asItIs(Level&) {}

void flickerAll(Level& level) {
    for (Light& light : level.lights) light.flicker.amount = 0.3F;
}

void addOffScreen(Level& level) {
    for (int row = 0; row < 250; ++row) {
        for (int column = 0; column < 400; ++column) {
            Light light{.position = {level.size->width + 1000 + 200.0 * column, 200.0 * row}, .radius = 250};
            light.flicker.amount = column % 3 == 0 ? 0.3F : 0;
            level.lights.push_back(light);
        }
    }
}

void addSmall(Level& level) {
    for (int index = 0; index < 100'000; ++index) {
        const Point position{std::fmod(index * std::numbers::phi, 1) * level.size->width,
                             index * 1e-5 * level.size->height};
        level.lights.push_back({.position = position, .intensity = 0.2F, .radius = static_cast<float>(8 + index % 23)});
    }
}

void makeTubes(Level& level) {
    for (Light& light : level.lights) light.source = Line{{{-24, 0}, {24, 0}}};
}

void addFalloff(Level& level) {
    for (Light& light : level.lights) {
        light.core = 40;
        light.falloff = 1.7F;
        light.shadowStrength = 0.7F;
        light.blend = Blend::Max;
    }
}

void addGlow(Level& level) {
    for (Light& light : level.lights) light.glow = 0.15F;
}

void addBands(Level& level) {
    level.settings.bands = 6;
    level.settings.dither = true;
}

/// What the game does during a pan.
struct Play {
    float zoom = 1;  ///< World pixels to one of the screen.
    float degrees = 0;
    int torches = 0;         ///< Lights with shadows that it carries round the view.
    int casters = 0;         ///< Round bodies that it moves likewise.
    bool rehearses = false;  ///< It has been this way before, so the caches are full.
    bool turnsSun = false;
    bool hasNormals = false;  ///< Drawing them is the game's work, as drawing its art is, and is not timed.
};

void pan(benchmark::State& state, const char* file, Change change, Play play) {
    LoadedLevel loaded = loadLevel(sceneFile(file), {.needsArt = false});
    keepDisplayOpen();
    sf::RenderTexture screen;
    if (!loaded || !loaded.level.size || !sfml::create(screen, {1920, 1080})) {
        state.SkipWithError("needs a display, and LIGHTBAKE_SCENE to name a folder made by make_scene.py");
        return;
    }
    change(loaded.level);
    sf::RenderTexture normals;
    if (play.hasNormals && sfml::create(normals, screen.getSize())) {
        normals.clear({150, 100, 255});
        normals.display();
    }
    const sf::Vector2f extent = sf::Vector2f(screen.getSize()) * play.zoom;
    const sf::Vector2f travel =
        sf::Vector2f(sf::Vector2i(loaded.level.size->width, loaded.level.size->height)) - extent;

    const auto addMean = [&](const char* name, double value) {
        state.counters[name].value += value / frameCount;
        state.counters[name].flags = benchmark::Counter::kAvgIterations;
    };
    while (state.KeepRunning()) {
        LightManager lights;
        if (!lights.loadFromLevel(loaded.level).diagnostics.empty()) {
            return state.SkipWithError("a level with bounce needs a fresh bake");
        }
        if (play.hasNormals) lights.setNormals(&normals.getTexture());
        std::vector<LightHandle> torches(play.torches);
        for (LightHandle& torch : torches) torch = lights.createLight({.intensity = 0.5F, .radius = 150});
        const std::vector<CasterHandle> bodies = addBodies(lights, play.casters);
        std::array<double, frameCount> times{};
        for (int frame = play.rehearses ? -frameCount : -5; frame < frameCount; ++frame) {
            const Clock::time_point start = Clock::now();
            const std::size_t allocationsBefore = test::ownAllocations();
            screen.clear(sf::Color::White);
            const int step = play.rehearses ? std::abs(frame) : std::max(frame, 0);
            sf::View view(travel * (static_cast<float>(step) / frameCount) + extent / 2.F, extent);
            sfml::setDegrees(view, play.degrees);
            screen.setView(view);
            for (int index = 0; index < play.torches; ++index)
                lights.setPosition(torches[index], circling(view, index, frame));
            for (int index = 0; index < play.casters; ++index)
                lights.setTransform(bodies[index], circling(view, index, frame));
            if (play.turnsSun) {
                Sun sun = lights.getSun();
                sun.angle += 0.5F;
                lights.setSun(sun);
            }
            lights.update(sf::microseconds(16'667));
            screen.draw(lights);
            screen.display();
            glFinish();
            if (frame < 0) continue;

            times[frame] = Seconds(Clock::now() - start).count();
            const DrawStatistics& statistics = lights.getStatistics();
            addMean("allocations", static_cast<double>(test::ownAllocations() - allocationsBefore));
            addMean("own_ms", Seconds(statistics.ownTime).count() * 1000);
            addMean("draw_calls", statistics.drawCalls);
            addMean("sprite_calls", statistics.spriteDrawCalls);
            addMean("uploads", statistics.uploads);
            addMean("painted", statistics.tilesPainted + statistics.spritePiecesPainted);
            addMean("live_tiles", statistics.liveTiles);
        }
        state.SetIterationTime(std::accumulate(times.begin(), times.end(), 0.0) / frameCount);
        std::sort(times.begin(), times.end());
        addMean("worst/median", frameCount * times.back() / times[frameCount / 2]);
    }
}

#define PAN(name, ...) \
    BENCHMARK_CAPTURE(pan, name, __VA_ARGS__)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond)
PAN(open, "open.json", asItIs, Play{});
PAN(open_flickering, "open.json", flickerAll, Play{});
PAN(open_100000_off_screen, "open.json", addOffScreen, Play{});
PAN(walls, "walls.json", asItIs, Play{});
PAN(walls_again, "walls.json", asItIs, Play{.rehearses = true});
PAN(walls_baked, "bounce.json", asItIs, Play{});
PAN(walls_100_torches, "walls.json", asItIs, Play{.torches = 100, .rehearses = true});
PAN(walls_200_casters, "walls.json", asItIs, Play{.casters = 200, .rehearses = true});
PAN(walls_100000_small, "walls.json", addSmall, Play{});
PAN(walls_100000_small_all_in_view, "walls.json", addSmall, Play{.zoom = 4.4F});
PAN(walls_tubes, "walls.json", makeTubes, Play{});
PAN(walls_core_falloff_strength_max, "walls.json", addFalloff, Play{});
PAN(walls_glow, "walls.json", addGlow, Play{});
PAN(walls_dithered_bands, "walls.json", addBands, Play{});
PAN(walls_normals, "walls.json", asItIs, Play{.hasNormals = true});
PAN(soft, "soft.json", asItIs, Play{});
PAN(soft_200_casters, "soft.json", asItIs, Play{.casters = 200, .rehearses = true});
PAN(outdoor, "outdoor.json", asItIs, Play{});
PAN(outdoor_sun_turning, "outdoor.json", asItIs, Play{.turnsSun = true});
PAN(outdoor_200_casters, "outdoor.json", asItIs, Play{.casters = 200, .rehearses = true});
PAN(lively, "lively.json", asItIs, Play{});
PAN(lively_glow, "lively.json", addGlow, Play{});
PAN(lively_dithered_bands, "lively.json", addBands, Play{});
PAN(lively_normals, "lively.json", asItIs, Play{.hasNormals = true});
PAN(lively_again, "lively.json", asItIs, Play{.rehearses = true});
PAN(lively_zoomed_out, "lively.json", asItIs, Play{.zoom = 2.2F});
PAN(lively_far_and_turned, "lively.json", asItIs, Play{.zoom = 4, .degrees = 30});

}  // namespace
}  // namespace lightbake
