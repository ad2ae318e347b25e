#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <lightbake/lighting/area_shape.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/lighting/shade.hpp>
#include <span>
#include <tuple>
#include <utility>

#include "area_kernels.hpp"

namespace lightbake::lighting {
namespace {

/// How far a straight chain may stray from its chord, as a share of the feather.
constexpr double straightness = 1.0 / 2048;

/// Past this many feathers from every edge a share is exactly 1, in spite of chords and rounding.
constexpr double pastFeather = 1 + 4 * straightness;

/// 1 if the edge goes down past the height `y`, -1 if it goes up past it, and otherwise 0.
int directionAt(Point from, Point to, double y) {
    return static_cast<int>(from.y <= y) - static_cast<int>(to.y <= y);
}

double crossingAt(Point from, Point to, double y) {
    // From the top, so that two areas agree on an edge that they share.
    if (from.y > to.y) std::swap(from, to);
    return from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
}

}  // namespace

std::vector<bool> findSlits(std::span<const Point> points) {
    std::vector<std::tuple<std::array<double, 4>, int, std::size_t>> edges;
    edges.reserve(points.size());
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const std::array forth{points[i].x, points[i].y, points[i + 1].x, points[i + 1].y};
        const std::array back{forth[2], forth[3], forth[0], forth[1]};
        edges.emplace_back(std::min(forth, back), int{forth < back} - int{back < forth}, i);
    }
    std::ranges::sort(edges);
    std::vector<bool> slits(edges.size());
    for (auto first = edges.begin(), last = first; first != edges.end(); first = last) {
        int net = 0;
        for (; last != edges.end() && std::get<0>(*last) == std::get<0>(*first); ++last) net += std::get<1>(*last);
        for (auto edge = first; edge != last; ++edge) slits[std::get<2>(*edge)] = net == 0 && std::get<1>(*edge) != 0;
    }
    return slits;
}

struct AreaShape::Crossing {
    int row = 0;
    int column = 0;  ///< The first cell whose centre is not left of it.
    int direction = 0;
};

struct AreaShape::Span {
    int row = 0;
    int begin = 0;
    int end = 0;
};

/// The edges that may be the nearest to some point of a disc, and are within the feather of it.
struct AreaShape::NearEdges {
    Point center;
    double radius = 0;
    double range = 0;  ///< From the centre. It shrinks as edges are found.
    std::vector<AreaEdge>& edges;
};

AreaShape::AreaShape(const Outline& outline, float feather) : m_feather(feather) {
    geometry::Obstacle ring = obstacleOf(outline);
    const Box bounds = Box::holding(ring.points);
    if (!ring.solid || !(bounds.width() > 0 && bounds.height() > 0)) return;
    m_points = std::move(ring.points);
    m_nodes.resize(m_points.size() - 1);
    m_points.push_back(m_points.front());
    m_slits = feather > 0 ? findSlits(m_points) : std::vector<bool>(m_points.size());
    m_bounds = build(whole());
}

Box AreaShape::boxOf(const Chain& chain) const {
    return chain.isEdge() ? Box::between(m_points[chain.begin], m_points[chain.end]) : m_nodes[chain.node].box;
}

Box AreaShape::build(const Chain& chain) {
    if (chain.isEdge()) return boxOf(chain);
    const auto isOnChord = [&](Point point) {
        return geometry::distanceTo({m_points[chain.begin], m_points[chain.end]}, point) < straightness * m_feather;
    };
    const auto between = std::span(m_points).subspan(chain.begin + 1, chain.end - chain.begin - 1);
    m_nodes[chain.node] = {build(chain.firstHalf()).joined(build(chain.secondHalf())),
                           std::ranges::all_of(between, isOnChord) &&
                               std::none_of(m_slits.begin() + static_cast<std::ptrdiff_t>(chain.begin),
                                            m_slits.begin() + static_cast<std::ptrdiff_t>(chain.end), std::identity())};
    return m_nodes[chain.node].box;
}

bool AreaShape::comesNear(const Chain& chain, const Box& box, double margin) const {
    if (!boxOf(chain).touches(box.grown(margin))) return false;
    if (!chain.isEdge()) return comesNear(chain.firstHalf(), box, margin) || comesNear(chain.secondHalf(), box, margin);
    const Point along = m_points[chain.end] - m_points[chain.begin];
    const double halfAcross = (std::abs(along.y) * box.width() + std::abs(along.x) * box.height()) / 2;
    return std::abs(cross(along, box.middle() - m_points[chain.begin])) <= halfAcross + margin * length(along);
}

int AreaShape::windingAt(const Chain& chain, Point point) const {
    const Box box = boxOf(chain);
    if (box.left > point.x || box.top > point.y || box.bottom <= point.y) return 0;
    const Point from = m_points[chain.begin];
    const Point to = m_points[chain.end];
    if (box.right < point.x) return directionAt(from, to, point.y);
    if (chain.isEdge()) return crossingAt(from, to, point.y) <= point.x ? directionAt(from, to, point.y) : 0;
    return windingAt(chain.firstHalf(), point) + windingAt(chain.secondHalf(), point);
}

AreaShape::Cover AreaShape::coverOf(const Box& box) const {
    if (!m_bounds.touches(box)) return Cover::None;
    constexpr double rounding = 1e-6;
    if (comesNear(whole(), box, rounding)) return Cover::Part;
    if (windingAt(whole(), box.middle()) == 0) return Cover::None;
    return m_feather > 0 && comesNear(whole(), box, m_feather * pastFeather) ? Cover::Part : Cover::Whole;
}

