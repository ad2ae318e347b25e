// The stages of the bounce layer of walls.json, on one thread. tests/bench/run.py times whole bakes.
//
//   LIGHTBAKE_SCENE=DIR bench_bake
#include <benchmark/benchmark.h>

#include <cstdlib>
#include <lightbake/engine/scene.hpp>
#include <lightbake/load.hpp>

#include "bake/plain_png.hpp"

namespace lightbake {
namespace {

enum class UpTo { Faces, Tiles, Files };

/// Each stage's time includes those before it.
void solve(benchmark::State& state, UpTo last) {
    const char* folder = std::getenv("LIGHTBAKE_SCENE");
    LoadedLevel loaded = loadLevel(std::filesystem::path(folder ? folder : ".") / "walls.json", {.needsArt = false});
    if (!loaded) return state.SkipWithError("LIGHTBAKE_SCENE must name a folder made by make_scene.py");
    loaded.level.settings.bounce = 0.5F;
    while (state.KeepRunning()) {
        const auto owned = engine::solveBounce(loaded.level, {});
        const bounce::Solver& solver = *owned;
        for (const lighting::Square square : solver.squaresInRange()) {
            benchmark::DoNotOptimize(solver.hashOf(square));
            const auto tile = last != UpTo::Faces ? solver.tileOf(square) : nullptr;
            if (tile && last == UpTo::Files) benchmark::DoNotOptimize(bake::encodePlainPng(*tile));
        }
    }
}
BENCHMARK_CAPTURE(solve, faces, UpTo::Faces)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(solve, tiles, UpTo::Tiles)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(solve, files, UpTo::Files)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lightbake
