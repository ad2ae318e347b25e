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
    Point facing;  ///< Its direction before any spin, or 0,0 for an omnidirectional light.
    float height = 0;
    SharedOutline source;
    float core = 0;
    float falloff = 1;
    float shadowStrength = 1;
    float glow = 0;

    bool operator==(const Pose&) const = default;
};

/// `flicker.seed`, else a hash of the id, else of the position. Store it while a light moves, or its flicker jumps.
[[nodiscard]] std::uint32_t flickerSeed(const Light& light);

[[nodiscard]] Pose poseAt(const Light& light, double seconds, std::uint32_t seed, const LightImage* image = nullptr);

/// The light's pose with no animation.
[[nodiscard]] Pose poseAtRest(const Light& light, const LightImage* image = nullptr);

[[nodiscard]] Light withoutAnimation(Light light);

/// The light where the pose has it, with that angle, colour and strength, and no animation.
[[nodiscard]] Light withPose(const Light& light, const Pose& pose);

/// It has an orbit or a route.
[[nodiscard]] bool moves(const Light& light);

/// Its strength depends on the distance alone.
[[nodiscard]] bool hasRoundShape(const auto& light) {
    const bool round = light.shape == Shape::Soft || light.shape == Shape::Hard || light.shape == Shape::Linear;
    return round && light.spread >= 360 && light.stretch == 1;
}

/// A light or a pose that is the same at every angle.
[[nodiscard]] bool isRound(const auto& light) {
    return hasRoundShape(light) && !light.source;
}

/// A light or a pose that shines from a point, with no `core` and no `falloff`.
[[nodiscard]] bool hasPlainShape(const auto& light) {
    return !light.source && light.core == 0 && light.falloff == 1;
}

/// It spins, and is not round.
[[nodiscard]] bool turns(const Light& light);

/// It has flicker, a pulse or a cycle.
[[nodiscard]] bool variesInColorOrStrength(const Light& light);

[[nodiscard]] bool isAnimated(const Light& light);

/// The farthest that the light gets from its centre, at any angle.
[[nodiscard]] double reachOf(const Pose& pose);

/// The farthest that it gets from its source.
[[nodiscard]] double fadeLengthOf(const Pose& pose);

/// From the nearest point of its source to `point`. Exact within `reach` of it, and no shorter than that elsewhere.
[[nodiscard]] Point offsetFromSource(const Pose& pose, Point point, double reach);

/// What its source adds to the work of shading these cells, in cells that a plain lamp would shade.
[[nodiscard]] double cellsForSource(const Pose& pose, const Region& cells);

/// An upper bound on the shape's value wherever (distance from the centre / reach)^2 is at least `squaredDistance`.
[[nodiscard]] float shapeBoundAt(const Pose& pose, double squaredDistance);

/// Encloses the pose's light.
[[nodiscard]] Box boundsOf(const Pose& pose);

/// Encloses the light at all times.
[[nodiscard]] Box boundsOverTime(const Light& light);

/// What to cast the pose's shadows from. Spinning, dimming and recolouring a light do not change it. For
/// a `source`, it is a disc that holds that.
[[nodiscard]] geometry::Viewpoint viewpointOf(const Pose& pose, float wallLightDepth);

}  // namespace lightbake::lighting
