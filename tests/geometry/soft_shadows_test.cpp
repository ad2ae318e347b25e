#include <gtest/gtest.h>

#include <lightbake/geometry/run_cache.hpp>
#include <numbers>

#include "geometry/sight.hpp"
#include "support/random_level.hpp"
#include "support/worst.hpp"

namespace lightbake::geometry {
namespace {

/// The most that a cell differs from brute force, in levels of 255.
double worstLevels(const std::vector<Wall>& walls, const Viewpoint& viewpoint, const Region& region) {
    const Sight sight(walls, viewpoint, region);
    const auto seen = static_cast<int>(test::referenceSource(walls, sight.origin, viewpoint.softness, 512).size());
    const auto source = test::referenceSource(walls, sight.origin, viewpoint.softness, 512 * 512 / seen);
    double worst = 0;
    sight.forEach([&](Point at, float share) {
        double sum = 0;
        for (const Point from : source) sum += test::referenceSight(walls, from, at, viewpoint.faceDepth);
        worst = test::worstOf({worst, std::abs(sum / static_cast<double>(source.size()) - share)});
    });
    return worst * 255;
}

/// A solid with a hole, whose wall has this many points and is rough by `roughness`.
Wall caveAround(Point center, int points, double roughness) {
    test::Dice dice(4);
    Polygon rock;
    for (int i = 0; i < points; ++i) {
        const double degrees = 360.0 * i / points;
        const double radius = 60 + 15 * headingOf(5 * degrees).y + dice.between(-roughness, roughness);
        rock.points.push_back(center + headingOf(degrees) * radius);
    }
    rock.points.push_back(rock.points.front());
    for (const Point corner : {Point{1, 0}, {1, -1}, {-1, -1}, {-1, 1}, {1, 1}, {1, 0}})
        rock.points.push_back(center + corner * 100);
    return {rock};
}

TEST(SoftShadows, OneCornerHidesACircularSegment) {
    const Sight sight({{Line{{{-500, 40}, {0, 40}}}}}, {{0, 0}, 1000, 20}, {-400, 600, 800, 1});
    sight.forEach([](Point at, float share) {
        const Point ray = at - Point{0, 40};
        const double height = std::clamp(-40 * ray.x / length(ray) / 20, -1.0, 1.0);
        ASSERT_NEAR(share, (std::acos(height) - height * std::sqrt(1 - height * height)) / std::numbers::pi, 0.001);
    });
}

TEST(SoftShadows, ATorchsWidePenumbraHasNoStreaks) {
    const std::vector<Wall> walls{{Rect{-900, -20, 1800, 20}}, {Line{{{-500, 40}, {0, 40}}}}};
    const Sight sight(walls, {{0, 3}, 1000, 20}, {-700, 600, 1400, 1});
    int inPenumbra = 0;
    for (int x = -690; x < 690; ++x) {
        const float bend = sight.at(x - 5, 600) - 2 * sight.at(x, 600) + sight.at(x + 5, 600);
        ASSERT_LT(std::abs(bend) * 255, 0.25) << x;
        inPenumbra += sight.at(x, 600) > 0 && sight.at(x, 600) < 1;
    }
    EXPECT_GT(inPenumbra, 600);
}

TEST(SoftShadows, PenumbraeThatOverlapMatchBruteForce) {
    for (unsigned seed = 0; seed < 6; ++seed) {
        test::Dice dice(seed);
        std::vector<Wall> trees(25);
        for (Wall& tree : trees) tree = {Circle{{dice.between(450, 570), dice.between(0, 120)}, dice.between(2, 6)}};
        // The widest sources hold several trees.
        const Viewpoint viewpoint{{510, 60}, 300, 6.0 + 8 * seed};
        EXPECT_LE(worstLevels(trees, viewpoint, Region::within({430, -20, 590, 140}, 11.317)), 12) << seed;
    }
}

TEST(SoftShadows, TorchesOnWallsMatchBruteForceOnTheirFaces) {
    const std::vector<Wall> walls{{Rect{0, 0, 30, 30}},
                                  {Circle{{60, 20}, 12}},
                                  {Polygon{{{0, 50}, {28, 50}, {30, 58}, {32, 50}, {70, 50}, {70, 70}, {0, 70}}}},
                                  {Line{{{45, 40}, {55, 60}}}}};
    for (const Point torch : {Point{30, 15}, Point{30, 30}, Point{48, 20}, Point{15, 50}, Point{30, 40}}) {
        EXPECT_LE(worstLevels(walls, {torch, 200, 8, 12}, Region::within({0, 0, 75, 72}, 3.137)), 12)
            << torch.x << "," << torch.y;
    }
}

TEST(SoftShadows, ACellsShareDoesNotDependOnTheRegion) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        test::Dice dice(seed);
        const Walls walls = lighting::wallsOf(test::randomWalls(dice, {452, -60, 120, 120}, 25, seed % 2 ? 5 : 0.25));
        const Viewpoint viewpoint{
            {dice.between(470, 550), dice.between(-40, 40)}, 90, dice.between(1, 25), 6.0 * (seed % 3)};
        const Sight whole(walls, viewpoint, {452, -60, 120, 120});
        for (int i = 0; i < 30; ++i) {
            const int size = i % 2 == 0 ? 1 : 1 + dice.below(20);
            const Region crop{452 + dice.below(100), -60 + dice.below(100), size, size};
            Sight(walls, viewpoint, crop).forEach([&](Point at, float share) {
                const Region cell = Region::at(at, 1);
                ASSERT_EQ(share, whole.at(cell.x, cell.y)) << "seed " << seed;
            });
        }
    }
}

