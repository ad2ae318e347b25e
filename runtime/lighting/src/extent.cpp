#include <lightbake/geometry/source_shape.hpp>
#include <lightbake/lighting/pose.hpp>

#include "shapes.hpp"

namespace lightbake::lighting {
namespace {

double extentOfSource(const Pose& pose) {
    return pose.source ? geometry::SourceShape::of(pose.source).extent() : 0;
}

Box turnedBy(const Box& box, Point along) {
    const Point across{-along.y, along.x};
    Box turned;
    for (const double u : {box.left, box.right}) {
        for (const double v : {box.top, box.bottom}) turned = turned.joined(Box::around(along * u + across * v, 0));
    }
    return turned;
}

}  // namespace

Box frameOf(const Pose& pose) {
    const double across = double{pose.radius} * pose.stretch;
    Box frame{-pose.radius, -across, pose.radius, across};
    const auto keepAhead = [&](double halfWidth) { frame = frame.clipped({0, -halfWidth, pose.radius, halfWidth}); };
    if (pose.shape == Shape::Beam) keepAhead((beamHalfWidthAtLight + beamWidening) * across);
    if (pose.shape == Shape::Laser) keepAhead(halfWidthOf(laserHalfWidth, pose) * across);
    if (pose.spread <= 180) keepAhead(fadeLengthOf(pose) * headingOf(pose.spread / 2).y);
    return frame;
}

double reachOf(const Pose& pose) {
    return extentOfSource(pose) + fadeLengthOf(pose);
}

Point offsetFromSource(const Pose& pose, Point point, double reach) {
    if (!pose.source) return point - pose.center;
    const Point offset = geometry::SourceShape::of(pose.source).offsetTo(inFrameOf(pose, point - pose.center), reach);
    const Point along = headingOf(pose.angle);
    return along * offset.x + Point{-along.y, along.x} * offset.y;
}

double cellsForSource(const Pose& pose, const Region& cells) {
    if (!pose.source || cells.empty()) return 0;
    constexpr double costOfWeighing = 16;
    const double side = 3 * fadeLengthOf(pose) / cells.step + 32;
    return geometry::SourceShape::of(pose.source).emitterCount(fadeLengthOf(pose)) *
           (pose.shadows ? costOfWeighing : 1) * std::min<double>(side, cells.width) *
           std::min<double>(side, cells.height);
}

double fadeLengthOf(const Pose& pose) {
    if (pose.shape == Shape::Image) return pose.radius * length({1, pose.stretch});
    return double{pose.radius} * std::max(1.F, pose.stretch);
}

float shapeBoundAt(const Pose& pose, double squaredDistance) {
    const Shape shape = pose.shape;
    const auto inward = static_cast<float>(1 - squaredDistance);
    if (inward <= 0) return 0;
    if (!hasPlainShape(pose)) return 1;
    if (shape == Shape::Soft || shape == Shape::Beam) return inward * inward;
    return shape == Shape::Linear ? 1 - std::sqrt(1 - inward) : 1;
}

Box boundsOf(const Pose& pose) {
    if (!(pose.radius >= 1e-3F && pose.stretch >= 1e-6F)) return {};
    const Point along = headingOf(pose.angle);
    Box bounds = turnedBy(frameOf(pose), along);
    if (pose.shape != Shape::Image) {
        const Point ellipse =
            Point{length({along.x, along.y * pose.stretch}), length({along.y, along.x * pose.stretch})} * pose.radius;
        bounds = bounds.clipped(Box::between(ellipse * -1, ellipse));
    }
    if (pose.source) {
        const Box source = turnedBy(geometry::SourceShape::of(pose.source).bounds(), along);
        bounds = {bounds.left + source.left, bounds.top + source.top, bounds.right + source.right,
                  bounds.bottom + source.bottom};
    }
    return bounds.moved(pose.center);
}

Box boundsOverTime(const Light& light) {
    const Pose pose = poseAtRest(light);
    const Box still = turns(light) ? Box::around(pose.center, reachOf(pose)) : boundsOf(pose);
    Box bounds = still;
    for (const Point& offset : light.route.points) bounds = bounds.joined(still.moved(offset));
    return bounds.grown(std::abs(light.orbit.radius));
}

geometry::Viewpoint viewpointOf(const Pose& pose, float wallLightDepth) {
    return {pose.center,    reachOf(pose), pose.source ? extentOfSource(pose) : pose.softness,
            wallLightDepth, pose.facing,   pose.height};
}

}  // namespace lightbake::lighting
