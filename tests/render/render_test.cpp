#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <lightbake/diagnostic.hpp>
#include <lightbake/limits.hpp>

#include "render/render.hpp"
#include "render/scene.hpp"
#include "support/libpng.hpp"
#include "support/random_level.hpp"
#include "support/vector_widths.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

using image::Image;
using Channels = std::array<double, 4>;

/// A seeded level over random art, tall enough for several bands and wide enough for several tiles.
struct LevelWithArt {
    Workspace workspace;
    Image art{203, 290, false, {}};
    ReferenceImage lightImage;
    Level level;

    explicit LevelWithArt(unsigned seed) : lightImage(randomImage(seed)), level(randomLevel(seed, {230, 310}, 14)) {
        Dice dice(seed);
        art.alpha = seed % 2 == 1;
        for (int i = 0; i < 4 * art.width * art.height; ++i) {
            art.rgba.push_back(static_cast<std::uint8_t>(i % 4 == 3 && !art.alpha ? 255 : dice.below(256)));
        }
        level.background = workspace.write("art.png", image::encodePng(art.rows(), art.alpha));
        Image lamp{lightImage.width, lightImage.height, true, lightImage.rgba};
        const auto lampPath = workspace.write("light.png", image::encodePng(lamp.rows(), true));
        for (Light& light : level.lights) light.image = lampPath;
        level.size = dice.oneIn(2) ? std::optional(Size{230, 310}) : std::nullopt;
        if (dice.oneIn(3)) level.origin = {-37, -20};
        level.settings.darkness = {dice.share(), dice.share(), dice.share(), dice.share()};
        level.settings.pixelSize = std::array{1, 1, 3, 1, 20}[seed % 5];
    }

    [[nodiscard]] Image draw(const render::Options& options = {}) const {
        image::Budget budget;
        return render::renderToImage(render::makeScene(level, budget), options, budget);
    }

    /// The model, for a pixel of the picture.
    [[nodiscard]] Channels expectedAt(int x, int y) const {
        const Settings& settings = level.settings;
        const auto centerOf = [&](double at) {
            return (std::floor(at / settings.pixelSize) + 0.5) * settings.pixelSize;
        };
        const Color light =
            referenceLight(level, {centerOf(x + level.origin.x), centerOf(y + level.origin.y)}, lightImage);
        Channels pixel{255, 255, 255, 255};
        if (x < art.width && y < art.height) std::copy_n(art.at(x, y), 4, pixel.begin());
        const std::array shares{light.r, light.g, light.b};
        const std::array darkness{settings.darkness.r, settings.darkness.g, settings.darkness.b};
        for (int c = 0; c < 3; ++c) {
            const double laidOver = settings.mode == Mode::Reveal ? 255 * darkness[c] * (1 - shares[c]) : 0;
            pixel[c] = std::min(255.0, pixel[c] * shares[c] + laidOver);
        }
        return pixel;
    }
};

template <class Expected>
double worstError(const Image& picture, const Expected& expectedAt) {
    double worst = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const Channels expected = expectedAt(x, y);
            for (int c = 0; c < 4; ++c) worst = std::max(worst, std::abs(picture.at(x, y)[c] - expected[c]));
        }
    }
    return worst;
}

Channels averageOver(const Image& picture, double left, double top, double width, double height) {
    Channels sum{};
    for (int y = static_cast<int>(top); y < std::min<double>(top + height, picture.height); ++y) {
        for (int x = static_cast<int>(left); x < std::min<double>(left + width, picture.width); ++x) {
            const double share = (std::min(x + 1.0, left + width) - std::max<double>(x, left)) *
                                 (std::min(y + 1.0, top + height) - std::max<double>(y, top)) * picture.at(x, y)[3];
            for (int c = 0; c < 4; ++c) sum[c] += share * (c < 3 ? picture.at(x, y)[c] : 1);
        }
    }
    const double cover = std::max(sum[3], 1e-9);
    return {sum[0] / cover, sum[1] / cover, sum[2] / cover, sum[3] / width / height};
}

