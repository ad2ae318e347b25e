#include <gtest/gtest.h>

#include <numbers>
#include <random>

#include "overlay/labels.hpp"
#include "overlay/marks.hpp"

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
        const Vec half = Vec{std::cos(angle), std::sin(angle)} * 50;
        const Vec middle{100.3, 100.6};
        Drawing line(200, 200);
        // There and back, which must be no darker.
        line.stroke({middle - half, middle + half, middle - half}, {faded(Color{}, 0.5), 3});
        EXPECT_NEAR(inkOf(line), (300 + std::numbers::pi * 2.25) / 2, 2) << angle;
        Drawing square(200, 200);
        square.fill({middle - half, middle + Vec{half.y, -half.x}, middle + half, middle + Vec{-half.y, half.x}}, {});
        EXPECT_NEAR(inkOf(square), 5000, 15) << angle;
    }
    Drawing disc(200, 200);
    disc.dot({0, 64}, 20, {});
    EXPECT_NEAR(inkOf(disc), 200 * std::numbers::pi, 3);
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
