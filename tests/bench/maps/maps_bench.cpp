// Reads and draws a Tiled map of the castle's tiles that is about as large as the usual scene.

#include <benchmark/benchmark.h>

#include <cmath>
#include <lightbake/load.hpp>
#include <random>

#include "image/png_writer.hpp"
#include "image/read.hpp"
#include "render/map_art.hpp"

namespace lightbake {
namespace {

constexpr int mapCells = 144;

struct MapKind {
    const char* orientation;
    bool flipped;  ///< Tiles are turned at random, and the top layer is translucent.
};

std::string randomMap(MapKind kind) {
    std::mt19937 random(1);
    const std::string size = "width=\"" + std::to_string(mapCells) + "\" height=\"" + std::to_string(mapCells) + '"';
    const auto layer = [&](const std::string& attributes, unsigned first, unsigned count, unsigned oneIn) {
        std::string text = "<layer " + attributes + ' ' + size + "><data encoding=\"csv\">";
        for (int i = 0; i < mapCells * mapCells; ++i) {
            const auto id = (first + random() % count) | (kind.flipped ? random() % 8 << 29 : 0);
            text += std::to_string(random() % oneIn == 0 ? id : 0) + ',';
        }
        return text + "</data></layer>";
    };
    std::string text = "<map orientation=\"" + std::string(kind.orientation) + "\" " + size +
                       R"( tilewidth="32" tileheight="32"><tileset firstgid="1" source="castle.tsx"/>)";
    text += layer(R"(name="floor")", 1, 12, 1);
    text += layer(R"(name="walls")", 13, 9, 12);
    return text + layer(kind.flipped ? R"(name="props" opacity="0.5")" : "", 22, 6, 8) + "</map>";
}

LoadedLevel loadMapText(const std::string& text) {
    const std::filesystem::path path = LIGHTBAKE_CASTLE "/random.tmx";
    return loadLevel(path,
                     {.files = [&](const auto& asked) { return asked == path ? std::optional(text) : std::nullopt; }});
}

void readTiledMap(benchmark::State& state, MapKind kind) {
    const std::string text = randomMap(kind);
    for ([[maybe_unused]] auto pass : state) {
        if (!loadMapText(text)) state.SkipWithError("the map did not load");
    }
}

void timeLoads(benchmark::State& state, const std::string& level, const std::string& name, const std::string& bytes) {
    const std::filesystem::path path = LIGHTBAKE_CASTLE "/traced.json";
    const auto files = [&](const std::filesystem::path& asked) -> std::optional<std::string> {
        if (asked == path) return level;
        return asked.filename() == name ? std::optional(bytes) : std::nullopt;
    };
    for ([[maybe_unused]] auto pass : state) {
        const LoadedLevel loaded = loadLevel(path, {.files = files, .decodeImage = image::decodeForWalls});
        if (!loaded) state.SkipWithError("the level did not load");
        state.counters["walls"] = static_cast<double>(loaded.level.walls.size());
    }
}

void traceTiledMap(benchmark::State& state) {
    timeLoads(state, R"({"map": {"file": "random.tmx", "walls": {"layer": ["walls", "props"], "outline": "art"}}})",
              "random.tmx", randomMap({"orthogonal", true}));
}

/// Winding caves, as large as the usual scene.
void traceMask(benchmark::State& state) {
    image::Image mask{4500, 4650, true, std::vector<std::uint8_t>(std::size_t{4} * 4500 * 4650)};
    for (int y = 0; y < mask.height; ++y) {
        for (int x = 0; x < mask.width; ++x) {
            const double rock =
                std::sin(x / 61.0 + 2 * std::sin(y / 97.0)) + std::sin(y / 53.0 + 2 * std::sin(x / 83.0));
            mask.rows().at(x, y)[3] = rock > 0.3 ? 255 : 0;
        }
    }
    timeLoads(state, R"({"walls": [{"mask": "mask.png"}]})", "mask.png", image::encodePng(mask.rows(), true));
}

void drawTiledMap(benchmark::State& state, MapKind kind) {
    const Level level = loadMapText(randomMap(kind)).level;
    image::Budget budget;
    const auto art = render::openMapArt(level, budget);
    image::Buffer fetched;
    image::Buffer band;
    const image::Rows rows = band.reserveRows(art->info().width, 32);
    for ([[maybe_unused]] auto pass : state) {
        for (int y = 0; y + rows.height <= art->info().height; y += rows.height)
            art->draw({0, y, rows.width, rows.height}, fetched, rows);
    }
}

BENCHMARK_CAPTURE(readTiledMap, orthogonal, MapKind{"orthogonal", false})->Unit(benchmark::kMillisecond);
BENCHMARK(traceTiledMap)->Unit(benchmark::kMillisecond);
BENCHMARK(traceMask)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(drawTiledMap, orthogonal, MapKind{"orthogonal", false})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(drawTiledMap, flipped, MapKind{"orthogonal", true})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(drawTiledMap, isometric, MapKind{"isometric", false})->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lightbake
