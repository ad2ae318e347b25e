#pragma once

#include <array>
#include <lightbake/lighting/shade.hpp>

namespace lightbake::engine {

/// Upper bounds on the light that is added to a tile, for each cell of a coarse grid over it.
///
/// The GPU cuts each channel of a sum of sprites off alone. That strays from `Clip::Hue` by no more than the largest
/// channel passes the top, and by no more than the largest and the smallest channel differ.
class LightBounds {
public:
    static constexpr int cellsAcross = 8;

    /// Of the light in `rows`, which cover a tile.
    [[nodiscard]] static LightBounds of(const lighting::LightRows& rows);

    /// Adds a light at the brightest that its flicker and pulse allow, so that the bounds do not change with them.
    void addLamp(const Light& light, const lighting::Pose& pose, const Region& tile, const Region& lit);

    /// With `other` and `ambient` added, the two ways of clipping differ visibly somewhere.
    [[nodiscard]] bool mayShiftHue(const LightBounds& other, Color ambient, float top) const;

private:
    std::array<float, cellsAcross * cellsAcross> m_largest{};
    float m_chroma = 0;  ///< The largest channel less the smallest, anywhere in the tile.
};

}  // namespace lightbake::engine
