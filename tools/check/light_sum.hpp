#pragma once

#include <cstddef>
#include <lightbake/lighting/shade.hpp>
#include <span>
#include <vector>

#include "check/cancellation.hpp"
#include "check/shadow_cache.hpp"

namespace lightbake::check {

using geometry::Region;
using lighting::Pose;

/// Light over a region before it is cut off, so that it can be gathered in parts. The renderer shades each part.
class LightSum {
public:
    /// Without `walls` nothing casts a shadow. A `cache` must be of the same walls.
    LightSum(const Settings& settings, const geometry::Walls* walls, const Region& region,
             ShadowCache* cache = nullptr);

    [[nodiscard]] const Region& region() const { return m_region; }

    void clear();
    void add(std::span<const Pose> poses, const Cancellation* cancellation = nullptr);
    void add(const lighting::Bounce& bounce);

    /// The level's light in a cell, counted row by row. With `headroom` 2 it is cut off at twice the usual top.
    [[nodiscard]] Color lightAt(std::size_t cell, float headroom = 1) const;

    /// A channel of what the lights add to a cell, and of what they take from it, before any cut-off.
    [[nodiscard]] float addedAt(std::size_t cell, std::size_t channel) const {
        return m_added.empty() ? 0 : m_added[channel * m_cells + cell];
    }
    [[nodiscard]] float takenAt(std::size_t cell, std::size_t channel) const {
        return m_taken.empty() ? 0 : m_taken[channel * m_cells + cell];
    }

    /// The brightness that `pose` alone gives the first cell, below 0 if it takes light away. It clears the sum.
    [[nodiscard]] float shareOf(const Pose& pose);

private:
    using Planes = std::vector<float>;  ///< Red, green and blue, one after the other. Empty if all would be 0.

    void shadeInto(Planes& planes, std::span<const lighting::Lamp> lamps, const lighting::Bounce* bounce);
    void gather(float* sums, const float* values, std::size_t count) const;

    lighting::Surround m_surround;
    float m_wallLightDepth;
    const geometry::Walls* m_walls;
    ShadowCache* m_cache;
    Region m_region;
    std::size_t m_cells;
    Planes m_added;  ///< In `Mode::Reveal`, the share of the darkness that is cut away.
    Planes m_taken;
};

/// A grid over `box` with cells of `step` pixels, or larger ones if that would make the work grow faster than the
/// number of poses.
[[nodiscard]] Region coarseGrid(const geometry::Box& box, std::span<const Pose> poses, double step);

/// The one cell of a region with this number.
[[nodiscard]] Region cellOf(const Region& region, std::size_t cell);
[[nodiscard]] Point middleOf(const Region& region);

/// The groups of marked cells that touch, at a side or a corner, in a grid of this width.
[[nodiscard]] std::vector<std::vector<std::size_t>> patchesOf(std::vector<bool> marked, int width);

}  // namespace lightbake::check
