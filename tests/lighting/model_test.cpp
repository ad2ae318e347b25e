#include <gtest/gtest.h>

#include <array>
#include <lightbake/engine/scene.hpp>
#include <thread>

#include "support/random_level.hpp"
#include "support/vector_widths.hpp"
#include "support/worst.hpp"

namespace lightbake::lighting {
namespace {

ImageLoader loaderOf(const test::ReferenceImage& image) {
    return [image](const std::filesystem::path&) { return image::Image{image.width, image.height, true, image.rgba}; };
}

float largestDifference(const Color& a, const Color& b) {
    return test::worstOf({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

Level levelWithShadows(unsigned seed) {
    test::Dice dice(seed);
    Level level = test::randomLevel(seed, {200, 150}, 21);
    level.walls = test::randomWalls(dice, {0, 0, 200, 150}, 12, seed % 2 ? 10 : 0.25);
    level.settings.wallLightDepth = 7;
    for (Light& light : level.lights) light.softness = dice.oneIn(4) ? 5 : 0;
    return level;
}

void expectTheReference(const Level& level, const test::ReferenceImage& image, int width = 131, int height = 97) {
    const engine::Scene scene(level, loaderOf(image));
    const Region region{-7, -5, width, height, static_cast<double>(level.settings.pixelSize)};
    std::vector<Color> expected;
    for (int y = region.y; y < region.bottom(); ++y) {
        for (int x = region.x; x < region.right(); ++x) {
            expected.push_back(test::referenceLight(level, {region.centerOf(x), region.centerOf(y)}, image));
        }
    }
    test::atEveryVectorWidth([&] {
        LightRows rows;
        scene.shade(region, rows);
        float worst = 0;
        for (int i = 0; i < region.width * region.height; ++i) {
            worst = std::max(worst, largestDifference(rows.at(i % region.width, i / region.width), expected[i]));
        }
        EXPECT_LT(worst * 255, 0.4);
    });
}

TEST(Model, MatchesTheReferenceAtEveryVectorWidth) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        SCOPED_TRACE(seed);
        expectTheReference(test::randomLevel(seed, {131, 97}, 28), test::randomImage(seed));
    }
}

TEST(Model, TheOracleDoesNotPassANaN) {
    EXPECT_GT(std::max(0.F, largestDifference({0, NAN, 0}, {0, 0, 0})), 1);
}

TEST(Model, TwoWarmTorchesStayWarmAndPlayDoesNotChange) {
    const Light torch{.color = {1, 0.63F, 0.28F}};
    Level level{.settings = {.ambient = {0, 0, 0}}, .lights = {torch, torch}};
    const engine::Scene warm(level, {});
    EXPECT_NEAR(warm.lightAt({0, 0}).g, 0.56 + 0.44 * (0.63 - 0.28) / (1 - 0.28), 1e-3);
    const float brightness = warm.brightnessAt({0, 0});

    level.settings.clip = Clip::Channels;
    const engine::Scene olive(level, {});
    EXPECT_EQ(olive.lightAt({0, 0}).g, 1);
    EXPECT_EQ(brightnessOf(olive.lightAt({0, 0})), brightness);
}

TEST(Model, AConeThatIsNearlyACircleHasNoNotch) {
    const Level level{.settings = {.ambient = {0, 0, 0}}, .lights = {{.position = {100, 100}, .spread = 359}}};
    EXPECT_NEAR(engine::Scene(level, {}).brightnessAt({60, 107}), 0.81, 0.01);
}

TEST(Model, AMostlyDarkImageLosesNoneOfItsLightAtAnySize) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        test::Dice dice(seed);
        const int most = seed % 3 == 0 ? 300 : 20;
        test::ReferenceImage image{1 + dice.below(most), 1 + dice.below(most)};
        image.rgba.resize(std::size_t{4} * image.width * image.height);
        for (int lit = dice.below(4); lit > 0; --lit) {
            const std::array<std::uint8_t, 4> texel{255, 255, static_cast<std::uint8_t>(seed % 2 == 0 ? 255 : 9), 200};
            std::ranges::copy(texel, &image.rgba[std::size_t{4} * dice.below(image.width * image.height)]);
        }
        Level level;
        level.lights = {{.position = {60.3, 40.1},
                         .radius = 45,
                         .shape = Shape::Image,
                         .image = "light.png",
                         .angle = static_cast<float>(dice.below(360)),
                         .stretch = seed % 5 == 0 ? 0.6F : 1}};
        expectTheReference(level, image);
    }
}

TEST(Model, AnImageFinerThanThePixelsMatchesAlongLongRows) {
    for (const bool grey : {true, false}) {
        test::Dice dice(3);
        test::ReferenceImage image{600, 40};
        for (int texel = 0; texel < image.width * image.height; ++texel) {
            const auto level = [&] { return static_cast<std::uint8_t>(dice.below(256)); };
            const std::uint8_t red = level();
            image.rgba.insert(image.rgba.end(), {red, grey ? red : level(), grey ? red : level(), level()});
        }
        Level level;
        level.lights = {
            {.position = {210.3, 2.1}, .radius = 200, .shape = Shape::Image, .image = "a.png", .angle = 20}};
        expectTheReference(level, image, 450, 12);
    }
}

TEST(Model, APartEqualsTheSamePartOfTheWholeToTheBit) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        test::Dice dice(seed);
        const Level level = levelWithShadows(seed);
        const engine::Scene scene(level, loaderOf(test::randomImage(seed)));
        const Region all{0, 0, 200, 150, static_cast<double>(level.settings.pixelSize)};
        LightRows whole;
        LightRows rows;
        scene.shade(all, whole);
        for (int attempt = 0; attempt < 30; ++attempt) {
            const Region part = all.clipped({dice.below(200), dice.below(150), 1 + dice.below(70), 1 + dice.below(70)});
            scene.shade(part, rows);
            for (int i = 0; i < part.width * part.height; ++i) {
                const int x = i % part.width;
                const int y = i / part.width;
                ASSERT_EQ(rows.at(x, y), whole.at(part.x + x, part.y + y)) << "seed " << seed;
            }
            ASSERT_EQ(scene.lightAt({part.box().left + 0.9, part.box().top}), whole.at(part.x, part.y));
        }
    }
}

