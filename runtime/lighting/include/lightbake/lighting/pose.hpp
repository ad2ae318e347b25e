#pragma once

#include <cstdint>
#include <lightbake/geometry/coverage.hpp>
#include <lightbake/light.hpp>

namespace lightbake::lighting {

struct LightImage;

/// A light at one moment, as plain numbers.
struct Pose {
    Point center;
    float radius = 128;
    float angle = 0;  ///< Degrees.
    float spread = 360;
    float stretch = 1;
    Shape shape = Shape::Soft;
    const LightImage* image = nullptr;  ///< For `Shape::Image`.
    float red = 1;
    float green = 1;
    float blue = 1;
    float strength = 1;  ///< Intensity times alpha, dimmed by flicker and pulse.
    Blend blend = Blend::Add;
    bool shadows = true;
    float softness = 0;
    Point facing;  ///< The way of its angle before any spin, or 0,0 for a light that has no direction.

    bool operator==(const Pose&) const = default;
};

/// The light's own `flicker.seed`, else one from its id, else from its position. Keep it while a light is carried, and
/// its flicker stays as it was.
[[nodiscard]] std::uint32_t flickerSeed(const Light& light);

[[nodiscard]] Pose poseAt(const Light& light, double seconds, std::uint32_t seed, const LightImage* image = nullptr);

/// The light as typed, with no animation.
[[nodiscard]] Pose poseAtRest(const Light& light, const LightImage* image = nullptr);

[[nodiscard]] Light withoutAnimation(Light light);

/// The light where the pose has it, with that angle, colour and strength, and no animation.
[[nodiscard]] Light withPose(const Light& light, const Pose& pose);

/// It has an orbit or a route.
[[nodiscard]] bool moves(const Light& light);

/// It spins, and is not the same all round.
[[nodiscard]] bool turns(const Light& light);

/// It has flicker, a pulse or a cycle.
[[nodiscard]] bool shimmers(const Light& light);

/// It moves, turns or shimmers.
[[nodiscard]] bool isAnimated(const Light& light);

/// The farthest that the light gets from its centre, at any angle.
[[nodiscard]] double reachOf(const Pose& pose);

/// No less than the shape's value at any point whose distance from the centre, as a share of the reach, squared, is at
/// least `squaredDistance`.
[[nodiscard]] float shapeBoundAt(Shape shape, double squaredDistance);

/// Holds all of the pose's light.
[[nodiscard]] Box boundsOf(const Pose& pose);

/// Holds all of the light at every moment.
[[nodiscard]] Box boundsOverTime(const Light& light);

/// What to cast the pose's shadows from. Spinning, dimming and recolouring a light leave it as it is.
[[nodiscard]] geometry::Viewpoint viewpointOf(const Pose& pose, float wallLightDepth);

}  // namespace lightbake::lighting
