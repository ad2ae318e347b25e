#include <lightbake/lighting/pose.hpp>

#include "shapes.hpp"

namespace lightbake::lighting {

Box frameOf(const Pose& pose) {
    const double across = double{pose.radius} * pose.stretch;
    Box frame{-pose.radius, -across, pose.radius, across};
    const auto keepAhead = [&](double halfWidth) { frame = frame.clipped({0, -halfWidth, pose.radius, halfWidth}); };
    if (pose.shape == Shape::Beam) keepAhead((beamHalfWidthAtLight + beamWidening) * across);
    if (pose.shape == Shape::Laser) keepAhead(halfWidthOf(laserHalfWidth, pose) * across);
    if (pose.spread <= 180) keepAhead(reachOf(pose) * headingOf(pose.spread / 2).y);
    return frame;
}

double reachOf(const Pose& pose) {
    if (pose.shape == Shape::Image) return pose.radius * length({1, pose.stretch});
    return double{pose.radius} * std::max(1.F, pose.stretch);
}

float shapeBoundAt(Shape shape, double squaredDistance) {
    const auto inward = static_cast<float>(1 - squaredDistance);
    if (inward <= 0) return 0;
    if (shape == Shape::Soft || shape == Shape::Beam) return inward * inward;
    return shape == Shape::Linear ? 1 - std::sqrt(1 - inward) : 1;
}

Box boundsOf(const Pose& pose) {
    if (!(pose.radius >= 1e-3F && pose.stretch >= 1e-6F)) return {};
    const Box frame = frameOf(pose);
    const Point along = headingOf(pose.angle);
    const Point across{-along.y, along.x};
    Box bounds;
    for (const double u : {frame.left, frame.right}) {
        for (const double v : {frame.top, frame.bottom}) {
            bounds = bounds.joined(Box::around(pose.center + along * u + across * v, 0));
        }
    }
    if (pose.shape == Shape::Image) return bounds;
    const Point ellipse =
        Point{length({along.x, across.x * pose.stretch}), length({along.y, across.y * pose.stretch})} * pose.radius;
    return bounds.clipped(Box::between(pose.center - ellipse, pose.center + ellipse));
}

Box boundsOverTime(const Light& light) {
    const Pose pose = poseAtRest(light);
    const Box still = turns(light) ? Box::around(pose.center, reachOf(pose)) : boundsOf(pose);
    Box bounds = still;
    for (const Point& offset : light.route.points) bounds = bounds.joined(still.moved(offset));
    return bounds.grown(std::abs(light.orbit.radius));
}

geometry::Viewpoint viewpointOf(const Pose& pose, float wallLightDepth) {
    return {pose.center, reachOf(pose), pose.softness, wallLightDepth, pose.facing, pose.height};
}

}  // namespace lightbake::lighting
