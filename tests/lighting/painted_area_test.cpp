#include <gtest/gtest.h>

#include <lightbake/engine/scene.hpp>
#include <lightbake/load.hpp>

#include "support/random_level.hpp"

namespace lightbake {
namespace {

constexpr int side = 7;
constexpr double tile = 16;

/// The tile has a collision shape, which is no part of an area.
LoadedLevel levelPaintedWith(const std::vector<bool>& cells) {
    std::string map = R"(<map orientation="orthogonal" width="7" height="7" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="floor" tilewidth="16" tileheight="16" tilecount="1"><tile id="0">
        <objectgroup><object width="16" height="4"/></objectgroup></tile></tileset>
        <layer name="cave" width="7" height="7"><data encoding="csv">)";
    for (const bool isPainted : cells) map += isPainted ? "1," : "0,";
    map.pop_back();
    map += "</data></layer></map>";
    const auto files = [&](const std::filesystem::path& path) -> std::optional<std::string> {
        if (path.extension() == ".tmx") return map;
        return R"({"ambient": "black", "map": {"file": "map.tmx", "walls": [],
            "areas": {"layer": "cave", "defaults": {"id": "cave", "ambient": "white", "feather": 20}}}})";
    };
    return loadLevel("level.json", {.files = files, .useDisk = false, .needsArt = false});
}

double distanceToBareCell(const std::vector<bool>& cells, Point point) {
    double nearest = HUGE_VAL;
    for (int y = -1; y <= side; ++y) {
        for (int x = -1; x <= side; ++x) {
            if (std::min(x, y) >= 0 && std::max(x, y) < side && cells[y * side + x]) continue;
            nearest = std::min(nearest, length(Region{x, y, 1, 1, tile}.box().offsetFrom(point)));
        }
    }
    return nearest;
}

TEST(PaintedAreas, AreFeatheredFromTheirBareNeighboursAlone) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        test::Dice dice(seed);
        std::vector<bool> cells(side * side);
        for (auto&& cell : cells) cell = !dice.oneIn(2 + static_cast<int>(seed % 6));
        const LoadedLevel loaded = levelPaintedWith(cells);
        ASSERT_TRUE(loaded) << loaded.diagnostics.front();
        ASSERT_EQ(loaded.level.areas.size(), 1);
        const Region region{0, 0, 40, 40, 3};
        lighting::LightRows rows;
        engine::Scene(loaded.level, {}).shade(region, rows);
        for (int y = 0; y < region.height; ++y) {
            for (int x = 0; x < region.width; ++x) {
                const double depth = distanceToBareCell(cells, {region.centerOf(x), region.centerOf(y)});
                ASSERT_NEAR(rows.at(x, y).r, std::min(1.0, depth / 20), 0.002) << seed << " at " << x << "," << y;
            }
        }
    }
}

}  // namespace
}  // namespace lightbake
