#include "light_shape.hpp"

#include <algorithm>
#include <cmath>
#include <lightbake/vectors.hpp>
#include <numbers>

namespace lightbake::maps {
namespace {

double bearingOf(Point direction) {
    return std::atan2(direction.y, direction.x) * 180 / std::numbers::pi;
}

double lengthOf(Point offset) {
    return std::hypot(offset.x, offset.y);
}

double unturned(const MapObject& object, double angleInWorld) {
    return object.turn ? object.turn->toTile(angleInWorld) : angleInWorld;
}

LightShape shapeOfEllipse(const MapObject& object) {
    const Point center = object.toWorld({object.width / 2, object.height / 2});
    const Affine linear = object.toWorld.linear();
    const Point u = linear({std::abs(object.width) / 2, 0});
    const Point v = linear({0, std::abs(object.height) / 2});
    // An isometric map shears the ellipse, which moves its axes by this turn of its parameter.
    const double shear = rounded(dot(u, v));
    const double turn = shear == 0 ? 0 : std::atan2(2 * shear, dot(u, u) - v.x * v.x - v.y * v.y) / 2;
    const Affine axes = Affine::turned(turn * 180 / std::numbers::pi).then({u, v, {}});
    const double along = lengthOf(axes.xAxis);
    const double across = lengthOf(axes.yAxis);
    if (along == 0 || across == 0) return {center, along + across, object.rotation};
    const double angle = shear == 0 ? bearingOf(u) : std::remainder(bearingOf(axes.xAxis), 180);
    return {center, along, unturned(object, angle), 360, across / along};
}

LightShape shapeOfPoints(const MapObject& object) {
    std::vector<Point> points = *object.points;
    for (Point& point : points) point = object.toWorld(point);
    if (points.size() == 3) {
        const Point a = points[1] - points[0];
        const Point b = points[2] - points[0];
        const double opening = std::remainder(bearingOf(b) - bearingOf(a), 360);
        return {points[0], std::max(lengthOf(a), lengthOf(b)),
                unturned(object, std::remainder(bearingOf(a) + opening / 2, 360)), std::abs(opening)};
    }
    LightShape shape{{}, 0};
    for (const Point& point : points) {
        shape.position.x += point.x / static_cast<double>(points.size());
        shape.position.y += point.y / static_cast<double>(points.size());
    }
    for (const Point& point : points) shape.radius = std::max(*shape.radius, lengthOf(point - shape.position));
    return shape;
}

}  // namespace

LightShape lightShapeOf(const MapObject& object, bool isMarker) {
    if (object.lightPlace) return {*object.lightPlace};
    if (object.points && !object.points->empty()) return shapeOfPoints(object);
    const Point center = object.toWorld({object.width / 2, object.height / 2});
    if (object.form == Form::Tile) return {center};
    const bool hasSize = object.width != 0 || object.height != 0;
    if (object.form == Form::Point || !hasSize) return {object.toWorld({}), {}, object.rotation};
    if (object.form == Form::Text) return {center, {}, object.rotation};
    if (isMarker) return {center, {}, std::remainder(object.rotation, 360)};
    return shapeOfEllipse(object);
}

}  // namespace lightbake::maps
