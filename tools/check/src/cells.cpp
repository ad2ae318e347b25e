#include "check/cells.hpp"

namespace lightbake::check {

Region coarseGrid(const Box& box, std::span<const lighting::Pose> poses, double step) {
    constexpr double maxCells = 1 << 20;
    double lit = 0;
    for (const lighting::Pose& pose : poses) {
        const Box bounds = lighting::boundsOf(pose).clipped(box);
        if (!bounds.empty()) lit += bounds.width() * bounds.height();
    }
    const double maxLitCells = 8 * maxCells + 256.0 * static_cast<double>(poses.size());
    return Region::within(
        box, std::max({step, std::sqrt(lit / maxLitCells), std::sqrt(box.width() * box.height() / maxCells)}));
}

Region cellOf(const Region& region, std::size_t cell) {
    return {region.x + static_cast<int>(cell % region.width), region.y + static_cast<int>(cell / region.width), 1, 1,
            region.step};
}

Point middleOf(const Region& region) {
    return {std::floor((region.x + region.width / 2.0) * region.step),
            std::floor((region.y + region.height / 2.0) * region.step)};
}

std::vector<std::vector<std::size_t>> connectedComponents(std::vector<bool> marked, int width) {
    const auto height = static_cast<int>(marked.size() / width);
    std::vector<std::vector<std::size_t>> components;
    for (std::size_t seed = 0; seed < marked.size(); ++seed) {
        if (!marked[seed]) continue;
        marked[seed] = false;
        std::vector<std::size_t>& component = components.emplace_back(1, seed);
        for (std::size_t next = 0; next < component.size(); ++next) {
            const auto x = static_cast<int>(component[next] % width);
            const auto y = static_cast<int>(component[next] / width);
            for (int row = std::max(y - 1, 0); row <= std::min(y + 1, height - 1); ++row) {
                for (int column = std::max(x - 1, 0); column <= std::min(x + 1, width - 1); ++column) {
                    const std::size_t cell = static_cast<std::size_t>(row) * width + column;
                    if (marked[cell]) component.push_back(cell);
                    marked[cell] = false;
                }
            }
        }
    }
    return components;
}

}  // namespace lightbake::check
