#pragma once

#include <cstdint>
#include <span>

#include "model.hpp"

namespace lightbake::bounce {

/// A visible, emitting segment of a face. Distances run along the face.
struct SeenPatches {
    const float* ends;  ///< From the start of the first patch in sight.
    const float* glow;  ///< The red of that patch. Green and blue each follow `planeSize` later.
    int planeSize;
    float from;
    float to;      ///< At most the last of `ends`.
    float foot;    ///< Where the face is nearest to the eye.
    float height;  ///< The eye's distance from the face's line. Above 0.
};

/// The sum of each patch's glow, times its subtended angle over pi, attenuated by its distance.
[[nodiscard]] Rgb sumOfGlow(std::span<const SeenPatches> seen);

/// Of the levels that `blendRows` takes, which are fixed-point numbers.
inline constexpr int fractionBits = 7;

/// Interpolates between two rows of levels from 0 up to 256, and truncates.
void blendRows(const std::int16_t* above, const std::int16_t* below, float share, std::size_t count,
               std::uint8_t* bytes);

}  // namespace lightbake::bounce