TEST(Render, EveryPixelFollowsTheModelAtEveryVectorWidthAndThreadCount) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        const LevelWithArt random(seed);
        std::vector<Channels> expected;
        const Size size = random.level.size.value_or(Size{random.art.width, random.art.height});
        expected.reserve(std::size_t{1} * size.width * size.height);
        for (int i = 0; i < size.width * size.height; ++i)
            expected.push_back(random.expectedAt(i % size.width, i / size.width));
        atEveryVectorWidth([&] {
            const Image picture = random.draw({.threads = 1});
            ASSERT_EQ(picture.info(), (image::Info{size.width, size.height, random.art.alpha}));
            EXPECT_LE(worstError(picture, [&](int x, int y) { return expected[y * size.width + x]; }), 1)
                << "seed " << seed;
            EXPECT_TRUE(random.draw({.threads = 3}).rgba == picture.rgba) << "seed " << seed;
        });
    }
}

TEST(Render, ACropEqualsThatPartOfTheWhole) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        LevelWithArt random(seed);
        random.level.walls = {{Rect{60, 70, 50, 20}}, {Circle{{120, 200}, 15}}};
        random.level.lights[1].softness = 9;
        Image whole = random.draw();
        const Region all = render::areaOf(random.level);
        for (const Region crop : {Region{13, 7, 150, 200}, {-90, 250, 200, 500}, {160, 131, 1, 1}}) {
            Region part = crop.clipped(all);
            part.x -= all.x;
            part.y -= all.y;
            Image expected{part.width, part.height, whole.alpha,
                           std::vector<std::uint8_t>(4UL * part.width * part.height)};
            copyRows(whole.rows().part(part), expected.rows());
            const Image found = random.draw({.crop = crop});
            EXPECT_TRUE(found.info() == expected.info() && found.rgba == expected.rgba)
                << "seed " << seed << " from " << crop.x;
        }
    }
}

TEST(Render, AScaledPixelIsTheAlphaWeightedAverageOfItsArea) {
    for (const unsigned seed : {0, 1}) {
        const LevelWithArt random(seed);
        const Image whole = random.draw();
        for (const double scale : {0.99, 0.5, 0.37, 0.1, 0.007, 1e-9}) {
            const Image small = random.draw({.scale = scale});
            ASSERT_EQ(small.width, std::max(std::lround(whole.width * scale), 1L));
            ASSERT_EQ(small.height, std::max(std::lround(whole.height * scale), 1L));
            const double across = 1.0 * whole.width / small.width;
            const double down = 1.0 * whole.height / small.height;
            EXPECT_LE(
                worstError(small, [&](int x, int y) { return averageOver(whole, x * across, y * down, across, down); }),
                0.51)
                << "seed " << seed << " at " << scale;
        }
    }
}

TEST(Render, AFileHoldsThePictureAndIsTheSameAtEveryThreadCount) {
    LevelWithArt random(1);
    random.level.size = {300, 1500};
    image::Budget budget;
    const engine::Scene scene = render::makeScene(random.level, budget);
    for (const double scale : {1.0, 0.07}) {
        std::vector<std::string> files;
        for (const int threads : {1, 2, 7}) {
            render::renderToFile(scene, {.scale = scale, .threads = threads}, budget, random.workspace / "out.png");
            files.push_back(random.workspace.read("out.png"));
        }
        EXPECT_TRUE(files[0] == files[1] && files[0] == files[2]);
        EXPECT_TRUE(decodeWithLibpng(files[0]).rgba == random.draw({.scale = scale}).rgba);
    }
}

TEST(Render, UnlitIsTheArtAndLightOnlyIsLightOnWhite) {
    LevelWithArt random(1);
    EXPECT_TRUE(random.draw({.look = render::Look::Unlit}).rgba == random.art.rgba);
    const Image lightOnly = random.draw({.look = render::Look::LightOnly});
    random.level.size = {random.art.width, random.art.height};
    random.level.background.clear();
    EXPECT_TRUE(lightOnly.rgba == random.draw().rgba);
}

TEST(Render, APicturePastALimitIsRefused) {
    const auto fits = [](Size size, const render::Options& options = {}) {
        try {
            return render::frameOf({.size = size}, options).width > 0;
        } catch (const Failure& failure) {
            EXPECT_EQ(failure.diagnostic().code, "limit-exceeded");
            return false;
        }
    };
    EXPECT_TRUE(fits({65536, 65536}));
    EXPECT_FALSE(fits({65536, 65537}));
    EXPECT_TRUE(fits({65536, 65537}, {.scale = 0.9}));
    EXPECT_TRUE(fits({limits::side, 1}));
    EXPECT_FALSE(fits({limits::side + 1, 1}));
    EXPECT_TRUE(fits({limits::side + 1, 1}, {.crop = Region{0, 0, 9, 9}}));
}

}  // namespace
}  // namespace lightbake::test
