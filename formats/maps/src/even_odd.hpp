#pragma once

#include <cstdint>
#include <vector>

#include "map_model.hpp"

namespace lightbake::maps {

/// Tiled fills a polygon by the even-odd rule, and a level's polygons are solid wherever they wind round. This gives
/// shapes that the second rule fills as the first fills the original.
class EvenOddFill {
public:
    /// The shape itself, unless it is a polygon that the two rules fill differently. Throws a `MapFault` past a limit,
    /// which counts all calls together.
    [[nodiscard]] std::vector<MapObject> solidsOf(const MapObject& shape);

private:
    std::uint64_t m_edgePairs = 0;
    std::uint64_t m_crossings = 0;
};

}  // namespace lightbake::maps
