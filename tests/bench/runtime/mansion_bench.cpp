// The sample mansion, with bounce and soft lights, seen at 1280x720 from under the hall's chandelier.
#include <benchmark/benchmark.h>

#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/OpenGL.hpp>
#include <algorithm>
#include <array>
#include <chrono>
#include <lightbake/fields.hpp>
#include <lightbake/sfml_versions.hpp>
#include <span>

#include "bench_scene.hpp"

namespace lightbake {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

const sf::Vector2f hall(2250, 2300);
const sf::Vector2f extent(1280, 720);

struct Mansion {
    explicit Mansion(benchmark::State& state) {
        keepDisplayOpen();
        const Result loaded = lights.loadFromFile(MANSION);
        isReady = loaded.diagnostics.empty() && sfml::create(screen, sf::Vector2u(extent));
        if (!isReady) state.SkipWithError("needs a display");
        screen.setView({hall, extent});
    }

    /// Returns how long it took.
    double drawFrame() {
        const auto start = std::chrono::steady_clock::now();
        lights.update(sf::microseconds(16'667));
        screen.clear(sf::Color::White);
        screen.draw(lights);
        screen.display();
        glFinish();
        return Milliseconds(std::chrono::steady_clock::now() - start).count();
    }

    LightManager lights;
    sf::RenderTexture screen;
    bool isReady = false;
};

void mansionCasters(benchmark::State& state) {
    Mansion mansion(state);
    const std::vector<CasterHandle> bodies = addBodies(mansion.lights, static_cast<int>(state.range(0)));
    mansion.lights.settle();
    double own = 0;
    for (int frame = -60; mansion.isReady && (frame < 0 || state.KeepRunning()); ++frame) {
        const auto start = std::chrono::steady_clock::now();
        for (int index = 0; index < std::ssize(bodies); ++index)
            mansion.lights.setTransform(bodies[index], circling(mansion.screen.getView(), index, frame));
        const Milliseconds moving = std::chrono::steady_clock::now() - start;
        mansion.drawFrame();
        if (frame >= 0) own += Milliseconds(moving + mansion.lights.getStatistics().ownTime).count();
    }
    const DrawStatistics& last = mansion.lights.getStatistics();
    state.counters["own_ms"] = {own, benchmark::Counter::kAvgIterations};
    state.counters["painted"] = last.tilesPainted + last.spritePiecesPainted;
    state.counters["uploads"] = last.uploads;
}
BENCHMARK(mansionCasters)->Arg(0)->Arg(1)->Arg(50)->Iterations(120)->UseRealTime()->Unit(benchmark::kMillisecond);

/// The time is that of the first draw. The counters are in ordinary frames.
void mansionFirstDraw(benchmark::State& state, bool prepares) {
    Mansion(state).drawFrame();  // The driver compiles its own code on its first frame.
    while (state.KeepRunning()) {
        Mansion mansion(state);
        if (prepares) mansion.lights.prepare({hall - extent / 2.F, extent});
        const double first = mansion.drawFrame();
        double ordinary = 0;
        for (int frame = 0; frame < 20; ++frame) ordinary += mansion.drawFrame() / 20;
        double worstStep = 0;
        double ordinaryThere = ordinary;
        for (const float zoom : {1.2F, 1.44F, 1.73F, 2.07F, 2.49F, 2.99F}) {  // Notches of a mouse wheel.
            mansion.screen.setView({hall, extent * zoom});
            const double step = mansion.drawFrame();
            const double after = (mansion.drawFrame() + mansion.drawFrame()) / 2;
            if (step / after > worstStep / ordinaryThere) std::tie(worstStep, ordinaryThere) = std::pair(step, after);
        }
        state.SetIterationTime(first / 1000);
        for (const auto& [name, value] : {std::pair("first/ordinary", first / ordinary),
                                          {"ordinary_ms", ordinary},
                                          {"zoom_step/ordinary", worstStep / ordinaryThere},
                                          {"zoom_step_ms", worstStep}}) {
            state.counters[name] = {state.counters[name] + value, benchmark::Counter::kAvgIterations};
        }
    }
}
BENCHMARK_CAPTURE(mansionFirstDraw, cold, false)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mansionFirstDraw, prepared, true)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// The time is that of the frames at 60 a second, or as slow as they come, until the bounce has settled.
void mansionSwitch(benchmark::State& state, const char* door) {
    Mansion mansion(state);
    LightManager& lights = mansion.lights;
    if (door && mansion.isReady)
        mansion.screen.setView({toSfml(extentOf(lights.getWall(lights.findWall(door))->outline).middle()), extent});
    std::vector<double> slowest;
    std::array<std::vector<std::vector<double>>, 2> sinceSwitch;  // Off and on: each frame's times in every round.
    for (bool isOn = true; state.KeepRunning(); isOn = !isOn) {
        std::vector<double> times;
        while (times.size() < 60) times.push_back(mansion.drawFrame());
        door ? lights.setWallEnabled(door, !lights.getWall(lights.findWall(door))->enabled)
             : lights.setState(isOn ? "power-cut" : "");
        double settling = 0;
        for (bool isSettled = false; !isSettled; isSettled = lights.getStatistics().bounceSquaresLeft == 0) {
            times.push_back(mansion.drawFrame());
            settling += std::max(times.back(), 1000.0 / 60);
        }
        const double median = medianOf(times);
        const std::span<const double> after = std::span(times).subspan(60);
        sinceSwitch[isOn].resize(std::max(sinceSwitch[isOn].size(), after.size()));
        for (std::size_t frame = 0; frame < after.size(); ++frame)
            sinceSwitch[isOn][frame].push_back(after[frame] / median);
        slowest.push_back(std::ranges::max(after) / median);
        state.counters["median_ms"] = median;
        state.SetIterationTime(settling / 1000);
    }
    // The driver stalls on about one frame in ten, whatever is drawn. A frame's median over the rounds leaves that out.
    double worst = 0;
    for (const std::vector<std::vector<double>>& frames : sinceSwitch) {
        for (const std::vector<double>& rounds : frames) {
            if (2 * rounds.size() > frames.front().size()) worst = std::max(worst, medianOf(rounds));
        }
    }
    state.counters["worst/median"] = worst;
    state.counters["with_stalls"] = medianOf(slowest);
}
BENCHMARK_CAPTURE(mansionSwitch, lamps, nullptr)->UseManualTime()->Iterations(14)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mansionSwitch, door, "door-library")->UseManualTime()->Iterations(14)->Unit(benchmark::kMillisecond);

void mansionBrightness(benchmark::State& state, bool isSoft, sf::Vector2i area) {
    LightManager lights;
    if (!lights.loadFromFile(MANSION)) return state.SkipWithError("needs the mansion");
    for (const LightHandle handle : lights.getLights()) {
        Light light = *lights.getLight(handle);
        if (!isSoft) light.softness = 0;
        lights.setLight(handle, light);
    }
    for (std::int64_t turn = 0; state.KeepRunning(); ++turn) {
        const sf::Vector2f offset(static_cast<float>(turn * 733 % area.x), static_cast<float>(turn * 401 % area.y));
        benchmark::DoNotOptimize(lights.brightnessAt(hall + offset - sf::Vector2f(area) / 2.F));
    }
}
BENCHMARK_CAPTURE(mansionBrightness, soft, true, {1280, 720})->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(mansionBrightness, hard, false, {1280, 720})->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(mansionBrightness, soft_anywhere, true, {4500, 4600})->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(mansionBrightness, hard_anywhere, false, {4500, 4600})->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace lightbake
