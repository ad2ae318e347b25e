#include "solid_union.hpp"

#include <clipper.hpp>
#include <lightbake/geometry/lattice.hpp>
#include <tuple>

#include "culling.hpp"
#include "line_key.hpp"

namespace lightbake::geometry {
namespace {

using ClipperLib::cInt;
using ClipperLib::IntPoint;
using ClipperLib::Path;
using ClipperLib::Paths;

IntPoint toLattice(Point point) {
    return {static_cast<cInt>(point.x * latticePerPixel), static_cast<cInt>(point.y * latticePerPixel)};
}

Point fromLattice(IntPoint point) {
    return Point{static_cast<double>(point.X), static_cast<double>(point.Y)} * (1 / latticePerPixel);
}

Path pathOf(const Box& box) {
    return {toLattice({box.left, box.top}), toLattice({box.right, box.top}), toLattice({box.right, box.bottom}),
            toLattice({box.left, box.bottom})};
}

bool isUprightRectangle(const std::vector<Point>& ring) {
    if (ring.size() != 4) return false;
    const Point across{ring[2].x, ring[0].y};
    const Point down{ring[0].x, ring[2].y};
    return (ring[1] == across && ring[3] == down) || (ring[1] == down && ring[3] == across);
}

/// Merges boxes along x, then transposes them, so two calls cover both axes. Clipper is slow on touching tiles.
void joinRowsAndTranspose(std::vector<Box>& boxes) {
    std::sort(boxes.begin(), boxes.end(), [](const Box& a, const Box& b) {
        return std::tie(a.top, a.bottom, a.left) < std::tie(b.top, b.bottom, b.left);
    });
    std::vector<Box> rows;
    for (const Box& box : boxes) {
        if (!rows.empty() && rows.back().top == box.top && rows.back().bottom == box.bottom &&
            rows.back().right >= box.left) {
            rows.back() = rows.back().joined(box);
        } else {
            rows.push_back(box);
        }
    }
    boxes.clear();
    for (const Box& row : rows) boxes.push_back({row.top, row.left, row.bottom, row.right});
}

/// Drops the points whose neighbours lie beyond the same side of the square, which changes nothing inside it.
Path trimmed(const std::vector<Point>& ring, const Box& square) {
    const auto sidesOf = [&](Point point) {
        return int{point.x < square.left} | int{point.x > square.right} << 1 | int{point.y < square.top} << 2 |
               int{point.y > square.bottom} << 3;
    };
    Path path;
    int kept = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const int sides = sidesOf(ring[i]);
        if (i + 1 < ring.size() && (kept & sides & sidesOf(ring[i + 1])) != 0) continue;
        path.push_back(toLattice(ring[i]));
        kept = sides;
    }
    return path;
}

Paths unionOf(const Paths& paths) {
    ClipperLib::Clipper clipper;
    clipper.AddPaths(paths, ClipperLib::ptSubject, true);
    Paths joined;
    clipper.Execute(ClipperLib::ctUnion, joined, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
    return joined;
}

/// Trims a ring and gives it Clipper's winding. A reversed or self-crossing ring would cancel its neighbours.
Paths cleaned(const std::vector<Point>& ring, const Box& square) {
    Paths paths{trimmed(ring, square)};
    if (!isConvex(ring)) return unionOf(paths);
    if (!ClipperLib::Orientation(paths.front())) ClipperLib::ReversePaths(paths);
    return paths;
}

/// One solid, or the union of some, with its holes.
struct Solid {
    Paths paths;
    Box bounds;
};

/// Clipper's time is quadratic in the depth of overlap, so heavily overlapping neighbours are united in small groups
/// first. Ordinary walls are unaffected.
void uniteOverlaps(std::vector<Solid>& pieces) {
    constexpr std::size_t groupSize = 32;
    constexpr double deepest = 4;
    for (std::size_t before = SIZE_MAX; pieces.size() > groupSize && pieces.size() < before;) {
        before = pieces.size();
        std::vector<Solid> fewer;
        for (std::size_t first = 0; first < before; first += groupSize) {
            const std::span group = std::span(pieces).subspan(first, std::min(groupSize, before - first));
            Solid all;
            double covered = 0;
            for (const Solid& piece : group) {
                all.bounds = all.bounds.joined(piece.bounds);
                covered += piece.bounds.width() * piece.bounds.height();
            }
            if (covered > deepest * all.bounds.width() * all.bounds.height()) {
                for (const Solid& piece : group)
                    all.paths.insert(all.paths.end(), piece.paths.begin(), piece.paths.end());
                fewer.push_back({unionOf(all.paths), all.bounds});
            } else {
                std::move(group.begin(), group.end(), std::back_inserter(fewer));
            }
        }
        pieces = std::move(fewer);
    }
}

Paths insideOf(const std::vector<Solid>& pieces, const Box& square) {
    ClipperLib::Clipper clipper;
    for (const Solid& piece : pieces) clipper.AddPaths(piece.paths, ClipperLib::ptSubject, true);
    clipper.AddPath(pathOf(square), ClipperLib::ptClip, true);
    Paths inside;
    clipper.Execute(ClipperLib::ctIntersection, inside, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
    return inside;
}

/// Appends the signed sum of collinear edges.
void addSumOf(std::span<const KeyedEdge> collinear, std::vector<Edge>& edges) {
    thread_local std::vector<std::pair<Point, int>> ends;
    ends.clear();
    for (const KeyedEdge& one : collinear) {
        ends.emplace_back(one.edge.from, one.turned ? -1 : 1);
        ends.emplace_back(one.edge.to, one.turned ? 1 : -1);
    }
    std::ranges::sort(ends, {}, [](const auto& end) { return sortKeyOf(end.first); });
    Point start;
    int sum = 0;
    for (auto end = ends.begin(); end != ends.end();) {
        const Point point = end->first;
        const int before = sum;
        for (; end != ends.end() && end->first == point; ++end) sum += end->second;
        if (sum == before) continue;
        if (before != 0) edges.push_back(before > 0 ? Edge{start, point} : Edge{point, start});
        start = point;
    }
}

/// Clipper may leave two rings side by side. Summing the edges along each line cancels those that they share, and
/// joins those that continue each other.
std::vector<Edge> netEdges(const Paths& rings) {
    std::vector<KeyedEdge> all;
    for (const Path& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Edge edge{fromLattice(ring[i]), fromLattice(ring[i + 1 < ring.size() ? i + 1 : 0])};
            if (edge.from != edge.to) all.emplace_back(edge);
        }
    }
    std::sort(all.begin(), all.end());
    std::vector<Edge> edges;
    edges.reserve(all.size());
    for (auto first = all.begin(); first != all.end();) {
        const auto last = std::find_if(first, all.end(), [&](const auto& one) { return one.line != first->line; });
        addSumOf({first, last}, edges);
        first = last;
    }
    return edges;
}

bool liesOnBorder(const Edge& edge, const Box& square) {
    return (edge.from.x == edge.to.x && (edge.from.x == square.left || edge.from.x == square.right)) ||
           (edge.from.y == edge.to.y && (edge.from.y == square.top || edge.from.y == square.bottom));
}

}  // namespace

std::vector<Edge> outlineOfUnion(std::span<const std::vector<Point>* const> rings, const Box& square) {
    if (rings.empty()) return {};
    std::vector<Box> boxes;
    std::vector<Solid> pieces;
    for (const std::vector<Point>* ring : rings) {
        if (isUprightRectangle(*ring)) {
            boxes.push_back(Box::between((*ring)[0], (*ring)[2]));
        } else {
            Solid alone{cleaned(*ring, square)};
            for (const Path& path : alone.paths) {
                for (const IntPoint point : path)
                    alone.bounds = alone.bounds.joined(Box::around(fromLattice(point), 0));
            }
            if (!alone.paths.empty()) pieces.push_back(std::move(alone));
        }
    }
    joinRowsAndTranspose(boxes);
    joinRowsAndTranspose(boxes);
    for (const Box& box : boxes) pieces.push_back({{pathOf(box)}, box});
    uniteOverlaps(pieces);

    std::vector<Edge> edges = netEdges(insideOf(pieces, square));
    for (Edge& edge : edges) {
        if (liesOnBorder(edge, square)) edge.kind = Edge::Kind::Buried;
    }
    return edges;
}

}  // namespace lightbake::geometry
