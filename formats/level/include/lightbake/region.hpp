#pragma once

#include <algorithm>
#include <cmath>
#include <lightbake/box.hpp>

namespace lightbake {

/// A rectangle of cells of a grid that is fixed to the world. Each cell is sampled at its centre.
struct Region {
    int x = 0;  ///< In cells, as are `y`, `width` and `height`.
    int y = 0;
    int width = 0;
    int height = 0;
    double step = 1;  ///< World pixels a cell.

    /// The cells whose centres lie in `box`.
    static Region within(const Box& box, double step) {
        if (box.empty()) return {0, 0, 0, 0, step};
        const auto cell = [](double index) { return static_cast<int>(std::clamp(index, -1e9, 1e9)); };
        const int left = cell(std::ceil(box.left / step - 0.5));
        const int top = cell(std::ceil(box.top / step - 0.5));
        return {left, top, cell(std::floor(box.right / step - 0.5)) + 1 - left,
                cell(std::floor(box.bottom / step - 0.5)) + 1 - top, step};
    }

    /// The one cell that holds `point`.
    static Region at(Point point, double step) {
        const auto cell = [step](double at) { return static_cast<int>(std::clamp(std::floor(at / step), -1e9, 1e9)); };
        return {cell(point.x), cell(point.y), 1, 1, step};
    }

    bool operator==(const Region& other) const {
        return x == other.x && y == other.y && width == other.width && height == other.height && step == other.step;
    }
    [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] int right() const { return x + width; }
    [[nodiscard]] int bottom() const { return y + height; }
    [[nodiscard]] double centerOf(int cell) const { return (cell + 0.5) * step; }
    [[nodiscard]] Box box() const { return {x * step, y * step, right() * step, bottom() * step}; }
    /// The cells that hold any of these, on a grid `times` as coarse.
    [[nodiscard]] Region coarsened(int times) const {
        if (empty()) return {0, 0, 0, 0, step * times};
        const auto cell = [times](int fine) { return fine / times - (fine % times < 0 ? 1 : 0); };
        return {cell(x), cell(y), cell(right() - 1) + 1 - cell(x), cell(bottom() - 1) + 1 - cell(y), step * times};
    }
    [[nodiscard]] Region clipped(const Region& other) const {
        const int left = std::max(x, other.x);
        const int top = std::max(y, other.y);
        return {left, top, std::min(right(), other.right()) - left, std::min(bottom(), other.bottom()) - top, step};
    }
};

}  // namespace lightbake
