#pragma once

#include <array>
#include <cstdint>
#include <lightbake/lighting/shade.hpp>
#include <utility>
#include <vector>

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
    void addLamp(const Light& light, const lighting::Pose& pose, bool mayBeTinted, const Region& tile,
                 const Region& lit);

    /// Whether the two clip modes may differ visibly once `other` and `sky` are added.
    [[nodiscard]] bool mayShiftHue(const LightBounds& other, const lighting::Sky::Summary& sky, float top) const;

private:
    std::array<float, cellsAcross * cellsAcross> m_largest{};
    float m_chroma = 0;  ///< The maximum over the tile of the largest channel minus the smallest.
};

/// The bounds of the still light of the tiles in view: a two-way set-associative cache.
class StillBounds {
public:
    /// Calls `measure` unless the tile's bounds are there with this signature, which covers its place.
    template <typename Measure>
    const LightBounds& get(int x, int y, std::uint64_t signature, const Measure& measure) {
        auto& [newer, older] = m_sets[(y & (side - 1)) * side + (x & (side - 1))];
        if (older.signature == signature) return older.bounds;
        if (newer.signature != signature) older = std::exchange(newer, {signature, measure()});
        return newer.bounds;
    }

private:
    static constexpr int side = 32;

    struct Entry {
        std::uint64_t signature = 0;
        LightBounds bounds;
    };

    std::vector<std::array<Entry, 2>> m_sets{std::size_t{side} * side};
};

}  // namespace lightbake::engine
