#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <lightbake/json.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/maps/art.hpp>
#include <random>

#include "map_samples.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;

std::string wallsOfTmx(const std::string& map, const std::string& settings = {}) {
    return spellWalls(loadMap({{"map.tmx", map}}, settings).level);
}

std::string polygonObject(const std::vector<Point>& points, const std::string& attributes = {}) {
    std::string text = "<object " + attributes + "><polygon points=\"";
    for (const Point& point : points) text += jsonNumber(point.x) + ',' + jsonNumber(point.y) + ' ';
    return text + "\"/></object>";
}

/// How far a ray goes to each edge that it crosses.
std::vector<double> crossingsOfRay(const std::vector<Point>& ring, Point from, Point direction) {
    std::vector<double> lengths;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point a = ring[i] - from;
        const Point b = ring[(i + 1) % ring.size()] - from;
        if ((cross(direction, a) > 0) == (cross(direction, b) > 0)) continue;
        if (const double length = cross(a, b) / cross(direction, b - a); length > 0) lengths.push_back(length);
    }
    std::ranges::sort(lengths);
    return lengths;
}

TEST(MapWalls, APolygonIsSolidByTheEvenOddRuleAndItsSeamsCastNoShadow) {
    std::mt19937 random(3);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    int rays = 0;
    int wrong = 0;
    for (int round = 0; round < 150; ++round) {
        std::vector<Point> points(5 + random() % 12);
        for (Point& point : points) point = {std::round(between(0, 900)), std::round(between(0, 900))};
        // A frame round it all makes holes of it, which then need seams.
        if (round % 2 == 0)
            points.insert(points.end(), {points[0], {-50, -50}, {950, -50}, {950, 950}, {-50, 950}, {-50, -50}});
        const int rotation = round % 3 * 17;
        const std::string object = polygonObject(points, "rotation=\"" + std::to_string(rotation) + '"');
        const std::string map = round % 4 < 2 ? tmx(objectLayer("walls", object))
                                              : tmx(csvLayer("walls", "1,0,0,0, 0,0,0,0, 0,0,0,0"),
                                                    R"(<tile id="0"><objectgroup>)" + object + "</objectgroup></tile>");
        const geometry::Walls walls = lighting::wallsOf(loadFiles({{"map.tmx", map}}).level.walls);

        const Affine turn = Affine::turned(rotation);
        std::vector<Point> ring;
        ring.reserve(points.size());
        for (const Point& point : points) ring.push_back({turn(point).x, turn(point).y});
        for (int i = 0; i < 100; ++i, ++rays) {
            const Point start = turn({between(0, 900), between(0, 900)});
            const Point toward = Affine::turned(between(0, 360)).xAxis;
            const Point from{start.x, start.y};
            std::vector<double> lengths = crossingsOfRay(ring, from, {toward.x, toward.y});
            const bool isSolid = lengths.size() % 2 == 1;
            // The line out to the frame and back encloses nothing.
            while (lengths.size() > 1 && lengths[1] - lengths[0] < 1e-6)
                lengths.erase(lengths.begin(), lengths.begin() + 2);
            const double expected = lengths.empty() ? 3000 : lengths.front();
            const bool agrees = walls.isSolid(from) == isSolid &&
                                (isSolid || std::abs(walls.rayLength(from, {toward.x, toward.y}, 3000) - expected) < 1);
            wrong += agrees ? 0 : 1;
        }
    }
    // A ray that grazes an edge may differ, since points are snapped.
    EXPECT_LE(wrong, rays / 2000);
}

TEST(MapWalls, AHollowPolygonStaysHollowInAnExport) {
    const Workspace space;
    space.write(
        "map.tmx",
        tmx(objectLayer(
            "walls",
            R"(<object><polygon points="8,8 120,8 120,120 8,120 8,8 24,24 104,24 104,104 24,104 24,24"/></object>)")));
    ASSERT_EQ(space.run("lightbake export map.tmx -o out.json").status, 0);
    const geometry::Walls walls = lighting::wallsOf(loadLevel(space / "out.json", {.needsArt = false}).level.walls);
    EXPECT_FALSE(walls.isSolid({64, 64}));
    EXPECT_TRUE(walls.isSolid({16, 64}));
}

