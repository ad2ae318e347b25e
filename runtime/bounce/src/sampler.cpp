// Adaptive sampling: gathering at every pixel would cost 100 times as much. Gathers on a 16 px grid and subdivides it
// twice. A new node is the mean of its two neighbours, unless a wall separates them or they differ, and then it is
// gathered too. Pixels interpolate the four nodes round them, skipping any that a wall hides, so no value ever crosses
// a wall.
#include "sampler.hpp"

#include <bitset>
#include <lightbake/geometry/lattice.hpp>

namespace lightbake::bounce {
namespace {

constexpr int nodeSpacing = 4;
constexpr int coarseStride = 4;  ///< In nodes.
constexpr int cellsPerSide = Square::side / nodeSpacing;
constexpr int nodesPerSide = cellsPerSide + 1;
constexpr int nodeCount = nodesPerSide * nodesPerSide;

// Neighbours that differ by more than this have a node gathered between them.
constexpr float maxNodeDifference = 6.F / 255;

// Keeps nodes off the round coordinates that walls usually have.
constexpr Point nodeOffset{-37.0 / 256, -91.0 / 256};

// A pixel whose centre is on a wall belongs to the right of it, or below it, as it does for direct light.
constexpr Point tieBreak{1e-5, 1e-8};

constexpr double onAnEdge = 0.01;

Rgb atMostOne(Rgb light) {
    return {std::min(light.r, 1.F), std::min(light.g, 1.F), std::min(light.b, 1.F)};
}

class Sampler {
public:
    Sampler(Radiosity& radiosity, Square square, int pixelSize)
        : m_radiosity(radiosity),
          m_district(radiosity.districtOf(square)),
          m_blocks(square.blocks(pixelSize)),
          m_corner(Point{square.box().left, square.box().top} + nodeOffset) {
        radiosity.walls().edgesIn(square.box().grown(1), m_edges);
        std::erase_if(m_edges, [](const Edge& edge) { return edge.kind == Edge::Kind::Buried; });
    }

    image::Image run() {
        if (m_district.faces.empty()) return {};
        for (int edge = 0; edge < static_cast<int>(m_edges.size()); ++edge) markEdge(edge);
        std::sort(m_touches.begin(), m_touches.end());
        m_touches.erase(std::unique(m_touches.begin(), m_touches.end()), m_touches.end());
        fillNodes();

        m_pixels = {m_blocks.width, m_blocks.height};
        m_pixels.rgba.resize(std::size_t{4} * m_blocks.width * m_blocks.height);
        placeBlocks(m_blocks.x, m_blocks.width, m_corner.x, m_across);
        placeBlocks(m_blocks.y, m_blocks.height, m_corner.y, m_down);
        blendAll();
        std::vector<Edge> edges;
        for (std::size_t i = 0; i < m_touches.size(); ++i) {
            edges.push_back(m_edges[m_touches[i].second]);
            if (i + 1 < m_touches.size() && m_touches[i + 1].first == m_touches[i].first) continue;
            blendBesideWalls(m_touches[i].first, edges);
            edges.clear();
        }
        for (std::size_t i = 0; i < m_pixels.rgba.size(); i += 4) {
            if ((m_pixels.rgba[i] | m_pixels.rgba[i + 1] | m_pixels.rgba[i + 2]) != 0) return std::move(m_pixels);
        }
        return {};
    }

private:
    /// Where the centres of the blocks lie among the nodes, along one axis.
    struct Axis {
        std::vector<int> cells;
        std::vector<float> shares;
        std::array<int, nodesPerSide> firstBlocks;
    };

    struct WalledCell {
        std::span<const Edge> edges;
        std::array<int, 4> nodes{};
        std::array<bool, 4> inLitSolid{};
    };

    /// A cell has the index of its top left node.
    [[nodiscard]] Point placeOf(int node) const {
        const int row = node / nodesPerSide;
        const int column = node % nodesPerSide;
        return m_corner + Point{1.0 * column, 1.0 * row} * nodeSpacing;
    }

    void touch(int column, int row, int edge) {
        if (std::min(column, row) < 0 || std::max(column, row) >= cellsPerSide) return;
        m_touches.emplace_back(row * nodesPerSide + column, edge);
    }

    void markEdge(int edge) {
        const Point from = (m_edges[edge].from - m_corner) * (1.0 / nodeSpacing);
        const Point to = (m_edges[edge].to - m_corner) * (1.0 / nodeSpacing);
        touch(static_cast<int>(std::floor(from.x)), static_cast<int>(std::floor(from.y)), edge);
        markCrossings(from, to, false, edge);
        markCrossings({from.y, from.x}, {to.y, to.x}, true, edge);
    }

