#include <gtest/gtest.h>

#include <cmath>
#include <lightbake/engine/scene.hpp>
#include <numbers>
#include <thread>

#include "path_tracer.hpp"
#include "support/failure.hpp"
#include "support/random_level.hpp"
#include "support/vector_widths.hpp"
#include "support/worst.hpp"

namespace lightbake::test {
namespace {

using lighting::LightRows;

Level bouncing(std::vector<Light> lights, std::vector<Wall> walls, float bounce = 0.6F) {
    return {.settings = {.bounce = bounce}, .lights = std::move(lights), .walls = std::move(walls)};
}

Light lampAt(double x, double y, float radius = 400) {
    return {.position = {x, y}, .intensity = 0.8F, .radius = radius};
}

LightRows bounceOver(const lighting::Bounce& bounce, const Region& region) {
    LightRows rows;
    lighting::shade({.bounce = &bounce}, {}, region, rows);
    return rows;
}

LightRows bounceOver(const Level& level, const Region& region) {
    return bounceOver(*engine::solveBounce(level, {}), region);
}

Color bounceAt(const Level& level, int x, int y) {
    return bounceOver(level, {x, y, 1, 1}).at(0, 0);
}

double levelsApart(const Color& a, const Color& b) {
    return 255.0 * test::worstOf({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

double levelsOf(const Color& color) {
    return levelsApart(color, {0, 0, 0, 1});
}

double maxApart(const LightRows& a, const LightRows& b) {
    double most = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) most = std::max(most, levelsApart(a.at(x, y), b.at(x, y)));
    }
    return most;
}

Level corridor() {
    const Line outline{{{20, 20}, {400, 20}, {400, 400}, {290, 400}, {290, 130}, {20, 130}, {20, 20}}};
    return bouncing({lampAt(200, 70)}, {{outline}});
}

Level redBesideWhite() {
    return bouncing({lampAt(200, 180)}, {{.outline = Rect{20, 20, 190, 30}, .color = {1, 0, 0, 1}},
                                         {Rect{210, 20, 190, 30}},
                                         {Polygon{{{20, 300}, {380, 390}, {20, 400}}}}});
}

Level roomThroughDoor() {
    return bouncing({lampAt(110, 170, 500)}, {{Rect{0, 0, 420, 20}},
                                              {Rect{0, 400, 420, 20}},
                                              {Rect{0, 0, 20, 420}},
                                              {Rect{400, 0, 20, 420}},
                                              {Rect{200, 20, 16, 150}},
                                              {Rect{200, 240, 16, 160}}});
}

/// With so many edges that the solver casts a fixed number of rays, and short faces share probes.
Level grove() {
    Level level = bouncing({lampAt(200, 210)}, {{Line{{{10, 10}, {410, 10}, {410, 410}, {10, 410}, {10, 10}}}}});
    for (int tree = 0; tree < 12; ++tree) {
        Polygon trunk;
        for (int corner = 0; corner < 20; ++corner) {
            const double angle = corner * std::numbers::pi / 10;
            trunk.points.push_back({45 + 29 * tree + 9 * std::cos(angle), 50 + tree * 131 % 320 + 9 * std::sin(angle)});
        }
        level.walls.push_back({trunk});
    }
    return level;
}

constexpr Region scenery{0, 0, 420, 420};

TEST(Bounce, MatchesAPathTracer) {
    for (const Level& level : {corridor(), redBesideWhite(), roomThroughDoor(), grove()}) {
        const LightRows rows = bounceOver(level, scenery);
        double sum = 0;
        double worst = 0;
        double light = 0;
        int count = 0;
        for (int y = 21; y < 400; y += 27) {
            for (int x = 22 + y % 7; x < 400; x += 27) {
                const Point center{x + 0.5, y + 0.5};
                if (insideSolid(level.walls, center)) continue;
                const Color traced = tracedBounce(level, center, 1024);
                if (levelsOf(traced) + levelsOf(rows.at(x, y)) == 0) continue;
                sum += levelsApart(rows.at(x, y), traced);
                worst = std::max(worst, levelsApart(rows.at(x, y), traced));
                light += levelsOf(traced);
                ++count;
            }
        }
        RecordProperty("levels_" + std::to_string(level.walls.size()),
                       testing::PrintToString(std::array{light / count, sum / count, worst}));
        EXPECT_GT(light / count, 30);
        EXPECT_LT(sum / count, level.walls.size() == grove().walls.size() ? 1.5 : 1);
        EXPECT_LT(worst, 12) << "beside a corner that juts out, the light turns faster than the finest grid";
    }
}

TEST(Bounce, GoesRoundCornersAndTakesTheWallsColour) {
    EXPECT_GT(levelsOf(bounceAt(corridor(), 310, 230)), 20);
    const Color byRed = bounceAt(redBesideWhite(), 110, 52);
    const Color byWhite = bounceAt(redBesideWhite(), 310, 52);
    EXPECT_GT(byRed.r, 3 * byRed.g);
    EXPECT_NEAR(byWhite.r, byWhite.g, 0.02);
}

TEST(Bounce, HasNoSeamsOrBlotches) {
    // In a room with no corner that juts out, the true bounce bends gently everywhere.
    const Line room{{{130, 110}, {420, 150}, {400, 410}, {110, 380}, {130, 110}}};
    const Level level = bouncing({lampAt(230, 250)}, {{room}}, 0.4F);
    const LightRows rows = bounceOver(level, {0, 0, 430, 430});
    const std::vector<Wall> inside{{Polygon{{{140, 120}, {410, 158}, {391, 400}, {120, 372}}}}};
    double worst = 0;
    for (int y = 100; y < 420; ++y) {
        for (int x = 100; x < 420; ++x) {
            if (!insideSolid(inside, {x + 0.5, y + 0.5})) continue;
            const auto red = [&](int dx, int dy) { return 255.0 * rows.at(x + dx, y + dy).r; };
            worst = test::worstOf({worst, std::abs(red(-3, 0) + red(3, 0) - 2 * red(0, 0)),
                                   std::abs(red(0, -3) + red(0, 3) - 2 * red(0, 0))});
        }
    }
    EXPECT_LT(worst, 2.5);
    EXPECT_GT(levelsOf(rows.at(256, 256)), 40);
}

TEST(Bounce, ASealedRoomStaysDark) {
    for (unsigned seed = 0; seed < 36; ++seed) {
        Dice dice(seed);
        const double grid = std::array{0.5, 4.0, 1.0 / 256}[seed % 3];
        const auto near = [&](double x, double y) {
            return Point{std::round((x + dice.between(-30, 30)) / grid) * grid,
                         std::round((y + dice.between(-30, 30)) / grid) * grid};
        };
        // Two lines that end on a solid close the room, and other walls cross them.
        const Point left{near(200, 0).x, 320};
        const Point right{near(320, 0).x, 320};
        const Point peak = near(256, 180);
        const Point shoulder = near(330, 220);
        Level level = bouncing({}, randomWalls(dice, {100, 100, 300, 300}, 4, grid), 1);
        level.walls.push_back({Line{{left, peak}}});
        level.walls.push_back({Line{{peak, shoulder, right}}});
        level.walls.push_back({Rect{100, 320, 300, seed % 2 == 0 ? 1.0 : 30.0}});
        for (int tree = 0; tree < 20 && seed % 3 == 1; ++tree)
            level.walls.push_back({Circle{{dice.between(100, 400), dice.between(100, 400)}, 5}});
        level.settings.pixelSize = std::array{1, 1, 2, 5}[seed % 4];
        level.settings.wallLightDepth = seed % 5 == 0 ? 40 : 0;
        for (const Point at : {Point{60, 280}, {256, 60}, {450, 280}, {256, 440}}) {
            level.lights.push_back({.position = at, .intensity = 8, .radius = 500});
        }
        const double step = level.settings.pixelSize;
        const Region region = Region::within({100, 100, 400, 400}, step);
        const LightRows rows = bounceOver(level, region);
        const std::vector<Wall> room{{Polygon{{left, peak, shoulder, right}}}};
        double inside = 0;
        double outside = 0;
        for (int y = 0; y < region.height; ++y) {
            for (int x = 0; x < region.width; ++x) {
                const Point at{region.centerOf(region.x + x) + 1e-5, region.centerOf(region.y + y) + 1e-8};
                if (levelsOf(rows.at(x, y)) == 0) continue;
                const bool leaked = insideSolid(room, at) && !insideSolid(level.walls, at);
                (leaked ? inside : outside) += 1;
            }
        }
        EXPECT_EQ(inside, 0) << "seed " << seed;
        EXPECT_GT(outside, 500) << "seed " << seed;
    }
}

TEST(Bounce, ReachesIntoASlitNarrowerThanItsGrid) {
    const Level level = bouncing({lampAt(101.5, 60)}, {{Rect{0, 100, 101, 200}}, {Rect{103, 100, 100, 200}}});
    EXPECT_LT(levelsApart(bounceAt(level, 101, 150), tracedBounce(level, {101.5, 150.5}, 4096)), 4);
    EXPECT_GT(levelsOf(bounceAt(level, 101, 150)), 100);
}

TEST(Bounce, FadesIntoLitFacesAndStopsAtTheNextSolid) {
    Level level = bouncing({lampAt(100, 100)}, {{Rect{200, -400, 60, 1000}}});
    EXPECT_EQ(levelsOf(bounceAt(level, 200, 100)), 0);
    level.settings.wallLightDepth = 20;
    const double inFront = levelsOf(bounceAt(level, 199, 100));
    EXPECT_GT(inFront, 50);
    EXPECT_NEAR(levelsOf(bounceAt(level, 200, 100)), inFront * 0.975, 2);
    EXPECT_NEAR(levelsOf(bounceAt(level, 210, 100)), inFront * 0.475, 2);
    EXPECT_EQ(levelsOf(bounceAt(level, 225, 100)), 0);
    level.walls = {{Rect{200, -400, 4, 1000}}, {Rect{208, 0, 50, 200}}};
    EXPECT_EQ(levelsOf(bounceAt(level, 210, 100)), 0);
}

TEST(Bounce, IsThatOfTheStillLightsThatAreOnAndTheDoorsThatAreShut) {
    const LightRows plain = bounceOver(corridor(), scenery);
    using Change = void (*)(Light&);
    for (const Change change : std::initializer_list<Change>{
             [](Light& light) { light.bounces = false; }, [](Light& light) { light.orbit.radius = 5; },
             [](Light& light) {
                 light.route.points = {{0, 0}, {9, 0}};
             },
             [](Light& light) { light.enabled = false; },
             [](Light& light) { light = {.position = light.position, .radius = 400, .spread = 90, .spin = 10}; }}) {
        Level level = corridor();
        change(level.lights.emplace_back(lampAt(340, 300)));
        level.lights[0].group = "lamps";
        EXPECT_EQ(maxApart(bounceOver(level, scenery), plain), 0);
    }
    Level level = corridor();
    level.walls.push_back({.outline = Line{{{290, 130}, {400, 130}}}, .id = "door", .enabled = false});
    EXPECT_EQ(maxApart(bounceOver(level, scenery), plain), 0);
    level.walls.back().enabled = true;
    EXPECT_EQ(levelsOf(bounceAt(level, 340, 131)), 0);
}

TEST(Bounce, AChangingLightBouncesAtItsDimmest) {
    Level changing = corridor();
    Level dimmest = corridor();
    changing.lights[0].flicker.amount = changing.lights[0].pulse.amount = 0.5F;
    changing.lights[0].cycle.colors = {{1, 0.5F, 0}, {0.5F, 1, 1}};
    dimmest.lights[0].intensity /= 4;
    dimmest.lights[0].color = {0.5F, 0.5F, 0};
    EXPECT_EQ(maxApart(bounceOver(changing, scenery), bounceOver(dimmest, scenery)), 0);
}

TEST(Bounce, APixelIsTheSameFromAnyThreadOrRegion) {
    Dice dice(3);
    Level level = bouncing({lampAt(100, 150), lampAt(-200, -90), lampAt(380, 300)},
                           randomWalls(dice, {-300, -300, 700, 700}, 14, 0.25));
    level.settings.wallLightDepth = 12;
    const Region whole{-300, -300, 700, 700};
    const LightRows wanted = bounceOver(level, whole);

    const auto owned = engine::solveBounce(level, {});
    bounce::Solver& shared = *owned;
    shared.setMemoryBudget(1 << 20);
    std::array<LightRows, 3> got;
    std::vector<std::thread> threads;
    threads.reserve(got.size());
    for (LightRows& rows : got) threads.emplace_back([&] { rows = bounceOver(shared, whole); });
    for (std::thread& thread : threads) thread.join();
    for (const LightRows& rows : got) EXPECT_EQ(maxApart(rows, wanted), 0);

    for (int i = 0; i < 6; ++i) {
        const int x = dice.below(700);
        const int y = dice.below(700);
        EXPECT_EQ(bounceAt(level, whole.x + x, whole.y + y), wanted.at(x, y));
    }
    // Zoomed out, a cell is the pixel under its centre, and never a blend across a wall.
    const LightRows coarse = bounceOver(shared, {-100, -100, 230, 230, 3});
    for (int i = 0; i < 230; ++i) EXPECT_EQ(coarse.at(i, 229 - i), wanted.at(3 * i + 1, 3 * (229 - i) + 1));
}

TEST(Bounce, IsAlikeAtEveryVectorWidth) {
    const LightRows wanted = bounceOver(redBesideWhite(), scenery);
    atEveryVectorWidth([&] { EXPECT_LT(maxApart(bounceOver(redBesideWhite(), scenery), wanted), 2.5); });
}

TEST(Bounce, RefusesWallsTooIntricateToGather) {
    const auto refusalOf = [](int side) {
        Level level = bouncing({lampAt(0.5, 0.5, 20)}, {});
        for (int i = 0; i < side * side; ++i) {
            const int row = i / side;
            level.walls.push_back({Rect{1.0 + 4 * (i % side), 1.0 + 4 * row, 2, 2}});
        }
        return failureOf([&] { engine::solveBounce(level, {})->checkLimits({0, 0, 512, 512}); });
    };
    EXPECT_EQ(refusalOf(114), "none");
    EXPECT_THAT(refusalOf(117), isPastTheLimitOn("sample-edge pairs"));
}

TEST(Bounce, CoversNoMorePixelsThanACommandMayWrite) {
    // With the reach of its bounce, each lamp fills 64 by 64 squares of 256 px, and the wall's box holds them all.
    Level level = bouncing({}, {{Line{{{0, 0}, {99'000, 99'000}}}}});
    for (const double y : {8192, 24'576, 40'960, 57'344}) {
        for (const double x : {8192, 24'576, 40'960, 57'344}) level.lights.push_back(lampAt(x, y, 7300));
    }
    EXPECT_EQ(engine::solveBounce(level, {})->squaresInRange().size(), 65'536U);
    level.lights.push_back(lampAt(65'000, 1000, 1));
    EXPECT_THAT(failureOf([&] { static_cast<void>(engine::solveBounce(level, {})->squaresInRange()); }),
                isPastTheLimitOn("2^32 pixels"));
}

}  // namespace
}  // namespace lightbake::test
