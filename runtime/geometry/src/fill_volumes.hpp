#pragma once

#include <lightbake/geometry/casters.hpp>
#include <lightbake/geometry/visibility.hpp>
#include <span>

#include "shadow_volume.hpp"

namespace lightbake::geometry {

/// Cells at one height.
struct Receivers {
    /// Those of `cells` in `part` that still see light. `cells` must hold them for as long as this is used.
    Receivers(const BitRows& surface, const Region& part, const Visibility& visibility);

    const BitRows* cells;
    Region bounds;
};

/// Multiplies the receivers by what the finder's volumes let through.
void fillVolumes(VolumeFinder& finder, const Receivers& receivers, Visibility& visibility);

/// The same for a caster, which hides only `strength` of what it would. It does not shadow its own outline.
void fillCaster(const Caster& caster, float top, float strength, const RayBundle& rays, const Receivers& receivers,
                Visibility& visibility);

/// A block is at most this wide, and starts in the same multiple of it as it ends in.
inline constexpr int volumeBlockWidth = 16;

/// The SIMD kernel for a soft source. The volumes are sorted.
void shadeVolumeBlock(const RayBundle& rays, Volumes volumes, const BitRows& cells, const Region& block,
                      Visibility& visibility);

}  // namespace lightbake::geometry
