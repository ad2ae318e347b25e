#pragma once

#include <cstddef>
#include <lightbake/lighting/shade.hpp>
#include <span>
#include <vector>

namespace lightbake::check {

using geometry::Region;
using lighting::Pose;

enum class Extreme { Darkest, Brightest };

/// Light over a region before it is cut off, so that it can be gathered in parts: some lights now, the worst that
/// others ever do later. The renderer shades each part.
class LightSum {
public:
    /// Without `walls` nothing casts a shadow.
    LightSum(const Settings& settings, const geometry::Walls* walls, const Region& region);

    [[nodiscard]] const Region& region() const { return m_region; }

    void clear();
    void add(std::span<const Pose> poses);
    void add(const LightSum& other);
    void add(const lighting::Bounce& bounce);

    /// Keeps the darker or the brighter of the two, in each channel of each cell.
    void keep(Extreme extreme, const LightSum& other);

    /// The level's light in a cell, counted row by row. With `headroom` 2 it is cut off at twice the usual top.
    [[nodiscard]] Color lightAt(std::size_t cell, float headroom = 1) const;

    /// The brightness that `pose` alone gives the first cell, below 0 if it takes light away. It clears the sum.
    [[nodiscard]] float shareOf(const Pose& pose);

private:
    using Planes = std::vector<float>;  ///< Red, green and blue, one after the other. Empty if all would be 0.

    void shadeInto(Planes& planes, std::span<const lighting::Lamp> lamps, const lighting::Bounce* bounce);
    void gather(float* sums, const float* values, std::size_t count) const;

    lighting::Surround m_surround;
    float m_wallLightDepth;
    const geometry::Walls* m_walls;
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
