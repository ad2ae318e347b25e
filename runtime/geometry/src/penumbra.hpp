#pragma once

#include "soft_shadows.hpp"

#include <span>

namespace lightbake::geometry {

/// What lies between one part of a source and each cell of a stretch of a row. The lists are in the order of the cast.
struct Penumbra {
    const SourcePart* part = nullptr;
    int count = 0;  ///< Of the edges that a cell's first ray goes in by.
    std::span<const Wedge* const> wedges;
    std::span<const FaceBand* const> bands;
};

/// Less than this share is a rounding between two corners that are in line, and no gap.
inline constexpr float faintest = 1e-4F;

/// A cell on a line is filled as if it were right of it, or below a level one. This centre lies there.
inline Point nudgedCenterOf(const Region& row, int column) {
    return {row.centerOf(column) + 1e-5, row.centerOf(row.y) + 1e-8};
}

/// Writes what each of the `cells` sees of the part, and up to a vector more.
void sharePenumbra(const Penumbra& penumbra, double faceDepth, const Region& cells, float* shares);

}  // namespace lightbake::geometry
