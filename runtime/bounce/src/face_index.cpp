#include "face_index.hpp"

#include <lightbake/hash.hpp>
#include "occlusion.hpp"

namespace lightbake::bounce {
namespace {

// Longer edges are cut up, so that the light of one point never needs that of a far one.
constexpr double maxFaceLength = 520;

void findFacesOfBlock(const District& district, double faceDepth, Block& block) {
    thread_local EdgesOfBox scratch;
    EdgesOfBox& found = scratch;
    findEdgesOf(Box::around(block.box.middle() - district.box.middle(), block.box.width() / 2), district.edges,
                faceDepth, found);
    block.inSight.reserve(found.inSight.size());
    for (const std::int32_t index : found.inSight) block.inSight.push_back(district.faces[index]);
    if (faceDepth == 0) return;
    for (const std::int32_t index : found.near) {
        if (district.faces[index]->edge.kind == Edge::Kind::Solid) block.solids.push_back(district.faces[index]);
    }
}

}  // namespace

std::size_t FaceIndex::HashOfSide::operator()(const Side& side) const {
    const auto& [fromX, fromY, toX, toY, kind] = side;
    return Hash().addNumber(fromX + 0.37 * toX).addNumber(fromY + 0.37 * toY).value();
}

District& FaceIndex::districtOf(Square square) {
    std::unique_lock lock(m_mutex);
    District& district = m_districts[square];
    lock.unlock();
    district.found.ensure([&] {
        district.box = square.box();
        findFaces(district);
    });
    return district;
}

Block& FaceIndex::blockAt(District& district, Point point) const {
    const auto indexOf = [](double offset) {
        return std::clamp(static_cast<int>(offset / Block::side), 0, District::blocksPerSide - 1);
    };
    const int column = indexOf(point.x - district.box.left);
    const int row = indexOf(point.y - district.box.top);
    Block& block = district.blocks[row * District::blocksPerSide + column];
    block.found.ensure([&] {
        block.box = Box::around(district.centerOfBlock(row * District::blocksPerSide + column), Block::side / 2.0 + 1);
        findFacesOfBlock(district, m_faceDepth, block);
    });
    return block;
}

void FaceIndex::findFaces(District& district) {
    const Box area = district.box.grown(range + 1);
    std::vector<Edge> edges;
    m_walls.edgesIn(area, edges);
    std::vector<Edge> sides;
    for (const Edge& edge : edges) {
        if (edge.kind == Edge::Kind::Buried) continue;
        const Point along = edge.to - edge.from;
        const double pieces = std::ceil(length(along) / maxFaceLength);
        const auto pointAt = [&](double piece) {
            return piece == pieces ? edge.to : edge.from + along * (piece / pieces);
        };
        const double middle = dot(area.middle() - edge.from, along) / dot(along, along) * pieces;
        const double reach = area.width() / length(along) * pieces;
        const auto last = static_cast<int>(std::clamp(std::ceil(middle + reach), 0.0, pieces));
        for (auto piece = static_cast<int>(std::clamp(middle - reach, 0.0, pieces)); piece < last; ++piece) {
            const Edge side{pointAt(piece), pointAt(piece + 1), edge.kind};
            if (!side.box().touches(area)) continue;
            sides.push_back(side);
            if (edge.kind == Edge::Kind::Thin) sides.push_back({side.to, side.from, edge.kind});
        }
    }
    district.edges = EdgePlanes(sides.size());
    for (std::size_t i = 0; i < sides.size(); ++i)
        district.edges.set(i, sides[i].from - area.middle(), sides[i].to - area.middle());
    district.faces.reserve(sides.size());
    const std::scoped_lock lock(m_mutex);
    for (const Edge& side : sides) {
        district.faces.push_back(
            &m_faces.try_emplace({side.from.x, side.from.y, side.to.x, side.to.y, side.kind}, side).first->second);
    }
}

}  // namespace lightbake::bounce
