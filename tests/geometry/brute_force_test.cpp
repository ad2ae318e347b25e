#include <gtest/gtest.h>

#include <lightbake/geometry/box_index.hpp>

#include "geometry/sight.hpp"
#include "support/random_level.hpp"
#include "support/worst.hpp"

namespace lightbake::geometry {
namespace {

/// Brute force gives this share within `slack` px of the point, so the two differ only on a shadow's edge.
bool isSeenNearby(const std::vector<Wall>& walls, Point from, Point at, double depth, float share, double slack) {
    double lowest = 1;
    double highest = 0;
    for (const double scale : {0.0, 0.01, 0.1, 1.0}) {
        for (int i = 0; i < 8; ++i) {
            const Point moved{at.x + slack * scale * std::cos(i * 0.8 + 0.1),
                              at.y + slack * scale * std::sin(i * 0.8 + 0.1)};
            const double seen = test::referenceSight(walls, {from.x, from.y}, moved, depth);
            lowest = std::min(lowest, seen);
            highest = std::max(highest, seen);
            if (lowest - 0.002 <= share && share <= highest + 0.002) return true;
        }
    }
    return false;
}

/// The ray grazes a corner or a line's end, where a shadow may be too thin for `isSeenNearby` to find.
bool grazesAWall(const std::vector<Wall>& walls, Point from, Point at) {
    for (const Wall& wall : walls) {
        const Obstacle obstacle = lighting::obstacleOf(wall.outline);
        for (const Point corner : obstacle.points) {
            const double miss = length(nearestOnSegment(corner, from, {at.x, at.y}) - corner);
            if (miss < (obstacle.solid ? 0.002 : 0.02)) return true;
        }
    }
    return false;
}

TEST(BruteForce, HardShadowsAndFacesDifferOnlyOnEdges) {
    for (unsigned seed = 0; seed < 240; ++seed) {
        test::Dice dice(seed);
        // The area lies over a corner of four of the squares in which the union is worked out.
        const Rect area{452, -60, 120, 120};
        const double grid = std::array{1.0 / 256, 10.0, 7.5, 0.5}[seed % 4];
        const std::vector<Wall> walls = test::randomWalls(dice, area, 8 + dice.below(30), grid);
        const double half = grid / 2;
        const Point center{area.x + std::round(dice.between(20, 100) / half) * half,
                           area.y + std::round(dice.between(20, 100) / half) * half};
        const double depth = seed % 3 == 0 ? 0 : dice.between(2, 30);
        const Sight sight(walls, {center, 70, 0, depth}, {452, -60, 120, 120});
        ASSERT_FALSE(test::insideSolid(walls, {sight.origin.x, sight.origin.y})) << "seed " << seed;
        int differing = 0;
        Point last;
        sight.forEach([&](Point at, float share) {
            if (length(Point{at.x, at.y} - center) >= 70 || isSeenNearby(walls, sight.origin, at, depth, share, 0.5))
                return;
            if (grazesAWall(walls, sight.origin, at)) return;
            ++differing;
            last = at;
        });
        EXPECT_EQ(differing, 0) << "seed " << seed << " at " << last.x << "," << last.y;
    }
}

TEST(BruteForce, ACircleIsRound) {
    const std::vector<Wall> walls{{Circle{{60, 40}, 25}}, {Circle{{20, 70}, 3}}};
    const Sight sight(walls, {{10, 30}, 200, 0, 12}, {0, 0, 120, 120});
    int differing = 0;
    sight.forEach([&](Point at, float share) { differing += !isSeenNearby(walls, {10, 30}, at, 12, share, 0.5); });
    EXPECT_EQ(differing, 0);
}

TEST(BruteForce, SoftShadowsStayWithin12LevelsOf1024Samples) {
    for (unsigned seed = 0; seed < 16; ++seed) {
        test::Dice dice(seed);
        const std::vector<Wall> walls = test::randomWalls(dice, {0.375, 0, 200, 200}, 12, seed % 2 ? 10 : 0.25);
        // Every third light hangs on a wall's corner.
        const auto corner = std::get<Rect>(walls[2].outline);
        const Point center =
            seed % 3 == 0 ? Point{corner.x, corner.y} : Point{dice.between(50, 150), dice.between(50, 150)};
        const Viewpoint viewpoint{center, 300, dice.between(2, 25), seed % 4 < 2 ? 0.0 : 10.0};
        const Sight sight(walls, viewpoint, {0, 0, 24, 24, 8.3137});
        const Point origin{sight.origin.x, sight.origin.y};
        const auto seen = static_cast<int>(test::referenceSource(walls, origin, viewpoint.softness, 1024).size());
        const auto source = test::referenceSource(walls, origin, viewpoint.softness, 1024 * 1024 / seen);
        double worst = 0;
        sight.forEach([&](Point at, float share) {
            double sum = 0;
            for (const Point from : source) sum += test::referenceSight(walls, from, at, viewpoint.faceDepth);
            worst = test::worstOf({worst, std::abs(sum / static_cast<double>(source.size()) - share)});
        });
        EXPECT_LE(worst * 255, 12) << "seed " << seed;
    }
}

TEST(BruteForce, TheNearestOpenPointIsOpenAndNoneIsNearer) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        test::Dice dice(seed);
        const std::vector<Wall> walls = test::randomWalls(dice, {452, -60, 120, 120}, 150, seed % 2 ? 5 : 0.25);
        const Walls joined = lighting::wallsOf(walls);
        const Point point{std::round(dice.between(470, 550)), std::round(dice.between(-40, 40))};
        const Point open = joined.nearestOpenPoint(point);
        EXPECT_FALSE(test::insideSolid(walls, {open.x, open.y})) << "seed " << seed;
        for (int i = 0; i < 500 && length(open - point) > 0.6; ++i) {
            const double distance = dice.between(0, length(open - point) - 0.6);
            const Point nearer{point.x + distance * std::cos(i), point.y + distance * std::sin(i)};
            ASSERT_TRUE(test::insideSolid(walls, nearer) && joined.isSolid({nearer.x, nearer.y})) << "seed " << seed;
        }
    }
}

TEST(BruteForce, TheIndexFindsWhatAScanFinds) {
    test::Dice dice(1);
    const auto randomBox = [&] {
        return Box::around({dice.between(-9000, 9000), dice.between(-9000, 9000)}, std::exp(dice.between(0, 8)));
    };
    BoxIndex index;
    std::vector<Box> boxes(400);
    std::vector<std::uint32_t> found;
    for (int step = 0; step < 40000; ++step) {
        const int id = dice.below(400);
        boxes[id] = dice.oneIn(4) ? Box{} : randomBox();
        index.set(id, boxes[id]);
        if (step % 50 != 0) continue;
        const Box area = randomBox().grown(step % 200 == 0 ? 6000 : 0);
        std::vector<std::uint32_t> expected;
        for (std::uint32_t i = 0; i < boxes.size(); ++i) {
            if (boxes[i].touches(area)) expected.push_back(i);
        }
        index.find(area, found);
        ASSERT_EQ(found, expected);
    }
}

}  // namespace
}  // namespace lightbake::geometry
