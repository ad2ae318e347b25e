// Faults that other lighting systems have shipped.
#include <gtest/gtest.h>

#include "geometry/sight.hpp"
#include "support/random_level.hpp"
#include "support/worst.hpp"

namespace lightbake::geometry {
namespace {

const Region picture{0, 0, 200, 200};

std::vector<Wall> roomOfTiles() {
    std::vector<Wall> walls;
    for (double at = 60; at < 130; at += 10) {
        for (const Point corner : {Point{at, 60}, Point{130, at}, Point{at + 10, 130}, Point{60, at + 10}}) {
            walls.push_back({Rect{corner.x, corner.y, 10, 10}});
        }
    }
    return walls;
}

TEST(KnownFaults, NoLightPassesTheSeamsOfARowOfTiles) {
    for (const double shift : {0.0, 0.5}) {
        std::vector<Wall> walls;
        for (double y = -400; y < 600; y += 20) walls.push_back({Rect{100, y + shift, 20, 20}});
        for (const double softness : {0.0, 6.0}) {
            const Sight sight(walls, {{50, 100 + shift}, 300, softness, 40}, picture);
            EXPECT_EQ(sight.litWhere([](Point p) { return p.x > 120; }), 0);
            EXPECT_EQ(sight.litWhere([](Point p) { return p.x < 100; }), 100 * 200);
        }
    }
}

TEST(KnownFaults, NoLightPassesTilesThatMeetAtACorner) {
    const std::vector<Wall> walls{{Rect{0, 100, 100, 100}}, {Rect{100, 0, 100, 100}}};
    for (const Point center : {Point{50, 50}, Point{50.5, 50.5}, Point{99, 97}, Point{150.5, 150.5}}) {
        for (const double softness : {0.0, 6.0}) {
            const bool above = center.x < 100;
            const Sight sight(walls, {center, 300, softness, 30}, picture);
            EXPECT_EQ(sight.litWhere([&](Point p) { return (p.x > 100) == above && (p.y > 100) == above; }), 0);
        }
    }
}

TEST(KnownFaults, PiecesActAsTheirUnionInAnyOrder) {
    const std::vector<Wall> whole{
        {Polygon{{{60, 40}, {80, 40}, {80, 90}, {150, 90}, {150, 110}, {80, 110}, {80, 160}, {60, 160}}}},
        {Line{{{100, 20}, {180, 20}}}}};
    std::vector<Wall> pieces{{Rect{60, 40, 20, 70}},
                             {Rect{60, 90, 20, 70}},
                             {Polygon{{{65, 90}, {65, 110}, {120, 110}, {110, 90}}}},
                             {Polygon{{{110, 90}, {140, 90}, {140, 110}, {120, 110}}}},
                             {Line{{{80, 40}, {80, 160}}}},
                             {Line{{{70, 100}, {145, 95}}}},
                             {Line{{{100, 20}, {150, 20}}}},
                             {Line{{{180, 20}, {130, 20}}}}};
    for (double x = 140; x < 150; x += 0.25) pieces.push_back({Rect{x, 90, 0.25, 20}});
    test::Dice dice(3);
    for (int attempt = 0; attempt < 20; ++attempt) {
        for (Wall& piece : pieces) std::swap(piece, pieces[dice.below(static_cast<int>(pieces.size()))]);
        const Viewpoint viewpoint{{dice.between(85, 200), dice.between(0, 200)}, 300, 0, 25};
        const Sight expected(whole, viewpoint, picture);
        const Sight sight(pieces, viewpoint, picture);
        int differing = 0;
        for (std::size_t i = 0; i < sight.shares.size(); ++i)
            differing += std::abs(sight.shares[i] - expected.shares[i]) > 0.002;
        // The ends of a line are drawn out by 1/85 px, which may take a pixel on a shadow's edge.
        EXPECT_LE(differing, 3) << attempt;
    }
}

TEST(KnownFaults, NoShadowJumpsAsALightGoesRoundADiamond) {
    const Walls walls = lighting::wallsOf(std::vector<Wall>{{Polygon{{{50, 40}, {60, 50}, {50, 60}, {40, 50}}}}});
    const std::array<Point, 5> path{{{20, 20}, {80, 20}, {80, 80}, {20, 80}, {20, 20}}};
    std::vector<float> before;
    for (int step = 0; step < 2400; ++step) {
        const Point center = path[step / 600] + (path[step / 600 + 1] - path[step / 600]) * (step % 600 / 600.0);
        const Sight sight(walls, {center, 200}, {0, 0, 100, 100});
        int changed = 0;
        for (std::size_t i = 0; i < before.size(); ++i) changed += before[i] != sight.shares[i];
        // At most the pixel centres that lie on the shadow's two edges.
        ASSERT_LE(changed, 100) << center.x << "," << center.y;
        before = sight.shares;
    }
}

TEST(KnownFaults, ASoftLightOutsideASealedRoomLeavesItDark) {
    const std::vector<Wall> lines{{Line{{{60, 60}, {140, 60}, {140, 140}}}}, {Line{{{140, 140}, {60, 140}, {60, 60}}}}};
    for (const std::vector<Wall>& walls : {roomOfTiles(), lines}) {
        for (const double step : {1.0, 3.0, 4.0, 16.0}) {
            for (const Point center : {Point{57, 100}, Point{57, 57}, Point{100, 143}, Point{143, 60}}) {
                const Sight sight(walls, {center, 300, 40, 25}, Region::within({0, 0, 200, 200}, step));
                EXPECT_EQ(sight.litWhere([](Point p) { return p.x > 70 && p.x < 130 && p.y > 70 && p.y < 130; }), 0);
                EXPECT_GT(sight.litWhere([](Point) { return true; }), 0);
            }
        }
    }
}

TEST(KnownFaults, DeepWallLightStopsAtTheFarSide) {
    const Sight sight({{Rect{100, -300, 10, 800}}, {Rect{115, -300, 10, 800}}}, {{50.5, 100.5}, 300, 0, 50}, picture);
    EXPECT_NEAR(sight.at(100, 100), 1 - 0.5 / 50, 1e-4);
    EXPECT_NEAR(sight.at(109, 100), 1 - 9.5 / 50, 1e-4);
    EXPECT_EQ(sight.litWhere([](Point p) { return p.x > 110; }), 0);
}

TEST(KnownFaults, ATorchLightsItsOwnRoomOnly) {
    const auto inRoom = [](Point p) { return p.x > 70 && p.x < 130 && p.y > 70 && p.y < 130; };
    const auto outside = [](Point p) { return p.x < 60 || p.x > 140 || p.y < 60 || p.y > 140; };
    for (const double softness : {0.0, 12.0}) {
        for (const Point torch : {Point{100, 70}, Point{70, 95}, Point{130, 130}, Point{70, 70}, Point{100, 67},
                                  Point{133, 100}, Point{132, 68}}) {
            const Sight sight(roomOfTiles(), {torch, 300, softness, 20}, picture);
            EXPECT_EQ(sight.litWhere(inRoom), 60 * 60) << torch.x << "," << torch.y;
            EXPECT_EQ(sight.litWhere(outside), 0) << torch.x << "," << torch.y;
        }
        for (const Point torch : {Point{60, 60}, Point{140, 140}, Point{100, 63}}) {
            EXPECT_EQ(Sight(roomOfTiles(), {torch, 300, softness, 20}, picture).litWhere(inRoom), 0);
        }
    }
}

TEST(KnownFaults, TiesGoDownRightLeftUp) {
    const std::vector<std::pair<std::vector<Wall>, Point>> cases{
        {{{Rect{-10, -10, 20, 20}}}, {0, 10}},    {{{Rect{-10, -10, 20, 30}}}, {10, 0}},
        {{{Rect{-10, -10, 30, 30}}}, {-10, 0}},   {{{Line{{{-9, 0}, {9, 0}}}}}, {0, 0.03}},
        {{{Line{{{0, 9}, {0, -9}}}}}, {0.03, 0}}, {{{Line{{{0, 9}, {0, 0}, {9, 0}}}}}, {0.03, 0.03}}};
    for (const auto& [walls, expected] : cases) {
        const Point open = lighting::wallsOf(walls).nearestOpenPoint({0, 0});
        EXPECT_TRUE(length(open - expected) < 0.05 && dot(open, expected) > 0) << open.x << "," << open.y;
    }
    const std::vector<Wall> pillars{{Circle{{-50, 0}, 50}}, {Circle{{50, 0}, 50}}};
    EXPECT_GT(lighting::wallsOf(pillars).nearestOpenPoint({0, 0}).y, 0);
}

TEST(KnownFaults, AfterWallsComeAndGoSightEqualsAFreshLoad) {
    test::Dice dice(8);
    std::vector<Wall> walls = test::randomWalls(dice, {412, 412, 200, 200}, 30, 10);
    std::vector<Walls::Id> ids;
    Walls joined;
    ids.reserve(walls.size());
    for (const Wall& wall : walls) ids.push_back(joined.add(lighting::obstacleOf(wall.outline)));
    for (int step = 0; step < 60; ++step) {
        const int i = dice.below(30);
        if (walls[i].enabled) joined.remove(ids[i]);
        walls[i].enabled = !walls[i].enabled;
        if (walls[i].enabled) ids[i] = joined.add(lighting::obstacleOf(walls[i].outline));
        const Viewpoint viewpoint{{dice.between(450, 570), dice.between(450, 570)}, 150, 0, 8};
        const Region area{412, 412, 200, 200};
        ASSERT_EQ(Sight(joined, viewpoint, area).shares, Sight(walls, viewpoint, area).shares) << step;
    }
}

TEST(KnownFaults, AWidePenumbraStepsByUnderTwoPercent) {
    const Sight sight({{Rect{-500, 40, 500, 5}}}, {{0, 0}, 1000, 20}, {-400, 600, 800, 1});
    float steepest = 0;
    for (int x = -399; x < 400; ++x)
        steepest = test::worstOf({steepest, std::abs(sight.at(x, 600) - sight.at(x - 1, 600))});
    EXPECT_EQ(sight.at(-400, 600), 0);
    EXPECT_EQ(sight.at(399, 600), 1);
    EXPECT_LT(steepest, 0.02);
}

}  // namespace
}  // namespace lightbake::geometry
