#include <benchmark/benchmark.h>

#include <cstdlib>
#include <lightbake/engine/scene.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/load.hpp>
#include <random>

namespace lightbake::lighting {
namespace {

Level sceneLevel(const char* name) {
    const char* folder = std::getenv("LIGHTBAKE_SCENE");
    LoadedLevel loaded = loadLevel(std::filesystem::path(folder ? folder : ".") / name, {.needsArt = false});
    if (!loaded) throw Failure(loaded.diagnostics.front());
    return std::move(loaded.level);
}

void castAll(const Level& level, const geometry::Walls& walls) {
    for (const Light& light : level.lights) {
        const geometry::Coverage coverage(walls, viewpointOf(poseAtRest(light), level.settings.wallLightDepth));
        benchmark::DoNotOptimize(coverage.bounds());
    }
}

/// Every light, culling included, with the walls already joined.
void cast(benchmark::State& state, const char* name) {
    const Level level = sceneLevel(name);
    const geometry::Walls walls = wallsOf(level.walls);
    castAll(level, walls);
    while (state.KeepRunning()) castAll(level, walls);
}

void joinAndCast(benchmark::State& state, const char* name) {
    const Level level = sceneLevel(name);
    while (state.KeepRunning()) castAll(level, wallsOf(level.walls));
}

/// One light among small squares. They shrink as they multiply, so that the light sees about as far.
void castAmongEdges(benchmark::State& state) {
    std::mt19937 engine(1);
    std::uniform_real_distribution<double> place(-1400, 1400);
    const double side = 8000.0 / static_cast<double>(state.range(0));
    geometry::Walls walls;
    for (int i = 0; i < state.range(0) / 4; ++i) walls.add(obstacleOf(Rect{place(engine), place(engine), side, side}));
    geometry::Coverage coverage(walls, {{}, 2000});
    while (state.KeepRunning()) coverage.recast(walls, {{}, 2000});
    state.SetComplexityN(state.range(0));
}

/// Casts and fills one soft light.
void softLight(benchmark::State& state, const geometry::Walls& walls, double softness, int reach) {
    const geometry::Viewpoint viewpoint{{7, 3}, static_cast<double>(reach), softness};
    geometry::Coverage coverage(walls, viewpoint);
    geometry::Runs runs;
    while (state.KeepRunning()) {
        coverage.recast(walls, viewpoint);
        for (int y = -reach; y < reach; y += 50) coverage.fill({-reach, y, 2 * reach, 50}, runs);
    }
}

/// The arguments are the number of trees, and the softness.
void softAmongTrees(benchmark::State& state) {
    std::mt19937 engine(1);
    std::uniform_real_distribution<double> place(-1000, 1000);
    std::uniform_real_distribution<double> radius(8, 20);
    geometry::Walls walls;
    for (int i = 0; i < state.range(0); ++i)
        walls.add(obstacleOf(Circle{{place(engine), place(engine)}, radius(engine)}));
    softLight(state, walls, static_cast<double>(state.range(1)), 1000);
}

/// One cave, traced with this many points.
void softInCave(benchmark::State& state) {
    geometry::Obstacle rock;
    for (int i = 0; i <= state.range(0); ++i) {
        const double degrees = 360.0 * i / static_cast<double>(state.range(0));
        const double bumps =
            60 * headingOf(5 * degrees).y + 25 * headingOf(17 * degrees).y + 8 * headingOf(61 * degrees).y;
        rock.points.push_back(headingOf(degrees) * (300 + bumps));
    }
    for (const Point corner : {Point{1, 0}, {1, -1}, {-1, -1}, {-1, 1}, {1, 1}, {1, 0}})
        rock.points.push_back(corner * 600);
    geometry::Walls walls;
    walls.add(rock);
    softLight(state, walls, 8, 500);
}

/// The whole map on one thread, from the level on.
void shadeLevel(benchmark::State& state, const Level& level) {
    const Region map{0, 0, level.size->width, level.size->height};
    LightRows rows;
    while (state.KeepRunning()) {
        const engine::Scene scene(level, {});
        for (int y = 0; y < map.height; y += 32) {
            for (int x = 0; x < map.width; x += 1536) scene.shade(map.clipped({x, y, 1536, 32}), rows);
            scene.releaseAbove(y);
        }
    }
}

void shadeMap(benchmark::State& state, const char* name) {
    shadeLevel(state, sceneLevel(name));
}

/// The lights and the sun of `outdoor.json` among trees, each of its own height. The arguments are their number, and
/// the sun's softness.
void shadeForest(benchmark::State& state) {
    Level level = sceneLevel("outdoor.json");
    level.settings.sun.softness = static_cast<float>(state.range(1));
    level.walls.clear();
    std::mt19937 engine(1);
    std::uniform_real_distribution<double> share(0, 1);
    for (int i = 0; i < state.range(0); ++i) {
        const Point at{share(engine) * level.size->width, share(engine) * level.size->height};
        level.walls.push_back(
            {.outline = Circle{at, 8 + 12 * share(engine)}, .height = static_cast<float>(20 + 60 * share(engine))});
    }
    shadeLevel(state, level);
}

BENCHMARK_CAPTURE(cast, walls, "walls.json")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cast, lively, "lively.json")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cast, soft, "soft.json")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(joinAndCast, walls, "walls.json")->Unit(benchmark::kMillisecond);
BENCHMARK(castAmongEdges)->Arg(1000)->Arg(10'000)->Arg(100'000)->Complexity()->Unit(benchmark::kMillisecond);
BENCHMARK(softAmongTrees)->Args({50, 8})->Args({500, 8})->Args({500, 80})->Unit(benchmark::kMillisecond);
BENCHMARK(softInCave)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(shadeMap, open, "open.json")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(shadeMap, walls, "walls.json")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(shadeMap, lively, "lively.json")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(shadeMap, soft, "soft.json")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(shadeMap, outdoor, "outdoor.json")->Unit(benchmark::kMillisecond);
BENCHMARK(shadeForest)->ArgsProduct({{500, 5000}, {0, 1}})->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lightbake::lighting
