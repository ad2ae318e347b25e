#pragma once

#include <lightbake/box.hpp>

namespace lightbake::geometry {

/// Walls and viewpoints lie on a lattice this fine, on which the cross products of a sweep are exact in doubles.
inline constexpr double latticePerPixel = 256;

/// Rounds to a multiple of `1 / perPixel`, a power of two.
inline double snapped(double coordinate, double perPixel = latticePerPixel) {
    return std::rint(coordinate * perPixel) / perPixel;
}

inline Point snapped(Point point) {
    return {snapped(point.x), snapped(point.y)};
}

}  // namespace lightbake::geometry
