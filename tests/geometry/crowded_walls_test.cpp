// Walls that are piled up or very long take short cuts, which must not show.
#include <gtest/gtest.h>

#include <lightbake/geometry/lattice.hpp>
#include <lightbake/limits.hpp>
#include <numbers>

#include "geometry/sight.hpp"
#include "support/random_level.hpp"

namespace lightbake::geometry {
namespace {

TEST(CrowdedWalls, CopiesCountOnce) {
    const std::vector<Wall> once{{Rect{20, 20, 30, 10}},
                                 {Circle{{40, 40}, 15}},
                                 {Polygon{{{70, 10}, {90, 30}, {60, 50}}}},
                                 {Line{{{10, 70}, {80, 20}}}}};
    std::vector<Wall> piled;
    for (int copy = 0; copy < 3000; ++copy) piled.insert(piled.end(), once.begin(), once.end());
    const Walls walls = lighting::wallsOf(piled);
    ASSERT_FALSE(walls.crossMoreThan(limits::wallCrossings));
    const Viewpoint viewpoint{{60, 80}, 200, 0, 5};
    EXPECT_EQ(Sight(walls, viewpoint, {0, 0, 100, 100}).shares, Sight(once, viewpoint, {0, 0, 100, 100}).shares);
}

TEST(CrowdedWalls, APileIsSolidWhereAnyOfItsWallsIs) {
    test::Dice dice(5);
    std::vector<Wall> pile;
    std::vector<Walls> each;
    for (int i = 0; i < 300; ++i) {
        const Point at{dice.between(480, 490), dice.between(480, 490)};
        // A ring that is cut open to a hole, a rectangle, or a triangle.
        const Polygon frame{{at,
                             {at.x + 60, at.y},
                             {at.x + 60, at.y + 60},
                             {at.x, at.y + 60},
                             at,
                             {at.x + 15, at.y + 15},
                             {at.x + 15, at.y + 45},
                             {at.x + 45, at.y + 45},
                             {at.x + 45, at.y + 15},
                             {at.x + 15, at.y + 15}}};
        if (i % 3 == 0) pile.push_back({frame});
        if (i % 3 == 1) pile.push_back({Rect{at.x, at.y - 40, 50, 30}});
        if (i % 3 == 2) pile.push_back({Polygon{{at, {at.x - 50, at.y + 10}, {at.x - 20, at.y + 70}}}});
        each.push_back(lighting::wallsOf(std::span(pile).last(1)));
    }
    const Walls walls = lighting::wallsOf(pile);
    EXPECT_FALSE(walls.isSolid({515, 515}));
    for (int i = 0; i < 1000; ++i) {
        const Point point{dice.between(420, 560), dice.between(430, 570)};
        const bool inAny = std::ranges::any_of(each, [&](const Walls& one) { return one.isSolid(point); });
        ASSERT_EQ(walls.isSolid(point), inAny) << point.x << "," << point.y;
    }
}

TEST(CrowdedWalls, LinesPiledAlongEachOtherStopRaysAsTypedAndKeepTheirGaps) {
    test::Dice dice(8);
    Walls walls;
    std::vector<Edge> typed;
    // Tracks that are level, upright and slanted, two of each, which all pass from one square into the next.
    for (const Point step : {Point{1, 0}, Point{0, 1}, Point{1, 1}, Point{1, -1}, Point{0.75, 0.25}}) {
        for (const Point middle : {Point{500, 500}, Point{503, 509}}) {
            for (int i = 0; i < 1000; ++i) {
                const double stretchStart = 50 * dice.below(8) - 200;  // Each is 40 long, so gaps lie between.
                const auto anywhere = [&] { return middle + step * (stretchStart + dice.below(161) / 4.0); };
                const Edge edge{anywhere(), anywhere()};
                if (edge.from == edge.to) continue;
                typed.push_back(edge);
                walls.add({{edge.from, edge.to}, false});
            }
        }
    }
    int stopped = 0;
    for (int i = 0; i < 1000; ++i) {
        const Point point{dice.between(350, 650), dice.between(350, 650)};
        const Point direction = headingOf(dice.between(0, 360));
        // The ends of lines are drawn out a little, so a ray that passes as close may go either way.
        const auto nearestHit = [&](double overshoot) {
            double nearest = 100;
            for (const Edge& edge : typed) {
                const Point along = edge.to - edge.from;
                const double ahead = cross(edge.from - point, along) / cross(direction, along);
                const double share = cross(edge.from - point, direction) / cross(direction, along);
                const double spare = overshoot / length(along);
                if (ahead >= 0 && share >= -spare && share <= 1 + spare) nearest = std::min(nearest, ahead);
            }
            return nearest;
        };
        const double exact = nearestHit(0);
        if (exact != nearestHit(0.02)) continue;
        stopped += exact < 100;
        ASSERT_NEAR(walls.rayLength(point, direction, 100), exact, 1e-6) << i;
    }
    EXPECT_GT(stopped, 500);

    std::vector<Edge> found;
    walls.edgesIn(Box::around({420, 500}, 1), found);
    EXPECT_EQ(found.size(), 1U);
}

TEST(CrowdedWalls, SlantedLinesPiledAlongEachOtherAreNotTooThickToCount) {
    Walls walls;
    for (int i = 0; i < 20'000; ++i) {
        const Point from = Point{1, 1} * (i / latticePerPixel);
        walls.add({{from, from + Point{40, 40}}, false});
    }
    EXPECT_FALSE(walls.crossMoreThan(limits::wallCrossings));
}

TEST(CrowdedWalls, CrossingsAreCountedAsEveryPairOfEdgesWouldGive) {
    for (unsigned seed = 0; seed < 300; ++seed) {
        test::Dice dice(seed);
        Walls walls;
        std::vector<Edge> edges;
        for (int count = 1 + dice.below(4); count > 0; --count) {
            // Once round is convex, and more often is a star that crosses itself.
            Obstacle ring{{}, !dice.oneIn(5)};
            const Point center{dice.between(0, 80), dice.between(0, 80)};
            const double step = 360.0 / 23 * (dice.oneIn(2) ? 1 : 2 + dice.below(9)) * (dice.oneIn(2) ? 1 : -1);
            const double start = dice.between(0, 360);
            for (int i = 0; i < 23; ++i) ring.points.push_back(snapped(center + headingOf(start + i * step) * 40));
            ring.forEachEdge([&](const Edge& edge) { edges.push_back(edge); });
            walls.add(ring);
        }
        std::uint64_t crossings = 0;
        for (std::size_t i = 0; i < edges.size(); ++i) {
            for (const Edge& other : std::span(edges).first(i)) {
                crossings += other.to != edges[i].from && other.from != edges[i].to &&
                             crosses(other, edges[i].from, edges[i].to);
            }
        }
        // The ends of lines are drawn out, and may cross a little more.
        ASSERT_TRUE(crossings < 2 || walls.crossMoreThan(crossings - 2)) << seed;
        ASSERT_FALSE(walls.crossMoreThan(crossings + 40)) << seed;
    }
}

/// Thousands of long spikes, slanted every way, in one square of the world.
Obstacle spikyStar() {
    Obstacle star;
    for (int i = 0; i < 4000; ++i)
        star.points.push_back(snapped(Point{256, 256} + headingOf(i * 0.09) * (i % 2 == 0 ? 90 : 240)));
    return star;
}

TEST(CrowdedWalls, SearchesFindWhatAScanOfEveryEdgeFinds) {
    const Obstacle star = spikyStar();
    Walls walls;
    walls.add(star);
    test::Dice dice(2);
    for (int i = 0; i < 1500; ++i) {
        const Point point{dice.between(1, 510), dice.between(1, 510)};
        const Point direction = headingOf(dice.between(0, 360));
        const double reach = dice.between(0.01, 0.7);
        int crossings = 0;
        int near = 0;
        double nearestHit = 100;
        star.forEachEdge([&](const Edge& edge) {
            const Point along = edge.to - edge.from;
            const double ahead = cross(edge.from - point, along) / cross(direction, along);
            const double share = cross(edge.from - point, direction) / cross(direction, along);
            if (ahead >= 0 && share >= 0 && share < 1) {
                ++crossings;
                nearestHit = std::min(nearestHit, ahead);
            }
            near += distanceTo(edge, point) < reach;
        });
        std::vector<Edge> found;
        walls.edgesIn(Box::around(point, reach), found);
        ASSERT_EQ(std::ranges::count_if(found, [&](const Edge& edge) { return distanceTo(edge, point) < reach; }), near)
            << i;
        ASSERT_TRUE(std::ranges::all_of(found, [&](const Edge& edge) { return distanceTo(edge, point) < 1.5 * reach; }))
            << i;
        ASSERT_EQ(walls.isSolid(point), crossings % 2 == 1) << i;
        ASSERT_NEAR(walls.rayLength(point, direction, 100), nearestHit, 1e-6) << i;
        ASSERT_EQ(walls.isClear(Box::around(point, reach)), found.empty() && crossings % 2 == 0) << i;
    }
}

TEST(CrowdedWalls, ALongOutlineIsWholeInEverySquare) {
    constexpr double radius = 2000;
    const auto pointAt = [](double turns, double distance) {
        return Point{std::cos(2 * std::numbers::pi * turns), std::sin(2 * std::numbers::pi * turns)} * distance;
    };
    for (const bool solid : {true, false}) {
        Obstacle ring{{}, solid};
        for (int i = 0; i <= 5000; ++i) ring.points.push_back(pointAt(i / 5000.0, radius));
        Walls walls;
        const Walls::Id id = walls.add(ring);
        for (int i = 0; i < 5000; ++i) {
            const double turns = (i + 0.5) / 5000;
            std::vector<Edge> edges;
            walls.edgesIn(Box::around(pointAt(turns, radius), 0.1), edges);
            ASSERT_FALSE(edges.empty()) << i;
            ASSERT_EQ(walls.isSolid(pointAt(turns, (radius - 0.1) * (i % 2 == 0 ? 1 : turns))), solid) << i;
            ASSERT_FALSE(walls.isSolid(pointAt(turns, radius + 0.1))) << i;
        }
        walls.remove(id);
        walls.add({{{0, 0}, {9, 0}, {0, 9}}});
        EXPECT_TRUE(walls.isSolid({1, 1}));
    }
}

}  // namespace
}  // namespace lightbake::geometry
