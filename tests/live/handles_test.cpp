#include "live/handles.hpp"

#include <gtest/gtest.h>

namespace lightbake::live {
namespace {

TEST(Handles, OneThatIsDroppedWhereItIsChangesNothing) {
    for (const Geometry& geometry :
         std::initializer_list<Geometry>{LightGeometry{{10, 20}, 90, 250, 70}, LightGeometry{{10, 20}, 3},
                                         Outline(Rect{1, 2, 30, 40}), Outline(Circle{{5, 6}, 7})}) {
        for (const Handle& handle : handlesOf(geometry, 24))
            EXPECT_EQ(withHandleAt(geometry, handle, handle.position, 1), geometry);
    }
}

TEST(Handles, ALightsTurnAndWidenItInWholeSteps) {
    const LightGeometry light{{100, 100}, 50, 90, 60};
    const auto dragged = [&light](Handle::Role role, Point to, double step) {
        return std::get<LightGeometry>(withHandleAt(light, {role}, to, step));
    };
    EXPECT_EQ(dragged(Handle::Role::Radius, {130, 140.2}, 1).radius, 50);
    EXPECT_EQ(dragged(Handle::Role::Angle, {140, 70}, 1).angle, 323);
    EXPECT_EQ(dragged(Handle::Role::Angle, {140, 70}, 15).angle, 330);
    EXPECT_EQ(dragged(Handle::Role::Spread, {90, 110}, 1).spread, 90);
    EXPECT_EQ(dragged(Handle::Role::Spread, {110, 90}, 1).spread, 270);
}

TEST(Handles, ARectangleStaysOneWhenASideCrossesTheOther) {
    const Geometry rect = Outline(Rect{10, 10, 20, 20});
    EXPECT_EQ(withHandleAt(rect, {Handle::Role::Side, 1}, {4, 99}, 1), Geometry(Outline(Rect{4, 10, 6, 20})));
    EXPECT_EQ(withHandleAt(rect, {Handle::Role::Corner, 0}, {40, 0}, 1), Geometry(Outline(Rect{30, 0, 10, 30})));
    EXPECT_FALSE(withoutCorner(rect, 0));
    EXPECT_FALSE(withoutCorner(Outline(Polygon{{{0, 0}, {1, 0}, {0, 1}}}), 0));
}

TEST(Snapping, ACornerNearbyWinsOverTheGrid) {
    Level level;
    level.walls.push_back({Rect{3, 3, 10, 10}});
    level.zones.push_back({Line{{{50, 51}, {90, 90}}}});
    EXPECT_EQ(snapped({15, 14}, level, {}, 4, 8), (Point{13, 13}));
    EXPECT_EQ(snapped({49, 49}, level, {}, 4, 8), (Point{50, 51}));
    EXPECT_EQ(snapped({19, 14}, level, {}, 4, 8), (Point{16, 16}));
    EXPECT_EQ(snapped({15, 14}, level, std::array{Item{ItemKind::Wall, 0}}, 4, 8), (Point{16, 16}));
}

}  // namespace
}  // namespace lightbake::live
