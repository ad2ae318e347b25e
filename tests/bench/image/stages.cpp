// Each stage of a preview, on one thread, over the whole of the scene's art.
#include <benchmark/benchmark.h>

#include <cstdlib>
#include <lightbake/load.hpp>

#include "image/png_writer.hpp"
#include "image/read.hpp"
#include "render/illuminate.hpp"
#include "render/scene.hpp"
#include "render/shrinker.hpp"

namespace lightbake {
namespace {

const Level& sceneLevel() {
    static const Level level = [] {
        const char* folder = std::getenv("LIGHTBAKE_SCENE");
        const LoadedLevel loaded = loadLevel(std::filesystem::path(folder ? folder : ".") / "walls.json");
        if (!loaded) throw Failure(loaded.diagnostics.front());
        return loaded.level;
    }();
    return level;
}

image::Image pictureOf(render::Look look) {
    image::Budget budget;
    return render::renderToImage(render::makeScene(sceneLevel(), budget), {.look = look}, budget);
}

template <class Work>
void forEachBand(const Work& work) {
    static const Region whole = render::areaOf(sceneLevel());
    const int height = image::bandHeight(whole.width);
    for (int y = 0; y < whole.height; y += height) work(whole.clipped({0, y, whole.width, height}));
}

void inflate(benchmark::State& state) {
    image::Budget budget;
    image::Buffer fetched;
    for ([[maybe_unused]] auto pass : state) {
        const auto art = image::openRows(sceneLevel().background, budget);
        forEachBand([&](const Region& area) { art->fetch(area, fetched); });
    }
}

void inflateAndUnfilter(benchmark::State& state) {
    for ([[maybe_unused]] auto pass : state) image::verify(sceneLevel().background);
}

void castShadeAndMultiply(benchmark::State& state) {
    image::Budget budget;
    image::Buffer memory;
    for ([[maybe_unused]] auto pass : state) {
        const engine::Scene scene = render::makeScene(sceneLevel(), budget);
        forEachBand([&](const Region& area) {
            render::illuminate(scene, {}, area, {{memory.reserveRows(area.width, area.height)}});
        });
    }
}

void shrink(benchmark::State& state) {
    image::Image lit = pictureOf(render::Look::Lit);
    const render::Shrinker shrinker(
        render::frameOf(sceneLevel(), {.scale = 0.01 * static_cast<double>(state.range(0))}));
    render::Shrinker::Part part;
    for ([[maybe_unused]] auto pass : state) {
        forEachBand([&](const Region& area) { shrinker.shrink(area.y, lit.rows().part(area), part); });
    }
}

void filterAndCompress(benchmark::State& state, render::Look look) {
    image::Image picture = pictureOf(look);
    image::PngBand band;
    std::size_t size = 0;
    for ([[maybe_unused]] auto pass : state) {
        size = 0;
        forEachBand([&](const Region& area) {
            compressBand(picture.rows().part(area), picture.alpha, band);
            size += band.size;
        });
    }
    state.counters["MB"] = static_cast<double>(size) / 1e6;
}

BENCHMARK(inflate)->Unit(benchmark::kMillisecond);
BENCHMARK(inflateAndUnfilter)->Unit(benchmark::kMillisecond);
BENCHMARK(castShadeAndMultiply)->Unit(benchmark::kMillisecond);
BENCHMARK(shrink)->Arg(25)->Arg(90)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(filterAndCompress, lit, render::Look::Lit)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(filterAndCompress, lightOnly, render::Look::LightOnly)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(filterAndCompress, unlit, render::Look::Unlit)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lightbake
