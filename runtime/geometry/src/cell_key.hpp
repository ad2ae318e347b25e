#pragma once

#include <cstdint>
#include <lightbake/box.hpp>

namespace lightbake::geometry {

inline int cellOf(double coordinate, double side) {
    return static_cast<int>(std::min(1e9, std::max(-1e9, std::floor(coordinate / side))));
}

inline std::uint64_t cellKey(int x, int y) {
    return std::uint64_t{static_cast<std::uint32_t>(y)} << 32 | static_cast<std::uint32_t>(x);
}

/// The cells of a square grid that a box touches.
struct CellRange {
    int left;
    int top;
    int right;
    int bottom;

    CellRange(const Box& box, double side)
        : left(cellOf(box.left, side)),
          top(cellOf(box.top, side)),
          right(cellOf(box.right, side)),
          bottom(cellOf(box.bottom, side)) {}

    [[nodiscard]] double count() const { return (right - left + 1.0) * (bottom - top + 1.0); }

    template <typename Visit>
    void forEach(const Visit& visit) const {
        for (int y = top; y <= bottom; ++y) {
            for (int x = left; x <= right; ++x) visit(x, y);
        }
    }
};

}  // namespace lightbake::geometry