    /// Cuts the links between nodes where an edge crosses their rows, or with `mirrored` (transposed), their columns.
    void markCrossings(Point from, Point to, bool mirrored, int edge) {
        if (from.y == to.y) return;
        constexpr double slack = onAnEdge / nodeSpacing;
        const auto last = static_cast<int>(std::min<double>(std::floor(std::max(from.y, to.y)), cellsPerSide));
        for (auto line = static_cast<int>(std::max(std::ceil(std::min(from.y, to.y)), 0.0)); line <= last; ++line) {
            const double at = from.x + (to.x - from.x) * (line - from.y) / (to.y - from.y);
            if (at < -slack || at > cellsPerSide + slack) continue;
            const auto nodeAt = [&](int link) {
                return mirrored ? link * nodesPerSide + line : line * nodesPerSide + link;
            };
            const auto before = static_cast<int>(std::floor(at - slack));
            const auto after = static_cast<int>(std::floor(at + slack));
            if (before != after) m_onEdge[nodeAt(after)] = true;
            for (int link = std::max(before, 0); link <= after; ++link) {
                m_cuts[mirrored][nodeAt(link)] = true;
                for (const int side : {line - 1, line}) touch(mirrored ? side : link, mirrored ? link : side, edge);
            }
        }
    }

    [[nodiscard]] Rgb bounceAt(Point point) const { return atMostOne(m_radiosity.bounceAt(m_district, point)); }

    void gatherNode(int node) { m_nodes[node] = m_onEdge[node] ? Rgb{} : bounceAt(placeOf(node)); }

    void refineNode(int node, int stride, bool down) {
        const int step = down ? nodesPerSide : 1;
        const Rgb before = m_nodes[node - stride * step];
        const Rgb after = m_nodes[node + stride * step];
        bool smooth = (after - before).largest() <= maxNodeDifference;
        for (int link = -stride; link < stride; ++link) smooth &= !m_cuts[down][node + link * step];
        for (int other = -stride; other <= stride; ++other) smooth &= !m_onEdge[node + other * step];
        if (!smooth) return gatherNode(node);
        m_nodes[node] = (before + after) * 0.5F;
    }

    void fillNodes() {
        const auto forEach = [](int firstX, int strideX, int firstY, int strideY, const auto& visit) {
            for (int y = firstY; y < nodesPerSide; y += strideY) {
                for (int x = firstX; x < nodesPerSide; x += strideX) visit(y * nodesPerSide + x);
            }
        };
        forEach(0, coarseStride, 0, coarseStride, [&](int node) { gatherNode(node); });
        for (int stride = coarseStride / 2; stride > 0; stride /= 2) {
            forEach(stride, 2 * stride, 0, 2 * stride, [&](int node) { refineNode(node, stride, false); });
            forEach(0, stride, stride, 2 * stride, [&](int node) { refineNode(node, stride, true); });
        }
    }

    void placeBlocks(int first, int count, double corner, Axis& axis) const {
        for (int block = first; block < first + count; ++block) {
            const double at = (m_blocks.centerOf(block) - corner) / nodeSpacing;
            axis.cells.push_back(static_cast<int>(at));
            axis.shares.push_back(static_cast<float>(at - axis.cells.back()));
        }
        for (int cell = 0; cell < nodesPerSide; ++cell) {
            const auto found = std::lower_bound(axis.cells.begin(), axis.cells.end(), cell);
            axis.firstBlocks[cell] = static_cast<int>(found - axis.cells.begin());
        }
    }

    /// Interpolates a row of nodes to the blocks' columns, as RGBA biased by 0.5 so that truncation rounds.
    void widen(int row, std::vector<float>& wide) const {
        for (int x = 0; x < m_blocks.width; ++x) {
            const Rgb* left = &m_nodes[row * nodesPerSide + m_across.cells[x]];
            const Rgb levels = (left[0] + (left[1] - left[0]) * m_across.shares[x]) * 255;
            const std::array<float, 4> rgba{levels.r + 0.5F, levels.g + 0.5F, levels.b + 0.5F, 255.5F};
            std::copy(rgba.begin(), rgba.end(), &wide[std::size_t{4} * x]);
        }
    }

