#pragma once

#include <span>

#include "model.hpp"

namespace lightbake::bounce {

/// A glowing stretch of a face, as an eye sees it. Distances run along the face.
struct SeenPatches {
    const float* ends;  ///< From the start of the first patch in sight.
    const float* glow;  ///< The red of that patch. Green and blue each follow `planeSize` later.
    int planeSize;
    float from;
    float to;      ///< At most the last of `ends`.
    float foot;    ///< Where the face is nearest to the eye.
    float height;  ///< How near that is. Above 0.
};

/// The sum of each patch's glow, times the angle that it fills over pi, faded by its distance.
[[nodiscard]] Rgb sumOfGlow(std::span<const SeenPatches> seen);

}  // namespace lightbake::bounce
