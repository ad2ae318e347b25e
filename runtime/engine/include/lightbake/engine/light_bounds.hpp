#pragma once

#include <array>
#include <lightbake/lighting/shade.hpp>

namespace lightbake::engine {

/// Upper bounds on the light that is added to a tile, for each cell of a coarse grid over it.
///
/// The GPU clamps each channel of a sum of sprites separately. The difference from `Clip::Hue` is bounded both by how
/// far the largest channel exceeds the top, and by the chroma.
class LightBounds {
public:
    static constexpr int cellsAcross = 8;

    /// Measures the light in `rows`, which cover a tile.
    [[nodiscard]] static LightBounds of(const lighting::LightRows& rows);

    /// Adds a light at the brightest that its flicker and pulse allow, so that the bounds do not change with them.
    void addLamp(const Light& light, const lighting::Pose& pose, const Region& tile, const Region& lit);

    /// Whether the two clip modes may differ visibly once `other` and `ambient` are added.
    [[nodiscard]] bool mayShiftHue(const LightBounds& other, Color ambient, float top) const;

private:
    std::array<float, cellsAcross * cellsAcross> m_largest{};
    float m_chroma = 0;  ///< The maximum over the tile of the largest channel minus the smallest.
};

}  // namespace lightbake::engine