    /// Bilinear interpolation that ignores walls.
    void blendAll() {
        const std::size_t size = std::size_t{4} * m_blocks.width;
        std::vector<float> upper(size);
        std::vector<float> lower(size);
        widen(0, lower);
        for (int row = 0; row < cellsPerSide; ++row) {
            upper.swap(lower);
            widen(row + 1, lower);
            const float* above = upper.data();
            const float* below = lower.data();
            for (int y = m_down.firstBlocks[row]; y < m_down.firstBlocks[row + 1]; ++y) {
                const float share = m_down.shares[y];
                std::uint8_t* __restrict bytes = &m_pixels.rgba[y * size];
                for (std::size_t i = 0; i < size; ++i) {
                    bytes[i] = static_cast<std::uint8_t>(above[i] + (below[i] - above[i]) * share);
                }
            }
        }
    }

    void blendBesideWalls(int index, std::span<const Edge> edges) {
        WalledCell cell{edges};
        for (int corner = 0; corner < 4; ++corner) {
            const int node = cell.nodes[corner] = index + corner % 2 + corner / 2 * nodesPerSide;
            cell.inLitSolid[corner] = m_radiosity.lightsSolids() && m_radiosity.walls().isSolid(placeOf(node));
        }
        const int row = index / nodesPerSide;
        const int column = index % nodesPerSide;
        for (int y = m_down.firstBlocks[row]; y < m_down.firstBlocks[row + 1]; ++y) {
            for (int x = m_across.firstBlocks[column]; x < m_across.firstBlocks[column + 1]; ++x) {
                const Rgb levels = lightBesideWalls(cell, x, y) * 255;
                std::uint8_t* pixel = &m_pixels.rgba[std::size_t{4} * (y * m_blocks.width + x)];
                for (const float level : {levels.r, levels.g, levels.b}) {
                    *pixel++ = static_cast<std::uint8_t>(std::floor(level + 0.5F));
                }
            }
        }
    }

    [[nodiscard]] Rgb lightBesideWalls(const WalledCell& cell, int x, int y) const {
        const Point center = Point{m_blocks.centerOf(m_blocks.x + x), m_blocks.centerOf(m_blocks.y + y)} + tieBreak;
        Rgb sum;
        float weights = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const int node = cell.nodes[corner];
            if (m_onEdge[node] || !sees(cell.edges, center, placeOf(node))) continue;
            // Light falls off too steeply inside a wall to interpolate from nodes that are all deeper in.
            if (cell.inLitSolid[corner]) return atMostOne(m_radiosity.insideSolid(m_district, center));
            const float weight = (corner % 2 != 0 ? m_across.shares[x] : 1 - m_across.shares[x]) *
                                 (corner / 2 != 0 ? m_down.shares[y] : 1 - m_down.shares[y]);
            sum = sum + m_nodes[node] * weight;
            weights += weight;
        }
        return weights > 0 ? sum * (1 / weights) : bounceInGap(center, cell.edges);
    }

    static bool sees(std::span<const Edge> edges, Point from, Point to) {
        return std::none_of(edges.begin(), edges.end(), [&](const Edge& edge) { return crosses(edge, from, to); });
    }

    /// For a block that sees no node. If its centre is on a wall, samples just beside it.
    [[nodiscard]] Rgb bounceInGap(Point center, std::span<const Edge> edges) const {
        for (const Point step : {Point{0, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {1, 0}, {0, 1}}) {
            const Point eye = geometry::snapped(center + step * Face::standOff);
            const auto isOn = [&](const Edge& edge) { return distanceTo(edge, eye) < onAnEdge; };
            if (std::none_of(edges.begin(), edges.end(), isOn) && sees(edges, center, eye)) return bounceAt(eye);
        }
        return {};
    }

    Radiosity& m_radiosity;
    District& m_district;
    Region m_blocks;
    Point m_corner;  ///< Where the first node is.
    std::vector<Edge> m_edges;
    std::vector<std::pair<int, int>> m_touches;    ///< A cell, and an edge that touches it.
    std::array<std::bitset<nodeCount>, 2> m_cuts;  ///< A wall cuts the link to the next node: right, and down.
    std::bitset<nodeCount> m_onEdge;
    std::vector<Rgb> m_nodes = std::vector<Rgb>(nodeCount);
    Axis m_across;
    Axis m_down;
    image::Image m_pixels;
};

}  // namespace

image::Image sampleSquare(Radiosity& radiosity, Square square, int pixelSize) {
    return Sampler(radiosity, square, pixelSize).run();
}

}  // namespace lightbake::bounce
