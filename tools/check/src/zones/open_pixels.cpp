#include "check/zones/open_pixels.hpp"

#include <algorithm>
#include <utility>

namespace lightbake::check {
namespace {

using geometry::Edge;

/// Marks the pixels inside the solids of `shapes`, and with `lines` those on their lines. Edges only split each row
/// into runs, and one point is tested per run, so overlapping edges are harmless.
std::vector<char> pixelsIn(const geometry::Walls& shapes, const Region& pixels, bool lines) {
    constexpr double onEdge = 1.0 / 128;
    std::vector<char> inside(static_cast<std::size_t>(pixels.width) * pixels.height);
    if (shapes.empty()) return inside;
    std::vector<Edge> edges;
    shapes.edgesIn(pixels.box().grown(1), edges);

    std::vector<std::vector<std::pair<int, int>>> cuts(pixels.height);  // The pixels on an edge, from and to.
    for (const Edge& edge : edges) {
        if (edge.kind == Edge::Kind::Buried || (edge.kind == Edge::Kind::Thin && !lines)) continue;
        const double margin = edge.kind == Edge::Kind::Thin ? 0.5 : onEdge;
        const Point along = edge.to - edge.from;
        const Region rows = Region::within(edge.box().grown(margin), 1).clipped(pixels);
        for (int y = rows.y; y < rows.bottom(); ++y) {
            const auto xAt = [&](double height, double level) {
                return edge.from.x +
                       along.x * (along.y == 0 ? level : std::clamp((height - edge.from.y) / along.y, 0.0, 1.0));
            };
            const double first = xAt(y + 0.5 - margin, 0);
            const double last = xAt(y + 0.5 + margin, 1);
            const Region run =
                Region::within({std::min(first, last) - margin, 0, std::max(first, last) + margin, 1}, 1);
            cuts[y - pixels.y].emplace_back(std::clamp(run.x - pixels.x, 0, pixels.width),
                                            std::clamp(run.right() - pixels.x, 0, pixels.width));
        }
    }
    for (int y = 0; y < pixels.height; ++y) {
        char* row = inside.data() + static_cast<std::size_t>(y) * pixels.width;
        cuts[y].emplace_back(pixels.width, pixels.width);
        std::ranges::sort(cuts[y]);
        int done = 0;
        for (const auto& [from, to] : cuts[y]) {
            const int middle = pixels.x + (done + from) / 2;
            const bool solid = from > done && shapes.isSolid({pixels.centerOf(middle), pixels.centerOf(pixels.y + y)});
            std::fill(row + (solid ? done : from), row + to, 1);
            done = std::max(done, to);
        }
    }
    return inside;
}

}  // namespace

std::vector<OpenPixel> openPixels(const geometry::Walls& zone, const geometry::Walls& walls, const Region& cells) {
    const auto size = static_cast<int>(cells.step);
    const Region pixels{cells.x * size, cells.y * size, cells.width * size, cells.height * size, 1};
    const std::vector<char> inZone = pixelsIn(zone, pixels, true);
    if (std::ranges::find(inZone, 1) == inZone.end()) return {};
    const std::vector<char> inWall = pixelsIn(walls, pixels, false);

    std::vector<OpenPixel> open;
    open.reserve(static_cast<std::size_t>(cells.width) * cells.height);
    const auto addFirstOf = [&](int column, int row) {
        for (int y = row * size; y < (row + 1) * size; ++y) {
            for (int x = column * size; x < (column + 1) * size; ++x) {
                const std::size_t at = static_cast<std::size_t>(y) * pixels.width + x;
                if (inZone[at] && !inWall[at]) {
                    return open.push_back({pixels.x + x, pixels.y + y, cells.x + column, cells.y + row});
                }
            }
        }
    };
    for (int row = 0; row < cells.height; ++row) {
        for (int column = 0; column < cells.width; ++column) addFirstOf(column, row);
    }
    return open;
}

}  // namespace lightbake::check
