// Sources, glow, bands, dither, normal maps and unlit art in the picture.
#include <gmock/gmock.h>
#include <lightbake/affine.hpp>

#include <lightbake/export.hpp>
#include <lightbake/load.hpp>

#include "render/render.hpp"
#include "render/scene.hpp"
#include "support/random_art.hpp"
#include "support/vector_widths.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

using image::Image;
using Rgba = std::array<int, 4>;

Image drawn(const Level& level, const render::Options& options = {}) {
    image::Budget budget;
    return render::renderToImage(render::makeScene(level, budget), options, budget);
}

Rgba rgbaAt(const Image& picture, int x, int y) {
    return {picture.at(x, y)[0], picture.at(x, y)[1], picture.at(x, y)[2], picture.at(x, y)[3]};
}

class Looks : public testing::Test {
protected:
    std::filesystem::path save(const std::string& name, Image picture) const {
        return folder.write(name, image::encodePng(picture.rows(), picture.alpha));
    }

    [[nodiscard]] Level load(const std::string& keys) const {
        const LoadedLevel loaded = loadLevel(folder.write("level.json", "{" + keys + "}"));
        EXPECT_TRUE(loaded) << formatDiagnostic(loaded.diagnostics.at(0));
        return loaded.level;
    }

    Workspace folder;
};

TEST_F(Looks, EveryPixelFollowsTheModel) {
    constexpr Size size{150, 140};
    for (unsigned seed = 0; seed < 24; ++seed) {
        Dice dice(seed);
        Level level = randomLevel(seed, size, 14);
        giveRandomLooks(dice, level.lights);
        const Image art = randomArt(dice, size);
        const Image normals = bumpNormals(size);
        const ReferenceImage lamp = randomImage(seed);
        for (Light& light : level.lights) light.image = save("light.png", {lamp.width, lamp.height, true, lamp.rgba});
        level.background = save("art.png", art);
        level.origin = {-37, -20};
        Settings& settings = level.settings;
        settings.mode = Mode::Multiply;
        settings.bands = seed % 3 == 0 ? 2 + dice.below(8) : 0;
        settings.dither = seed % 4 < 2;
        settings.normals = seed % 2 == 1;
        settings.normalStrength = 2 * dice.share();
        settings.normalGreen = dice.oneIn(2) ? NormalGreen::Up : NormalGreen::Down;
        if (dice.oneIn(2)) settings.sun = {360 * dice.share(), 90 * dice.share(), {1, 0.8F, 0.5F}, 0.3F};
        save("art_normal.png", normals);

        std::vector<std::array<double, 3>> expected;
        for (int cell = 0; cell < size.width * size.height; ++cell) {
            const int x = cell % size.width;
            const int y = cell / size.width;
            const auto share = [&](int channel) { return art.at(x, y)[channel] / 255.0; };
            const std::array<int, 2> normal{settings.normals ? normals.at(x, y)[0] : 128,
                                            settings.normals ? normals.at(x, y)[1] : 128};
            expected.push_back(referencePixel(level, level.origin + Point{x + 0.5, y + 0.5},
                                              {share(0), share(1), share(2)}, normal, lamp));
        }
        atEveryVectorWidth([&] {
            const Image picture = drawn(level);
            int wrong = 0;
            for (std::size_t value = 0; value < 3 * expected.size(); ++value)
                wrong += std::abs(picture.rgba[value / 3 * 4 + value % 3] - 255 * expected[value / 3][value % 3]) >
                         (settings.normals ? 2 : 1);
            // A pixel may round to the next band, or lie as near to two parts of a source.
            EXPECT_LE(wrong, 9) << seed << exportLevel(level, folder.path());
        });
    }
}

TEST_F(Looks, FlatNormalsChangeNothing) {
    Dice dice(1);
    Level level = randomLevel(1, {90, 80}, 6);
    level.background = save("art.png", randomArt(dice, {90, 80}));
    const Image plain = drawn(level);
    level.normals = save("flat.png", {90, 80, false, std::vector<std::uint8_t>(4 * 90 * 80, 128)});
    level.settings.normals = true;
    EXPECT_TRUE(drawn(level).rgba == plain.rgba);
}

TEST_F(Looks, DitherKeepsTheMeanOfWhatRoundingLoses) {
    const Image picture = drawn({.size = Size{4, 4}, .settings = {.ambient = {10.25F / 255, 0, 1}, .dither = true}});
    Rgba sums{};
    for (std::size_t at = 0; at < picture.rgba.size(); ++at) sums[at % 4] += picture.rgba[at];
    EXPECT_EQ(sums, (Rgba{164, 0, 16 * 255, 16 * 255}));
}

TEST_F(Looks, BrightnessIsTheSameWithAndWithout) {
    for (unsigned seed = 0; seed < 6; ++seed) {
        Dice dice(seed);
        Level level = randomLevel(seed, {100, 100}, 6);
        giveRandomLooks(dice, level.lights);
        Level bare = level;
        for (Light& light : bare.lights) light.glow = 0;
        level.settings.bands = 3;
        level.settings.dither = level.settings.normals = true;
        const engine::Scene with(level, {});
        const engine::Scene without(bare, {});
        for (int trial = 0; trial < 200; ++trial) {
            const Point at{dice.between(0, 100), dice.between(0, 100)};
            ASSERT_EQ(with.brightnessAt(at), without.brightnessAt(at));
        }
    }
}