TEST(MapWalls, APolygonThatBothRulesFillAlikeIsKeptAsDrawn) {
    const auto wallsOf = [](const std::vector<Point>& points) {
        return wallsOfTmx(tmx(objectLayer("walls", polygonObject(points))));
    };
    EXPECT_EQ(wallsOf({{0, 0}, {9, 9}, {9, 4}, {9, 0}, {0, 9}}), "polygon 0 0 9 9 9 4 9 0 0 9");
    EXPECT_EQ(wallsOf({{0, 0}, {9, 0}, {0, 9}, {0, 0}, {9, 0}, {0, 9}}), "line 0 0 9 0 0 9 0 0 9 0 0 9 0 0");
}

TEST(MapWalls, ALongPolygonLoadsAndATangledOneIsRefused) {
    const auto faultsOf = [](int count, const auto& pointAt) {
        std::vector<Point> points;
        points.reserve(static_cast<std::size_t>(count));
        for (int i = 0; i < count; ++i) points.push_back(pointAt(i));
        return spellFaults(loadFiles({{"map.tmx", tmx(lightWith("") + objectLayer("walls", polygonObject(points)))}}));
    };
    EXPECT_EQ(faultsOf(100'000, [](int i) { return Point{1.0 * i, i % 99'999 == 0 ? 50.0 : i % 2}; }), "");
    const auto star = [](double step) {
        return [step](int i) { return Affine::turned(i * step)({i % 2 == 0 ? 9000.0 : 1000.0, 0}); };
    };
    EXPECT_EQ(faultsOf(5000, star(360.0 / 5000)), "");
    EXPECT_THAT(faultsOf(200'000, star(360.0 / 200'000)),
                HasSubstr("limit-exceeded: the edges of the map's polygons lie too thick"));
    // Such a star of n corners crosses itself n (n - 3) / 2 times.
    const auto tangle = [&](int corners) {
        return faultsOf(corners, [&](int i) { return Affine::turned(180.0 * i * (corners - 1) / corners)({9000, 0}); });
    };
    EXPECT_EQ(tangle(447), "");
    EXPECT_THAT(tangle(449), HasSubstr("limit-exceeded: this polygon crosses itself more than 100,000"));
}

TEST(MapWalls, EveryShapeOfANamedObjectHasItsId) {
    const std::string tiles =
        R"(<tile id="0"><objectgroup><object width="8" height="16"/><object x="8" width="8" height="8"/></objectgroup></tile>)";
    const std::string gate = R"(<object name="gate" gid="1" y="16"/>)";
    const LoadedLevel loaded = loadFiles({{"map.tmx", tmx(lightWith("") + objectLayer("walls", gate), tiles)}});
    EXPECT_EQ(spellFaults(loaded) + spellWalls(loaded.level), "rect 0 0 8 16 id=gate | rect 8 0 8 8 id=gate");
    EXPECT_THAT(wallsOfTmx(tmx(objectLayer("walls", gate + gate), tiles)), testing::Not(HasSubstr("id=")));
}

TEST(MapWalls, ArtInALayerOfShadowsBlocksNothing) {
    const std::string tiles = R"(<tile id="1"><objectgroup><object width="4" height="4"/></objectgroup></tile>)";
    const std::string painted = csvLayer("Shadows", "1,0,0,0, 0,0,0,0, 0,0,0,0");
    EXPECT_EQ(wallsOfTmx(tmx(painted)), "");
    EXPECT_EQ(wallsOfTmx(tmx(R"(<group name="walls">)" + painted + "</group>")), "");
    EXPECT_EQ(wallsOfTmx(tmx(R"(<group name="shadow">)" + csvLayer("soft", "1,0,0,0, 0,0,0,0, 0,0,0,0") + "</group>")),
              "");
    EXPECT_EQ(wallsOfTmx(tmx(objectLayer("shadow", R"(<object gid="1" y="16"/><object width="2" height="3"/>)"))),
              "rect 0 0 2 3");
    EXPECT_EQ(wallsOfTmx(tmx(csvLayer("shadows", "1,2,0,0, 0,0,0,0, 0,0,0,0"), tiles)), "rect 16 0 4 4");
    EXPECT_EQ(wallsOfTmx(tmx(painted), R"("walls": "shadows")"), "rect 0 0 16 16");
}

}  // namespace
}  // namespace lightbake::test
