#pragma once

#include <lightbake/geometry/edge.hpp>
#include <vector>

namespace lightbake::bounce {

/// Edges as planes for vector code. Each plane is padded with 0 to a multiple of `padding`.
struct EdgePlanes {
    static constexpr std::size_t padding = 16;

    explicit EdgePlanes(std::size_t count = 0)
        : fromX((count + padding - 1) / padding * padding), fromY(fromX), toX(fromX), toY(fromX) {}

    void set(std::size_t index, Point from, Point to) {
        fromX[index] = static_cast<float>(from.x);
        fromY[index] = static_cast<float>(from.y);
        toX[index] = static_cast<float>(to.x);
        toY[index] = static_cast<float>(to.y);
    }

    [[nodiscard]] Point from(std::size_t index) const { return {fromX[index], fromY[index]}; }
    [[nodiscard]] Point to(std::size_t index) const { return {toX[index], toY[index]}; }

    std::vector<float> fromX;
    std::vector<float> fromY;
    std::vector<float> toX;
    std::vector<float> toY;
};

/// Makes room for `size` values in each, and for whole vectors to be stored past them.
template <typename... Planes>
void growTo(std::size_t size, Planes&... planes) {
    size += 2 * EdgePlanes::padding;
    ((planes.size() < size ? planes.resize(size) : void()), ...);
}

}  // namespace lightbake::bounce