/// A dome looks the same however it is flipped or turned, if its normals are turned with it.
TEST_F(Looks, NormalsTurnWithTilesAndObjects) {
    for (const bool isGreenUp : {true, false}) {
        Image dome{32, 32};
        for (int y = 0; y < 32; ++y) {
            for (int x = 0; x < 32; ++x) {
                for (const int value : {128 + 2 * x - 31, 128 + (2 * y - 31) * (isGreenUp ? -1 : 1), 255, 255})
                    dome.rgba.push_back(static_cast<std::uint8_t>(value));
            }
        }
        save("tile.png", {32, 32, false, std::vector<std::uint8_t>(4 * 32 * 32, 160)});
        save("tile-n.png", dome);
        const auto pictureWith = [&](const std::string& layer) {
            folder.write("map.tmx", R"(<map width="1" height="1" tilewidth="32" tileheight="32">
                <tileset firstgid="1" tilewidth="32" tileheight="32"><image source="tile.png"/></tileset>)" +
                                        layer + "</map>");
            return drawn(load(
                std::string(
                    R"("map": "map.tmx", "normals": true, "sun": {"angle": 20, "elevation": 10, "intensity": 0.6}, "normal_green": )") +
                (isGreenUp ? "\"up\"" : "\"down\"")));
        };
        const auto cell = [](std::uint32_t id) {
            return R"(<layer width="1" height="1" tintcolor="#ffffff"><data encoding="csv">)" + std::to_string(id) +
                   "</data></layer>";
        };
        const Image upright = pictureWith(cell(1));
        EXPECT_GT(upright.at(2, 16)[0], upright.at(29, 16)[0] + 30);
        EXPECT_GT(upright.at(16, 2)[0], upright.at(16, 29)[0] + 10);
        for (std::uint32_t flips = 1; flips < 8; ++flips)
            EXPECT_TRUE(pictureWith(cell(flips << 29 | 1)).rgba == upright.rgba) << flips;

        const Point corner = Point{16, 16} + Affine::turned(30)({-16, 16});
        const Image turned =
            pictureWith(R"(<objectgroup><object gid="2147483649" width="32" height="32" rotation="30" x=")" +
                        std::to_string(corner.x) + R"(" y=")" + std::to_string(corner.y) + R"("/></objectgroup>)");
        for (int y = 6; y < 26; ++y) {
            for (int x = 6; x < 26; ++x) ASSERT_NEAR(turned.at(x, y)[0], upright.at(x, y)[0], 2);
        }
    }
}

TEST_F(Looks, UnlitLayersKeepTheirColoursAndTheirPlace) {
    const auto strip = [&](const std::string& name, int from, Rgba color, const std::string& attributes = "") {
        Image picture{6, 1, true, std::vector<std::uint8_t>(24)};
        for (int at = 4 * from; at < 24; ++at) picture.rgba[at] = static_cast<std::uint8_t>(color[at % 4]);
        save(name + ".png", picture);
        return "<imagelayer name=\"" + name + "\" " + attributes + "><image source=\"" + name + ".png\"/></imagelayer>";
    };
    folder.write("map.tmx", R"(<map width="6" height="1" tilewidth="1" tileheight="1">)" +
                                strip("sky", 0, {10, 20, 200, 255}) + strip("ground", 1, {200, 200, 200, 255}) +
                                strip("mist", 2, {0, 250, 0, 51}) + strip("neon", 3, {40, 0, 0, 255}, R"(mode="add")") +
                                strip("tree", 4, {100, 0, 0, 255}) + "</map>");
    strip("sign", 5, {1, 2, 3, 255});
    const Level level =
        load(R"("map": {"file": "map.tmx", "unlit": ["sky", "mist", "neon"]}, "unlit": "sign.png", "ambient": "black",
        "lights": [{"x": 0, "y": 0, "shape": "hard", "intensity": 0.5, "glow": 0.0784}])");
    const Image picture = drawn(level);
    std::vector<Rgba> pixels;
    pixels.reserve(6);
    for (int x = 0; x < 6; ++x) pixels.push_back(rgbaAt(picture, x, 0));
    EXPECT_THAT(pixels, testing::ElementsAre(Rgba{10, 20, 200, 255}, Rgba{110, 110, 110, 255}, Rgba{88, 138, 88, 255},
                                             Rgba{128, 138, 88, 255}, Rgba{60, 10, 10, 255}, Rgba{1, 2, 3, 255}));
    EXPECT_EQ(rgbaAt(drawn(level, {.look = render::Look::Unlit}), 2, 0), (Rgba{160, 210, 160, 255}));
    EXPECT_TRUE(drawn(loadLevel(folder.write("export.json", exportLevel(level, folder.path()))).level).rgba ==
                picture.rgba);
}

}  // namespace
}  // namespace lightbake::test
