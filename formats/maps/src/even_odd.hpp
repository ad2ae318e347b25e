#pragma once

#include <cstdint>
#include <vector>

#include "map_model.hpp"

namespace lightbake::maps {

/// Tiled fills polygons by the even-odd rule, and levels by the nonzero rule. This converts a polygon to shapes whose
/// nonzero fill equals its even-odd fill.
class EvenOddFill {
public:
    /// The shape itself, unless it is a polygon that the two rules fill differently. Throws a `MapError` past a limit,
    /// which counts all calls together.
    [[nodiscard]] std::vector<MapObject> solidsOf(const MapObject& shape);

private:
    std::uint64_t m_edgePairs = 0;
    std::uint64_t m_crossings = 0;
};

}  // namespace lightbake::maps
