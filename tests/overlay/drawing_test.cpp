#include <gtest/gtest.h>

#include <numbers>
#include <random>

#include "overlay/heatmap.hpp"
#include "overlay/labels.hpp"
#include "overlay/marks.hpp"
#include "support/vector_widths.hpp"

namespace lightbake::overlay {
namespace {

image::Image painted(const Drawing& drawing, int bandHeight = 1000) {
    image::Image image{drawing.width(), drawing.height(), true, {}};
    image.rgba.resize(std::size_t{4} * image.width * image.height);
    for (int top = 0; top < image.height; top += bandHeight) {
        drawing.paint(top, image.rows().part({0, top, image.width, std::min(bandHeight, image.height - top)}));
    }
    return image;
}

double inkOf(const Drawing& drawing) {
    const image::Image image = painted(drawing);
    double ink = 0;
    for (std::size_t at = 3; at < image.rgba.size(); at += 4) ink += image.rgba[at] / 255.0;
    return ink;
}

Level levelOfLights(int count, float radius) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> coordinate(0, 300);
    Level level;
    level.lights.resize(count, {.radius = radius});
    for (Light& light : level.lights) light.position = {coordinate(random), coordinate(random)};
    return level;
}

TEST(Drawing, ShapesCoverTheirArea) {
    for (const double angle : {0.0, 0.3, 1.0, std::numbers::pi / 2, 2.5}) {
        const Point half = Point{std::cos(angle), std::sin(angle)} * 50;
        const Point middle{100.3, 100.6};
        Drawing line(200, 200);
        // There and back, which must be no darker.
        line.stroke({middle - half, middle + half, middle - half}, {faded(Color{}, 0.5), 3});
        EXPECT_NEAR(inkOf(line), (300 + std::numbers::pi * 2.25) / 2, 2) << angle;
        Drawing square(200, 200);
        square.fill({middle - half, middle + Point{half.y, -half.x}, middle + half, middle + Point{-half.y, half.x}},
                    {});
        EXPECT_NEAR(inkOf(square), 5000, 15) << angle;
    }
    Drawing disc(200, 200);
    disc.dot({0, 64}, 20, {});
    EXPECT_NEAR(inkOf(disc), 200 * std::numbers::pi, 3);
}

TEST(Drawing, ALineIsItsDistanceFromEachPixelAtEveryVectorWidth) {
    const Point from{-3e6, -1e6 + 10};
    const Point to{30.2, 20};
    Drawing drawing(37, 40);
    drawing.stroke({from, to}, {rgb(0xff8000, 0.5), 5});
    test::atEveryVectorWidth([&] {
        image::Image image{37, 40, true, std::vector<std::uint8_t>(std::size_t{4} * 37 * 40, 100)};
        drawing.paint(0, image.rows());
        for (int at = 0; at < 37 * 40; ++at) {
            const int row = at / 37;
            const Point center{at % 37 + 0.5, row + 0.5};
            const double ink = std::clamp(3 - length(nearestOnSegment(center, from, to) - center), 0.0, 1.0) / 2;
            const double under = 100.0 / 255 * (1 - ink);
            ASSERT_NEAR(image.at(at % 37, row)[3], 255 * (ink + under), 1) << at;
            ASSERT_NEAR(image.at(at % 37, row)[0], (255 * ink + 100 * under) / (ink + under), 1.5) << at;
        }
    });
}

TEST(Drawing, DashesGoOnRoundCorners) {
    Drawing drawing(80, 80);
    drawing.stroke({{0, 10.5}, {45.5, 10.5}, {45.5, 80}}, {{}, 1, 10});
    test::atEveryVectorWidth([&] {
        const image::Image image = painted(drawing);
        for (const int x : {2, 17, 22, 37, 42}) EXPECT_EQ(image.at(x, 10)[3], 255) << x;
        for (const int x : {7, 12, 27, 32}) EXPECT_EQ(image.at(x, 10)[3], 0) << x;
        EXPECT_EQ(image.at(45, 15)[3], 0);
        EXPECT_EQ(image.at(45, 25)[3], 255);
    });
}

TEST(Heatmap, TakesAPalerColourAtEachTenth) {
    lighting::LightRows light;
    light.resize(43, 1);
    for (int channel = 0; channel < 3; ++channel) {
        for (int x = 0; x < 43; ++x) light.row(channel, 0)[x] = static_cast<float>(x) / 40;
    }
    test::atEveryVectorWidth([&] {
        image::Image image{43, 1, false, std::vector<std::uint8_t>(std::size_t{4} * 43, 255)};
        paintHeat(light, image.rows());
        const auto sumAt = [&](int x) { return image.at(x, 0)[0] + image.at(x, 0)[1] + image.at(x, 0)[2]; };
        EXPECT_EQ(sumAt(0), 0x0c + 0x0a + 0x2c);
        for (int x = 1; x < 43; ++x) EXPECT_EQ(sumAt(x) != sumAt(x - 1), x % 4 == 0 && x < 40) << x;
        EXPECT_EQ(image.at(42, 0)[2], 0xb8);
    });
}

TEST(Drawing, TextFitsWhereItIsToldTo) {
    const std::string text = "Gr\u00f6\u00dfe of a_very_long_name_with_no_spaces \xff at all";
    for (const std::string& line : wrapped(text, 14, 90, 9)) EXPECT_LE(widthOf(line, 14), 90) << line;
    EXPECT_EQ(wrapped("one two", 14, 30, 9), (std::vector<std::string>{"one", "two"}));
    EXPECT_TRUE(shortened(text, 14, 90).ends_with("\u2026"));
    Labels labels({0, 0, 200, 100}, 1);
    EXPECT_TRUE(labels.placeAt({100, 50}, {0.5, 0.5}, {"hall"}));
    EXPECT_FALSE(labels.placeAt({110, 55}, {0.5, 0.5}, {"cellar"}));
    EXPECT_FALSE(labels.placeAt({190, 10}, {0, 0}, {"cut off"}));
}

TEST(Marks, DoNotDependOnBands) {
    Level level = levelOfLights(6, 70);
    level.lights[0].id = "hall";
    level.walls = {{Circle{{100, 100}, 40}, "well"}, {Line{{{-1e6, -1e6}, {1e6, 1e6}}}}};
    level.zones = {{Rect{150, 50, 60, 120}, "spawn", 0.4F}};
    Drawing drawing(300, 300);
    drawMarks(level, {}, drawing);
    EXPECT_GT(inkOf(drawing), 3000);
    EXPECT_TRUE(painted(drawing, 7).rgba == painted(drawing).rgba);
}

TEST(Marks, AnOutlineFollowsTheConeAtOneWidthForEveryZoom) {
    Level level;
    level.lights = {{.position = {1000, 2000}, .angle = 90, .spread = 90}};
    std::vector<double> inks;
    for (const double zoom : {0.125, 1.0, 16.0}) {
        level.lights[0].radius = static_cast<float>(80 / zoom);
        Drawing drawing(200, 200);
        drawMarks(level, {{{1000 - 100.5 / zoom, 2000 - 100.5 / zoom}, zoom}, 1, {.lights = false, .grid = false}},
                  drawing);
        const image::Image image = painted(drawing);
        const auto isMarked = [&](int x, int y) { return image.at(x, y)[3] > 150; };
        EXPECT_TRUE(isMarked(100, 180) && isMarked(130, 130) && isMarked(70, 130));
        EXPECT_FALSE(isMarked(100, 20) || isMarked(180, 100) || isMarked(100, 150));
        inks.push_back(inkOf(drawing));
    }
    EXPECT_NEAR(inks.front(), inks.back(), 1);
}

TEST(Marks, ACrowdLeavesThePictureToBeSeen) {
    Drawing drawing(300, 300);
    drawMarks(levelOfLights(20'000, 30), {}, drawing);
    EXPECT_LT(inkOf(drawing), 0.3 * 300 * 300);
}

}  // namespace
}  // namespace lightbake::overlay
