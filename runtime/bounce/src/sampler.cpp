#include "sampler.hpp"

#include <lightbake/geometry/lattice.hpp>
#include <tuple>

#include "gather_kernels.hpp"

namespace lightbake::bounce {
namespace {

// Neighbours that differ by more than this have a node gathered between them.
constexpr float maxNodeDifference = 6.F / 255;

// The finest nodes are not gathered if the node between two coarse ones is this near to their mean.
constexpr float maxBend = 1.5F / 255;

// A pixel whose centre is on a wall belongs to the right of it, or below it, as it does for direct light.
constexpr Point tieBreak{1e-5, 1e-8};

constexpr double onAnEdge = 0.01;

Rgb atMostOne(Rgb light) {
    return {std::min(light.r, 1.F), std::min(light.g, 1.F), std::min(light.b, 1.F)};
}

bool sees(std::span<const Edge> edges, Point from, Point to) {
    return std::none_of(edges.begin(), edges.end(), [&](const Edge& edge) { return crosses(edge, from, to); });
}

}  // namespace

Sampler::Sampler(Radiosity& radiosity, Square square, int pixelSize)
    : m_radiosity(radiosity),
      m_district(radiosity.districtOf(square)),
      m_blocks(square.blocks(pixelSize)),
      m_corner(Point{square.box().left, square.box().top} + offGrid) {
    radiosity.walls().edgesIn(square.box().grown(1), m_edges);
    std::erase_if(m_edges, [](const Edge& edge) { return edge.kind == Edge::Kind::Buried; });
    for (int edge = 0; edge < static_cast<int>(m_edges.size()); ++edge) markEdge(edge);
    std::sort(m_touches.begin(), m_touches.end());
    m_touches.erase(std::unique(m_touches.begin(), m_touches.end()), m_touches.end());
    placeBlocks(m_blocks.x, m_blocks.width, m_corner.x, m_across);
    placeBlocks(m_blocks.y, m_blocks.height, m_corner.y, m_down);
}

bool Sampler::paint(Deadline deadline) {
    if (m_district.faces.empty() || m_blocks.empty()) return true;
    if (m_paintedCells == 0) {
        if (!deadline.isEndless() && !m_radiosity.solveAhead(m_district, deadline)) return false;
        m_pixels = {m_blocks.width, m_blocks.height};
        m_pixels.rgba.resize(std::size_t{4} * m_blocks.width * m_blocks.height);
    }
    while (m_paintedCells < cellsPerSide) {
        fillNodes({0, m_paintedCells, cellsPerSide, coarseStride});
        const int top = m_down.firstBlocks[m_paintedCells];
        m_paintedCells += coarseStride;
        const Region strip{0, top, m_blocks.width, m_down.firstBlocks[m_paintedCells] - top};
        if (!strip.empty()) blend(strip, m_pixels.rows().part(strip));
        if (deadline.hasPassed()) break;
    }
    return m_paintedCells == cellsPerSide;
}

image::Image Sampler::takeTile() {
    for (std::size_t i = 0; i < m_pixels.rgba.size(); i += 4) {
        if ((m_pixels.rgba[i] | m_pixels.rgba[i + 1] | m_pixels.rgba[i + 2]) != 0) return std::move(m_pixels);
    }
    return {};
}

Rgba8 Sampler::texelAt(int x, int y) {
    Rgba8 texel{};
    if (m_district.faces.empty()) return texel;
    fillNodes({m_across.cells[x] / coarseStride * coarseStride, m_down.cells[y] / coarseStride * coarseStride,
               coarseStride, coarseStride});
    blend({x, y, 1, 1}, {texel.data(), 1, 1, texel.size()});
    return texel;
}

Point Sampler::placeOf(int node) const {
    const int row = node / nodesPerSide;
    const int column = node % nodesPerSide;
    return m_corner + Point{1.0 * column, 1.0 * row} * nodeSpacing;
}

void Sampler::touch(int column, int row, int edge) {
    if (std::min(column, row) < 0 || std::max(column, row) >= cellsPerSide) return;
    m_touches.emplace_back(row * nodesPerSide + column, edge);
}

void Sampler::markEdge(int edge) {
    const Point from = (m_edges[edge].from - m_corner) * (1.0 / nodeSpacing);
    const Point to = (m_edges[edge].to - m_corner) * (1.0 / nodeSpacing);
    touch(static_cast<int>(std::floor(from.x)), static_cast<int>(std::floor(from.y)), edge);
    markCrossings(from, to, false, edge);
    markCrossings({from.y, from.x}, {to.y, to.x}, true, edge);
}

void Sampler::markCrossings(Point from, Point to, bool mirrored, int edge) {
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

void Sampler::placeBlocks(int first, int count, double corner, Axis& axis) const {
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

Rgb Sampler::bounceAt(Point point, bool isSolid) const {
    return atMostOne(isSolid ? m_radiosity.insideSolid(m_district, point) : m_radiosity.inTheOpen(m_district, point));
}

bool Sampler::isSolid(int node) const {
    for (const bool down : {false, true}) {
        const int step = down ? nodesPerSide : 1;
        const int place = down ? node / nodesPerSide : node % nodesPerSide;
        for (const int way : {-1, 1}) {
            const int room = std::min(way < 0 ? place : cellsPerSide - place, coarseStride);
            for (int links = 1; links <= room; ++links) {
                const int other = node + way * links * step;
                if (m_cuts[down][way < 0 ? other : other - step] || m_onEdge[other]) break;
                if (m_isKnown[other]) return m_isSolid[other];
            }
        }
    }
    return m_radiosity.walls().isSolid(placeOf(node));
}

void Sampler::gatherNode(int node) {
    if (m_onEdge[node]) return;
    m_isSolid[node] = isSolid(node);
    m_nodes[node] = bounceAt(placeOf(node), m_isSolid[node]);
}

bool Sampler::isJoined(int first, int links, bool down) const {
    const int step = down ? nodesPerSide : 1;
    bool isCut = m_onEdge[first + links * step];
    for (int node = first; node < first + links * step; node += step) isCut |= m_cuts[down][node] || m_onEdge[node];
    return !isCut;
}

bool Sampler::isStraightAt(int node, bool down) const {
    const int step = down ? nodesPerSide : 1;
    const int first = node - (down ? node / nodesPerSide : node % nodesPerSide) % coarseStride * step;
    const Rgb mean = (m_nodes[first] + m_nodes[first + coarseStride * step]) * 0.5F;
    return (m_nodes[first + coarseStride / 2 * step] - mean).largest() <= maxBend &&
           isJoined(first, coarseStride, down);
}

void Sampler::refineNode(int node, int stride, bool down) {
    const int step = down ? nodesPerSide : 1;
    const Rgb before = m_nodes[node - stride * step];
    const Rgb after = m_nodes[node + stride * step];
    const bool isSmooth = (after - before).largest() <= maxNodeDifference || (stride == 1 && isStraightAt(node, down));
    if (!isSmooth || !isJoined(node - stride * step, 2 * stride, down)) return gatherNode(node);
    m_nodes[node] = (before + after) * 0.5F;
    m_isSolid[node] = m_isSolid[node - stride * step];
}

void Sampler::fillNodes(const Region& cells) {
    const auto forEach = [&](int firstX, int strideX, int firstY, int strideY, const auto& visit) {
        for (int y = cells.y + firstY; y <= cells.bottom(); y += strideY) {
            for (int x = cells.x + firstX; x <= cells.right(); x += strideX) {
                const int node = y * nodesPerSide + x;
                if (!m_isKnown[node]) visit(node);
                m_isKnown[node] = true;
            }
        }
    };
    forEach(0, coarseStride, 0, coarseStride, [&](int node) { gatherNode(node); });
    for (int stride = coarseStride / 2; stride > 0; stride /= 2) {
        forEach(stride, 2 * stride, 0, 2 * stride, [&](int node) { refineNode(node, stride, false); });
        forEach(0, stride, stride, 2 * stride, [&](int node) { refineNode(node, stride, true); });
    }
}

void Sampler::widen(int row, const Region& blocks, std::vector<std::int16_t>& wide) const {
    wide.resize(std::size_t{4} * blocks.width);
    constexpr float unit = 1 << fractionBits;
    std::int16_t* __restrict values = wide.data();
    for (int x = blocks.x; x < blocks.right();) {
        const int cell = m_across.cells[x];
        const Rgb* left = &m_nodes[row * nodesPerSide + cell];
        const Rgb from = (*left * 255 + Rgb{0.5F, 0.5F, 0.5F}) * unit;
        const Rgb change = (left[1] - *left) * (255 * unit);
        const std::array<float, 4> start{from.r, from.g, from.b, 255 * unit};
        const std::array<float, 4> rise{change.r, change.g, change.b, 0};
        for (const int end = std::min(blocks.right(), m_across.firstBlocks[cell + 1]); x < end; ++x, values += 4) {
            const float share = m_across.shares[x];
            for (int channel = 0; channel < 4; ++channel)
                values[channel] = static_cast<std::int16_t>(start[channel] + rise[channel] * share);
        }
    }
}

void Sampler::blend(const Region& blocks, const image::Rows& rows) const {
    thread_local std::tuple<std::vector<std::int16_t>, std::vector<std::int16_t>, std::vector<Edge>> scratch;
    auto& [upper, lower, edges] = scratch;
    widen(m_down.cells[blocks.y], blocks, lower);
    for (int row = m_down.cells[blocks.y]; row <= m_down.cells[blocks.bottom() - 1]; ++row) {
        upper.swap(lower);
        widen(row + 1, blocks, lower);
        for (int y = std::max(blocks.y, m_down.firstBlocks[row]);
             y < std::min(blocks.bottom(), m_down.firstBlocks[row + 1]); ++y)
            blendRows(upper.data(), lower.data(), m_down.shares[y], upper.size(), rows.row(y - blocks.y));

        const int last = row * nodesPerSide + m_across.cells[blocks.right() - 1];
        auto touch = std::ranges::lower_bound(m_touches, std::pair(row * nodesPerSide + m_across.cells[blocks.x], 0));
        while (touch != m_touches.end() && touch->first <= last) {
            const int cell = touch->first;
            for (edges.clear(); touch != m_touches.end() && touch->first == cell; ++touch)
                edges.push_back(m_edges[touch->second]);
            blendBesideWalls(cell, edges, blocks, rows);
        }
    }
}

void Sampler::blendBesideWalls(int index, std::span<const Edge> edges, const Region& blocks,
                               const image::Rows& rows) const {
    const WalledCell cell{edges, {index, index + 1, index + nodesPerSide, index + nodesPerSide + 1}};
    const int* left = &m_across.firstBlocks[index % nodesPerSide];
    const int* top = &m_down.firstBlocks[index / nodesPerSide];
    const Region inCell = blocks.clipped({*left, *top, left[1] - *left, top[1] - *top});
    for (int y = inCell.y; y < inCell.bottom(); ++y) {
        for (int x = inCell.x; x < inCell.right(); ++x) {
            const Rgb levels = lightBesideWalls(cell, x, y) * 255 + Rgb{0.5F, 0.5F, 0.5F};
            std::uint8_t* pixel = rows.at(x - blocks.x, y - blocks.y);
            for (const float level : {levels.r, levels.g, levels.b}) *pixel++ = static_cast<std::uint8_t>(level);
        }
    }
}

Rgb Sampler::lightBesideWalls(const WalledCell& cell, int x, int y) const {
    const Point center = Point{m_blocks.centerOf(m_blocks.x + x), m_blocks.centerOf(m_blocks.y + y)} + tieBreak;
    Rgb sum;
    float weights = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const int node = cell.nodes[corner];
        if (m_onEdge[node] || !sees(cell.edges, center, placeOf(node))) continue;
        // Light falls off too steeply inside a wall to interpolate from nodes that are all deeper in.
        if (m_isSolid[node]) return m_radiosity.lightsSolids() ? bounceAt(center, true) : Rgb();
        const float weight = (corner % 2 != 0 ? m_across.shares[x] : 1 - m_across.shares[x]) *
                             (corner / 2 != 0 ? m_down.shares[y] : 1 - m_down.shares[y]);
        sum = sum + m_nodes[node] * weight;
        weights += weight;
    }
    return weights > 0 ? sum * (1 / weights) : bounceInGap(center, cell.edges);
}

Rgb Sampler::bounceInGap(Point center, std::span<const Edge> edges) const {
    for (const Point step : {Point{0, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {1, 0}, {0, 1}}) {
        const Point eye = geometry::snapped(center + step * Face::standOff);
        const auto isOn = [&](const Edge& edge) { return distanceTo(edge, eye) < onAnEdge; };
        if (std::none_of(edges.begin(), edges.end(), isOn) && sees(edges, center, eye))
            return bounceAt(eye, m_radiosity.walls().isSolid(eye));
    }
    return {};
}

}  // namespace lightbake::bounce
