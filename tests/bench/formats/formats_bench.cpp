#include <benchmark/benchmark.h>

#include <cstdlib>
#include <lightbake/export.hpp>
#include <lightbake/json.hpp>
#include <lightbake/load.hpp>
#include <lightbake/source_io.hpp>

#include "lsp/positions.hpp"
#include "lsp/server.hpp"

namespace lightbake {
namespace {

std::filesystem::path wallsLevel() {
    const char* folder = std::getenv("LIGHTBAKE_SCENE");
    return std::filesystem::absolute(std::filesystem::path(folder ? folder : ".") / "walls.json");
}

void loadWalls(benchmark::State& state) {
    while (state.KeepRunning()) {
        if (!loadLevel(wallsLevel()))
            return state.SkipWithError("LIGHTBAKE_SCENE must name a folder made by make_scene.py");
    }
}

void exportWalls(benchmark::State& state) {
    const Level level = loadLevel(wallsLevel()).level;
    while (state.KeepRunning()) benchmark::DoNotOptimize(exportLevel(level, {}));
}

void loadLights(benchmark::State& state, bool asList) {
    std::string text = asList ? "x,y,color,radius\n" : "[";
    for (std::int64_t i = 0; i < state.range(0); ++i) {
        const std::string x = std::to_string(i % 4001);
        const std::string y = std::to_string(i % 3989);
        text += asList ? x : R"({"x": )" + x;
        text += asList ? "," + y + ",#ffa040,24.5\n" : R"(, "y": )" + y + R"(, "color": "#ffa040", "radius": 24.5},)";
    }
    if (!asList) text += "]";
    const LoadOptions options{.files = [&text](const std::filesystem::path&) { return text; }, .useDisk = false};
    while (state.KeepRunning()) {
        if (!loadLevel(asList ? "a.csv" : "a.json", options)) return state.SkipWithError("the lights did not load");
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

/// From a change's message to its diagnostics, every rule included. Each keystroke changes the first light's x.
void keystroke(benchmark::State& state) {
    std::string text = readSource(wallsLevel()).text;
    const std::string document = R"({"textDocument": {"uri": )" + jsonString(lsp::uriOfPath(wallsLevel()));
    lsp::Server server;
    benchmark::DoNotOptimize(server.handle(R"({"id": 1, "method": "initialize"})"));
    benchmark::DoNotOptimize(
        server.handle(R"({"method": "textDocument/didOpen", "params": )" + document + R"(, "text": ""}}})"));
    char& digit = text.at(text.find(',', text.find("\"x\":")) - 1);
    while (state.KeepRunning()) {
        digit = digit == '1' ? '2' : '1';
        const auto faults = server.handle(R"({"method": "textDocument/didChange", "params": )" + document +
                                          R"(}, "contentChanges": [{"text": )" + jsonString(text) + "}]}}");
        if (!faults.empty() || server.publish().empty()) return state.SkipWithError("no diagnostics came");
    }
}

BENCHMARK(loadWalls)->Unit(benchmark::kMillisecond);
BENCHMARK(exportWalls)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(loadLights, json, false)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(loadLights, list, true)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);
BENCHMARK(keystroke)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace lightbake
