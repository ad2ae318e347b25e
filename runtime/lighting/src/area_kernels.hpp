#pragma once

#include <cstddef>
#include <lightbake/lighting/shade.hpp>
#include <span>

namespace lightbake::lighting {

/// Depth is worked out in blocks of cells that are fixed to the world, so it does not depend on the region. The side
/// is a multiple of every vector's width.
inline constexpr int areaBlockSide = 16;

struct AreaEdge {
    Point from;
    Point to;
};

/// Lowers each share to at most its cell's distance from the edges, over `feather`. `shares` has the block's columns,
/// in the rows of `wanted`.
void featherBlock(std::span<const AreaEdge> edges, double feather, const Region& block, const Region& wanted,
                  float* shares, std::size_t stride);

/// Moves the cells of a row from `begin` on towards `color`, by `shares`. `begin` is a multiple of the block's side,
/// and a block of zeros follows the share of the last cell.
void blendRow(Color color, const float* shares, int begin, int end, int y, LightRows& rows);

void fillRun(Color color, int begin, int end, int y, LightRows& rows);

}  // namespace lightbake::lighting