TEST(Model, ThreadsThatShareASceneSeeTheSameLight) {
    const Level level = levelWithShadows(1);
    LightRows expected;
    engine::Scene(level, {}).shade({0, 0, 200, 150}, expected);
    const engine::Scene scene(level, {});
    std::vector<int> differing(4);
    std::vector<std::thread> threads;
    threads.reserve(differing.size());
    for (int& count : differing) {
        threads.emplace_back([&] {
            LightRows rows;
            for (int y = 0; y < 150; ++y) {
                scene.shade({0, y, 200, 1}, rows);
                scene.releaseAbove(y);
                for (int x = 0; x < 200; ++x) count += rows.at(x, 0) != expected.at(x, y);
            }
        });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(differing, std::vector<int>(4));
}

TEST(Model, FiveThousandLightsOnOneSpotAllCount) {
    Level level;
    level.settings.ambient = {0, 0, 0, 1};
    level.lights.assign(5000, {.position = {10.5, 10.5}, .intensity = 1.F / 8000});
    level.walls = {{Rect{30, 0, 5, 40}}};
    const engine::Scene scene(level, {});
    EXPECT_NEAR(scene.lightAt({10, 10}).r, 0.625, 0.2 / 255);
    EXPECT_EQ(scene.lightAt({40, 10}).r, 0);
    EXPECT_EQ(scene.contributionsAt({10, 10}).size(), 5000U);
}

TEST(Model, LosesNoPrecisionFarFromTheOrigin) {
    const auto shadeAt = [](int offset) {
        test::Dice dice(5);
        Level level = test::randomLevel(4, {200, 150}, 14);
        level.walls = test::randomWalls(dice, {1.0 * offset, -1.0 * offset, 200, 150}, 12, 0.25);
        level.settings.wallLightDepth = 6;
        for (Light& light : level.lights) light.position = {light.position.x + offset, light.position.y - offset};
        LightRows rows;
        engine::Scene(level, loaderOf(test::randomImage(4))).shade({offset, -offset, 200, 150}, rows);
        return rows;
    };
    const LightRows home = shadeAt(0);
    for (const int offset : {512 * 195, 512 * 1950}) {
        const LightRows away = shadeAt(offset);
        int differing = 0;
        for (int i = 0; i < 200 * 150; ++i) {
            differing += largestDifference(home.at(i % 200, i / 200), away.at(i % 200, i / 200)) > 0.1F / 255;
        }
        EXPECT_EQ(differing, 0) << offset;
    }
}

TEST(Model, PacksToRoundedBytesAndNoFurther) {
    LightRows rows;
    const Sky sky(Level{.settings = {.ambient = {0.5F, 1.5F, 0.1F}}});
    shade({.sky = &sky, .top = 2}, {}, {0, 0, 19, 2}, rows);
    std::vector<std::uint8_t> bytes(2 * 80, 7);
    packRgba(rows, 0.75F, bytes.data(), 80);
    EXPECT_EQ(std::vector(bytes.end() - 8, bytes.end()), (std::vector<std::uint8_t>{96, 255, 19, 255, 7, 7, 7, 7}));
}

}  // namespace
}  // namespace lightbake::lighting
