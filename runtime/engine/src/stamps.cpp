#include <algorithm>
#include <array>
#include <cassert>
#include <lightbake/engine/stamps.hpp>
#include <lightbake/lighting/texels.hpp>
#include <numbers>

namespace lightbake::engine {
namespace {

constexpr std::array stampedShapes{Shape::Soft, Shape::Hard, Shape::Linear};
constexpr int stampSide = stampSheetSide / 2;
constexpr float stampRadius = stampSide / 2.F - 2;

// Both enclose the unit circle. The octagon fills a sixth less than the square, for three times the triangles.
constexpr double cut = std::numbers::sqrt2 - 1;
constexpr std::array<Point, 8> octagon{
    {{1, cut}, {cut, 1}, {-cut, 1}, {-1, cut}, {-1, -cut}, {-cut, -1}, {cut, -1}, {1, -cut}}};
constexpr std::array<Point, 4> square{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
constexpr double minOctagonRadius = 32;

int stampOf(Shape shape) {
    return static_cast<int>(std::find(stampedShapes.begin(), stampedShapes.end(), shape) - stampedShapes.begin());
}

Region placeOf(Shape shape) {
    assert(stampOf(shape) < std::ssize(stampedShapes));
    return {stampOf(shape) % 2 * stampSide, stampOf(shape) / 2 * stampSide, stampSide, stampSide, 1};
}

}  // namespace

bool hasStamp(const lighting::Lamp& lamp) {
    return !lamp.isShadowedByWalls() && lighting::hasPlainShape(lamp.pose) && lamp.pose.spread >= 360 &&
           stampOf(lamp.pose.shape) < std::ssize(stampedShapes);
}

image::Image paintStampSheet() {
    constexpr std::size_t stride = std::size_t{4} * stampSheetSide;
    image::Image sheet{stampSheetSide, stampSheetSide, true, std::vector<std::uint8_t>(stride * stampSheetSide)};
    lighting::LightRows rows;
    for (const Shape shape : stampedShapes) {
        const Region place = placeOf(shape);
        const lighting::Lamp lamp{{.center = place.box().middle(), .radius = stampRadius, .shape = shape}};
        lighting::paintSprite(Mode::Multiply, lamp, place, rows, &sheet.rgba[place.y * stride + place.x * 4], stride);
    }
    return sheet;
}

void addStamp(Batch& batch, const lighting::Pose& pose, const Region& view, Rgba8 color) {
    const double radius = pose.radius / view.step;
    const Point along = headingOf(pose.stretch == 1 ? 0 : pose.angle) * radius;
    const Point across = Point{-along.y, along.x} * pose.stretch;
    const Point center{pose.center.x / view.step - view.x, pose.center.y / view.step - view.y};
    const Point texel = placeOf(pose.shape).box().middle();

    const auto outline = radius < minOctagonRadius ? std::span<const Point>(square) : std::span<const Point>(octagon);
    std::array<Batch::Corner, octagon.size()> corners;
    std::transform(outline.begin(), outline.end(), corners.begin(), [&](Point unit) {
        return Batch::Corner{center + along * unit.x + across * unit.y, texel + unit * stampRadius};
    });
    batch.add({corners.data(), outline.size()}, color);
}

}  // namespace lightbake::engine