void AreaShape::findCrossings(const Chain& chain, const Region& cells, std::vector<Crossing>& crossings) const {
    const Box box = boxOf(chain);
    const Box area = cells.box();
    if (box.left > area.right || box.top > area.bottom || box.bottom < area.top) return;
    const bool isLeft = box.right < area.left;
    if (!isLeft && !chain.isEdge()) {
        findCrossings(chain.firstHalf(), cells, crossings);
        return findCrossings(chain.secondHalf(), cells, crossings);
    }
    const Point from = m_points[chain.begin];
    const Point to = m_points[chain.end];
    const Region passed = Region::within(Box::between(from, to).grown(cells.step / 4), cells.step).clipped(cells);
    for (int row = passed.y; row < passed.bottom(); ++row) {
        const double y = cells.centerOf(row);
        const int direction = directionAt(from, to, y);
        if (direction == 0) continue;
        const double column = isLeft ? cells.x : std::ceil(crossingAt(from, to, y) / cells.step - 0.5);
        crossings.push_back({row, static_cast<int>(std::clamp<double>(column, cells.x, cells.right())), direction});
    }
}

const std::vector<AreaShape::Span>& AreaShape::spansIn(const Region& cells) const {
    thread_local std::vector<Crossing> crossings;
    thread_local std::vector<Span> spans;
    crossings.clear();
    spans.clear();
    findCrossings(whole(), cells, crossings);
    std::ranges::sort(crossings, {}, [](const Crossing& crossing) { return std::pair(crossing.row, crossing.column); });
    int winding = 0;
    for (std::size_t at = 0; at < crossings.size(); ++at) {
        const auto [row, column, direction] = crossings[at];
        const bool isLast = at + 1 == crossings.size() || crossings[at + 1].row != row;
        const int end = isLast ? cells.right() : crossings[at + 1].column;
        winding += direction;
        if (winding != 0 && column < end) spans.push_back({row, column, end});
        if (isLast) winding = 0;
    }
    return spans;
}

void AreaShape::findNearEdges(const Chain& chain, NearEdges& near) const {
    const auto distanceTo = [&](const Chain& part) { return length(boxOf(part).offsetFrom(near.center)); };
    if (chain.isEdge() && m_slits[chain.begin]) return;
    if (chain.isEdge() || m_nodes[chain.node].isStraight) {
        const AreaEdge edge{m_points[chain.begin], m_points[chain.end]};
        const double distance = geometry::distanceTo({edge.from, edge.to}, near.center);
        if (distance <= near.range) near.edges.push_back(edge);
        near.range = std::min(near.range, distance + 2 * near.radius);
        return;
    }
    std::pair nearer(distanceTo(chain.firstHalf()), chain.firstHalf());
    std::pair farther(distanceTo(chain.secondHalf()), chain.secondHalf());
    if (farther.first < nearer.first) std::swap(nearer, farther);
    if (nearer.first <= near.range) findNearEdges(nearer.second, near);
    if (farther.first <= near.range) findNearEdges(farther.second, near);
}

void AreaShape::paintFeathered(Color color, const Region& cells, const Region& region, LightRows& rows) const {
    const std::vector<Span>& spans = spansIn(cells);
    if (spans.empty()) return;
    thread_local std::vector<float> shares;
    thread_local std::vector<bool> isUsed;
    thread_local std::vector<AreaEdge> edges;
    // A block of zeros on each side lets `blendRow` work in whole vectors.
    const Region blocks = cells.coarsened(areaBlockSide);
    const int left = (blocks.x - 1) * areaBlockSide;
    const std::size_t stride = static_cast<std::size_t>(blocks.width + 2) * areaBlockSide;
    const auto shareAt = [&](int x, int y) { return &shares[(y - cells.y) * stride + (x - left)]; };
    shares.assign(stride * cells.height, 0);
    isUsed.assign(blocks.width + 2, false);
    for (const Span& span : spans) {
        std::fill_n(shareAt(span.begin, span.row), span.end - span.begin, 1.F);
        std::fill(isUsed.begin() + (span.begin - left) / areaBlockSide,
                  isUsed.begin() + (span.end - 1 - left) / areaBlockSide + 1, true);
    }
    for (int column = blocks.x; column < blocks.right(); ++column) {
        if (!isUsed[column - blocks.x + 1]) continue;
        const Region block{column * areaBlockSide, blocks.y * areaBlockSide, areaBlockSide, areaBlockSide, cells.step};
        const double radius = 0.7 * blocks.step;
        edges.clear();
        NearEdges near{block.box().middle(), radius, m_feather * pastFeather + radius, edges};
        findNearEdges(whole(), near);
        if (!edges.empty()) featherBlock(edges, m_feather, block, cells, shareAt(block.x, cells.y), stride);
    }
    const int first = (cells.x - region.x) / areaBlockSide * areaBlockSide;
    for (int y = cells.y; y < cells.bottom(); ++y)
        blendRow(color, shareAt(region.x + first, y), first, cells.right() - region.x, y - region.y, rows);
}

void AreaShape::paint(Color color, const Region& region, LightRows& rows) const {
    const Region inside = region.clipped(Region::within(m_bounds.grown(region.step / 4), region.step));
    if (inside.empty()) return;
    const Region blocks = inside.coarsened(areaBlockSide);
    for (int blockRow = blocks.y; blockRow < blocks.bottom(); ++blockRow) {
        const Region cells = inside.clipped({inside.x, blockRow * areaBlockSide, inside.width, areaBlockSide});
        if (m_feather > 0) {
            paintFeathered(color, cells, region, rows);
            continue;
        }
        for (const Span& span : spansIn(cells))
            fillRun(color, span.begin - region.x, span.end - region.x, span.row - region.y, rows);
    }
}

}  // namespace lightbake::lighting
