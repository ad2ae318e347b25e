#pragma once

#include "penumbra.hpp"

// Those that take `cells` write a share for each, and up to a vector more.
namespace lightbake::geometry {

/// The most wedges for `shareInOpen`, which compares every pair.
inline constexpr std::size_t maxOpenWedges = 32;

/// How much of the part comes before the ray that gets to `cell` in `direction`: what a corner on it hides or shows.
[[nodiscard]] float shareBefore(const SourcePart& part, Point cell, Point direction);

/// The same for the rays through `corner` to each cell.
void sharesBefore(const SourcePart& part, Point corner, const Region& cells, float* shares);

/// What is seen where there are no faces.
void shareInOpen(const Penumbra& penumbra, const Region& cells, float* shares);

/// The usual face: all of a source, through one edge whose line is clear of it.
void shareLoneFace(const Ellipse& source, const FaceBand& band, double depth, const Region& cells, float* shares);

}  // namespace lightbake::geometry
