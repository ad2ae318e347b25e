#include <gtest/gtest.h>

#include <lightbake/transform.hpp>
#include <random>
#include <set>

#include "overlay/marks.hpp"

namespace lightbake::overlay {
namespace {

constexpr int pictureSide = 200;

image::Image wallsOver(Color art, std::vector<Wall> walls) {
    Drawing drawing(pictureSide, pictureSide);
    drawing.panel(drawing.bounds().grown(2), 0, art);
    // So that the union's squares meet in the middle of the picture.
    const Point corner{412, 412};
    for (Wall& wall : walls) translate(wall.outline, corner);
    drawMarks({.walls = std::move(walls)}, {.viewport = {corner}, .layers = {.grid = false}}, drawing);
    image::Image picture{pictureSide, pictureSide, true, {}};
    picture.rgba.resize(std::size_t{4} * pictureSide * pictureSide);
    drawing.paint(0, picture.rows());
    return picture;
}

/// WCAG's contrast ratio of the lightest and the darkest pixel near a point.
double contrastNear(const image::Image& picture, Point point, int reach) {
    std::set<double> luminances;
    for (int y = -reach; y < reach; ++y) {
        for (int x = -reach; x < reach; ++x) {
            const std::uint8_t* pixel = picture.at(static_cast<int>(point.x) + x, static_cast<int>(point.y) + y);
            const auto linear = [pixel](int channel) { return std::pow(pixel[channel] / 255.0, 2.2); };
            luminances.insert(0.2126 * linear(0) + 0.7152 * linear(1) + 0.0722 * linear(2));
        }
    }
    return (*luminances.rbegin() + 0.05) / (*luminances.begin() + 0.05);
}

TEST(WallMarks, ShowOnAnyArt) {
    const std::vector<std::pair<Wall, Point>> samples{
        {{Rect{10, 10, 30, 30}}, {25, 10}},
        {{Rect{60, 10, 3, 30}}, {61, 25}},
        {{Rect{80, 10, 0, 30}}, {80, 25}},
        {{Rect{100, 20, 2, 2}}, {101, 21}},
        {{Line{{{10, 60}, {40, 83}}}}, {25, 71}},
        {{.outline = Circle{{80, 80}, 15}, .height = 9}, {95, 80}},
        {{.outline = Rect{130, 60, 30, 30}, .enabled = false}, {145, 60}}};
    std::vector<Wall> walls;
    walls.reserve(samples.size());
    for (const auto& sample : samples) walls.push_back(sample.first);
    for (const Color art :
         {rgb(0), rgb(0xffffff), rgb(0x777777), palette::wall, palette::passableWall, palette::ground}) {
        const image::Image picture = wallsOver(art, walls);
        for (const auto& [wall, point] : samples)
            EXPECT_GT(contrastNear(picture, point, 4), 4.5) << point.x << ',' << point.y << " on " << art.g;
    }
}

TEST(WallMarks, CellsHaveALineOnlyWhereTheyMeetTheFloor) {
    constexpr int cells = 7;
    std::mt19937 random(20);
    // A square grid, and an isometric one.
    for (const auto& axes :
         {std::array<Point, 3>{{{15, 15}, {24, 0}, {0, 24}}}, {{{100, 9}, {13.5, 12.5}, {-13.5, 12.5}}}}) {
        const auto at = [&axes](double column, double row) { return axes[0] + axes[1] * column + axes[2] * row; };
        std::set<std::pair<int, int>> solid;
        std::vector<Wall> walls;
        for (int row = 0; row < cells; ++row) {
            for (int column = 0, end = 0; column < cells; column = end) {
                end = std::min(cells, column + 1 + static_cast<int>(random() % 3));
                if (random() % 3 == 0) continue;
                for (int x = column; x < end; ++x) solid.emplace(x, row);
                Polygon run{{at(column, row), at(end, row), at(end, row + 1), at(column, row + 1)}};
                if (random() % 2 == 0) std::ranges::reverse(run.points);
                walls.push_back({run});
            }
        }
        const image::Image picture = wallsOver(rgb(0x777777), walls);
        const auto expectLine = [&](Point middle, bool isBorder) {
            const double contrast = contrastNear(picture, middle, 3);
            EXPECT_TRUE(isBorder ? contrast > 4.5 : contrast == 1) << middle.x << ',' << middle.y << ": " << contrast;
        };
        for (int along = 0; along < cells; ++along) {
            for (int line = 0; line <= cells; ++line) {
                expectLine(at(line, along + 0.5), solid.contains({line - 1, along}) != solid.contains({line, along}));
                expectLine(at(along + 0.5, line), solid.contains({along, line - 1}) != solid.contains({along, line}));
            }
        }
    }
}

TEST(WallMarks, ADoorAndALowWallKeepTheirOwnOutlines) {
    const image::Image picture = wallsOver(
        rgb(0x777777),
        {{Rect{10, 10, 30, 30}}, {Rect{40, 10, 30, 30}, "door"}, {.outline = Rect{10, 40, 30, 30}, .height = 8}});
    EXPECT_GT(contrastNear(picture, {40, 25}, 3), 4.5);
    EXPECT_GT(contrastNear(picture, {25, 40}, 3), 4.5);
}

TEST(WallMarks, ASlopeJoinsTheCellUnderIt) {
    const image::Image picture =
        wallsOver(rgb(0x777777), {{Polygon{{{10, 50}, {90, 50}, {90, 10}}}}, {Rect{10, 50, 80, 30}}});
    for (const double x : {40, 60, 80}) EXPECT_EQ(contrastNear(picture, {x, 50}, 3), 1) << x;
}

TEST(WallMarks, PiecesThatOverlapAreOneShape) {
    // As a mask is traced.
    const image::Image picture = wallsOver(rgb(0x777777), {{Rect{10, 10, 41, 30}}, {Rect{50, 10, 40, 30}}});
    EXPECT_EQ(contrastNear(picture, {50, 25}, 3), 1);
    EXPECT_GT(contrastNear(picture, {50, 40}, 3), 4.5);
}

}  // namespace
}  // namespace lightbake::overlay
