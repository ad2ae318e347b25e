#include <gtest/gtest.h>

#include <lightbake/geometry/casters.hpp>
#include <lightbake/outline_points.hpp>

#include "support/random_level.hpp"
#include "support/reference_light.hpp"
#include "support/worst.hpp"

namespace lightbake::geometry {
namespace {

/// What the casters let through, row by row.
std::vector<float> sharesOf(const Casters& casters, const Casters::Source& source, const Region& region) {
    Runs runs;
    for (int row = region.y; row < region.bottom(); ++row) runs.runs.push_back({row, region.x, region.right()});
    std::vector<CasterShadow> shadows;
    casters.findShadows(source, region.box(), shadows);
    for (const CasterShadow& shadow : shadows) applyShadow(shadow, region, runs);
    std::vector<float> shares;
    for (const Run& run : runs.runs) {
        for (int i = 0; i < region.width; ++i)
            shares.push_back(run.shares == Run::whole ? 1 : runs.shares[run.shares + i]);
    }
    return shares;
}

Casters::Source sourceAt(Point center, double softness, Casters::Id one = Casters::none,
                         Casters::Id other = Casters::none) {
    return {center, {center, softness}, 500, {one, other}};
}

/// Of every kind in turn. The polygons are spiky, and the lines wind round and cross themselves.
Outline anyOutline(test::Dice& dice, unsigned kind) {
    if (kind % 4 == 0) return Circle{{dice.between(-5, 5), dice.between(-5, 5)}, dice.between(2, 30)};
    if (kind % 4 == 1)
        return Rect{dice.between(-30, 0), dice.between(-30, 0), dice.between(1, 60), dice.between(1, 60)};
    std::vector<Point> points(3 + dice.below(9));
    double degrees = 0;
    for (Point& point : points) {
        degrees += dice.between(0.5, kind % 4 == 2 ? 1 : 2) * 360 / static_cast<double>(points.size());
        point = headingOf(degrees) * dice.between(4, 45);
    }
    return kind % 4 == 2 ? Outline(Polygon{points}) : Line{points};
}

Wall placed(const Outline& outline, Point position, double degrees) {
    const auto place = [&](Point point) {
        return position + headingOf(degrees + std::atan2(point.y, point.x) * 180 / std::numbers::pi) * length(point);
    };
    if (const auto* circle = std::get_if<Circle>(&outline)) return {Circle{place(circle->center), circle->radius}};
    std::vector<Point> points(pointsOf(outline).begin(), pointsOf(outline).end());
    if (const auto* r = std::get_if<Rect>(&outline))
        points = {{r->x, r->y}, {r->x + r->width, r->y}, {r->x + r->width, r->y + r->height}, {r->x, r->y + r->height}};
    std::ranges::transform(points, points.begin(), place);
    return std::holds_alternative<Line>(outline) ? Wall{Line{points}} : Wall{Polygon{points}};
}

TEST(Casters, AnyOutlineHidesWhatItDoesFromEachPointOfTheSource) {
    int shadowed = 0;
    for (unsigned seed = 0; seed < 96; ++seed) {
        test::Dice dice(seed);
        const Outline outline = anyOutline(dice, seed);
        const Point position{dice.between(-60, 60), dice.between(-60, 60)};
        const double degrees = dice.between(-400, 400);
        Casters casters;
        casters.set(3, outline, position, degrees);
        const Casters::Source source = sourceAt({0.3, 0.7}, seed % 12 < 4 ? 0 : dice.between(1, 25));
        const Region region = Region::within({-150, -150, 150, 150}, 9.137);
        std::vector<CasterShadow> shadows;
        casters.findShadows(source, region.box(), shadows);
        const std::vector<Wall> wall{placed(outline, position, degrees)};
        ASSERT_EQ(shadows.empty(), test::insideSolid(wall, source.center)) << seed;
        if (shadows.empty()) continue;

        // The source shrinks only as far as it must.
        const CasterShadow shadow = shadows.front();
        ASSERT_EQ(test::referenceSource(wall, source.center, shadow.softness, 600).size(), 600) << seed;
        if (shadow.softness < source.disc.radius) {
            ASSERT_LT(test::referenceSource(wall, source.center, shadow.softness * 1.3, 20'000).size(), 20'000) << seed;
        }
        const auto points = test::referenceSource({}, source.center, shadow.softness, source.disc.radius > 0 ? 600 : 1);
        const std::vector<float> shares = sharesOf(casters, source, region);
        double worst = 0;
        for (int i = 0; i < std::ssize(shares); ++i) {
            const Point at{region.centerOf(region.x + i % region.width), region.centerOf(region.y + i / region.width)};
            double hidden = 0;
            for (const Point from : test::insideSolid(wall, at) ? std::span<const Point>() : points)
                hidden += (1 - test::referenceSight(wall, from, at)) / static_cast<double>(points.size());
            worst = test::worstOf({worst, std::abs(1 - hidden * shadow.strength - shares[i])});
            shadowed += hidden > 0;
        }
        EXPECT_LE(worst * 255, 6) << seed;
    }
    EXPECT_GT(shadowed, 10'000);
}

TEST(Casters, ACellsShareDoesNotDependOnTheRegion) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        test::Dice dice(seed);
        Casters casters;
        for (unsigned id = 0; id < 8; ++id)
            casters.set(id, anyOutline(dice, id), {dice.between(900, 1100), dice.between(-100, 100)},
                        dice.between(0, 360));
        const Casters::Source source = sourceAt({1000, 0}, 6.0 * (seed % 3));
        const Region all{880, -120, 240, 240};
        const std::vector<float> whole = sharesOf(casters, source, all);
        for (int i = 0; i < 300; ++i) {
            const int x = dice.below(240);
            const int y = dice.below(240);
            ASSERT_EQ(sharesOf(casters, source, {all.x + x, all.y + y, 1, 1})[0], whole[y * 240 + x]) << seed;
        }
    }
}

TEST(Casters, NothingFlipsAsOneWalksUnderALamp) {
    for (const Outline& body : {Outline(Circle{{}, 12}), Outline(Rect{-14, -14, 28, 28})}) {
        for (const double softness : {0.0, 10.0}) {
            Casters casters;
            float last = 1;
            float darkest = 1;
            for (int step = -100; step <= 100; ++step) {
                casters.set(0, body, {step * 0.5, 0}, 0);
                const float share = sharesOf(casters, sourceAt({0, 0}, softness), {100, 0, 1, 1})[0];
                ASSERT_LT(std::abs(share - last), 0.05) << step;
                darkest = std::min(darkest, share);
                last = share;
            }
            EXPECT_EQ(darkest, 0);
        }
    }
}

TEST(Casters, ShadowsMultiplyButForThoseLeftOut) {
    Casters casters;
    casters.set(0, Rect{0, -50, 4, 50}, {50, 0}, 0);
    casters.set(1, Rect{0, 0, 4, 50}, {70, 0}, 0);
    const auto shareWithout = [&](Casters::Id one, Casters::Id other) {
        return sharesOf(casters, sourceAt({0, 0.005}, 10, one, other), {20'000, 0, 1, 1, 0.01})[0];
    };
    EXPECT_NEAR(shareWithout(Casters::none, Casters::none), 0.25, 0.002);
    EXPECT_NEAR(shareWithout(0, Casters::none), 0.5, 0.002);
    EXPECT_EQ(shareWithout(1, 0), 1);
    casters.remove(0);
    EXPECT_NEAR(shareWithout(Casters::none, Casters::none), 0.5, 0.002);
    casters.remove(1);
    EXPECT_TRUE(casters.empty());
}

}  // namespace
}  // namespace lightbake::geometry
