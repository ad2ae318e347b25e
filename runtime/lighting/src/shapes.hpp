#pragma once

#include <lightbake/lighting/pose.hpp>

namespace lightbake::lighting {

// In radii, before `stretch`.
inline constexpr float beamHalfWidthAtLight = 0.15F;
inline constexpr float beamWidening = 0.35F;
inline constexpr float beamRise = 0.04F;  ///< A beam comes up to strength over this length.
inline constexpr float laserHalfWidth = 1.F / 80;
inline constexpr float starCore = 0.3F;
inline constexpr float starSpikeHalfWidth = 0.08F;

/// The minimum half width of a laser or a spike, in pixels, so that it never falls between pixels.
inline constexpr float minHalfWidth = 1.5F;

inline float halfWidthOf(float share, const Pose& pose) {
    return std::max(share, minHalfWidth / (pose.radius * pose.stretch));
}

/// As a share of the radius. A core that fills all of it leaves a hard edge.
inline float coreOf(const Pose& pose) {
    return std::min(pose.core / pose.radius, 0.999F);
}

/// An offset in the world, in the light's local frame.
inline Point inFrameOf(const Pose& pose, Point offset) {
    const Point along = headingOf(pose.angle);
    return {dot(along, offset), cross(along, offset)};
}

/// The light's bounds in its local frame: pixels from its source, with x along its angle.
[[nodiscard]] Box frameOf(const Pose& pose);

}  // namespace lightbake::lighting