TEST(SoftShadows, ACacheOfAnySizeGivesWhatAFillDoes) {
    test::Dice dice(3);
    const Walls walls = lighting::wallsOf(test::randomWalls(dice, {0, 0, 120, 120}, 20, 0.25));
    const auto flattened = [](const Runs& runs) {
        std::vector<float> numbers;
        for (const geometry::Run& run : runs.runs) {
            for (const int number : {run.row, run.begin, run.end}) numbers.push_back(static_cast<float>(number));
            for (int i = 0; run.shares != geometry::Run::whole && i < run.end - run.begin; ++i)
                numbers.push_back(runs.shares[run.shares + i]);
        }
        return numbers;
    };
    for (const std::size_t budget : {0, 3000, 30'000, 1'000'000}) {
        RunCache cache(budget);
        Coverage coverage(walls, {{60, 60}, 90, 8, 5});
        Runs cached;
        Runs filled;
        for (int turn = 0; turn < 300; ++turn) {
            if (turn % 60 == 59) coverage.recast(walls, {{dice.between(40, 80), 60}, 90, 8, 5});
            const Region region{30 * dice.below(4), 30 * dice.below(4), 30, 30, dice.oneIn(5) ? 1.5 : 1};
            cache.fill(coverage, region, cached);
            coverage.fill(region, filled);
            ASSERT_EQ(flattened(cached), flattened(filled)) << budget << " bytes, turn " << turn;
        }
        EXPECT_LE(cache.bytes(), budget + 300);
    }
}

TEST(SoftShadows, WallsOutOfReachChangeNoBit) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        test::Dice dice(seed);
        std::vector<Wall> walls = test::randomWalls(dice, {100, 100, 100, 100}, 15, 5);
        walls.push_back({Rect{120, 90, 130, 10}});
        const Viewpoint viewpoint{{dice.between(140, 160), dice.between(140, 160)}, 70, dice.between(2, 12), 8};
        const Region region{80, 80, 140, 140};
        const Sight before(walls, viewpoint, region);
        walls.push_back({Rect{250, 90, 57, 10}});
        for (const Wall& wall : test::randomWalls(dice, {300, 0, 150, 400}, 30, 5)) walls.push_back(wall);
        ASSERT_EQ(Sight(walls, viewpoint, region).shares, before.shares) << "seed " << seed;
    }
}

TEST(SoftShadows, NoLightLeavesASealedRoomWhateverIsInIt) {
    for (unsigned seed = 0; seed < 120; ++seed) {
        test::Dice dice(seed);
        // The room lies over four squares of the world. Odd seeds put the corners of its clutter on cells' centres.
        const Point middle{512.5, 0.5};
        std::vector<Wall> walls = test::randomWalls(dice, {middle.x - 60, -59.5, 120, 120}, 10, seed % 2 ? 5 : 0.25);
        for (int side = 0; side < 4; ++side) {
            const Point from = middle + headingOf(90.0 * side + seed * 15) * 50;
            const Point to = middle + headingOf(90.0 * side + 90 + seed * 15) * 50;
            walls.push_back(seed % 3 == 0 ? Wall{Line{{from, to}}}
                                          : Wall{Polygon{{from, to, middle + (from + to - middle * 2) * 0.55}}});
        }
        const Point center = middle + Point{dice.between(-15, 15), dice.between(-15, 15)};
        const Sight sight(walls, {center, 200, dice.between(1, 60), (seed % 4 < 2 ? 0.0 : 20.0)}, {432, -80, 160, 160});
        if (length(sight.origin - middle) > 34) continue;
        // A wall that straddles the room's own has a face that reaches outside.
        const double lit = 50.01 + (seed % 4 < 2 ? 0.0 : 20.0);
        ASSERT_EQ(sight.litWhere([&](Point at) { return length(at - middle) > lit; }), 0) << "seed " << seed;
    }
}

TEST(SoftShadows, AFinelyTracedCaveLooksLikeACoarseOne) {
    const Region region{412, -100, 200, 200};
    for (const Point center : {Point{520, 10}, Point{512, 70}}) {
        const Viewpoint viewpoint{center, 200, 8, 0};
        const Sight coarse({caveAround({512, 0}, 2000, 0)}, viewpoint, region);
        const Sight fine({caveAround({512, 0}, 20'000, 0)}, viewpoint, region);
        int differing = 0;
        for (std::size_t i = 0; i < fine.shares.size(); ++i)
            differing += std::abs(fine.shares[i] - coarse.shares[i]) > 0.04;
        // Only the cells whose centres lie within a rounding of the wall.
        EXPECT_LE(differing, 8);
        EXPECT_GT(fine.litWhere([](Point) { return true; }), 3000);
        EXPECT_EQ(fine.litWhere([](Point at) { return length(at - Point{512, 0}) > 75.1; }), 0);
    }
}

TEST(SoftShadows, ARoughCaveMatchesBruteForce) {
    const std::vector<Wall> cave{caveAround({0, 0}, 300, 1)};
    for (const Point center : {Point{10, 5}, Point{0, 70}})
        EXPECT_LE(worstLevels(cave, {center, 200, 10, 15}, Region::within({-85, -85, 85, 85}, 12.731)), 12);
}

}  // namespace
}  // namespace lightbake::geometry
