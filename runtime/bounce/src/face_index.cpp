#include "face_index.hpp"

namespace lightbake::bounce {
namespace {

// Longer edges are cut up, so that the light of one point never needs that of a far one.
constexpr double maxFaceLength = 520;

// Only this many faces, those that look largest from a block, are tried as occluders.
constexpr std::size_t maxOccluders = 16;

/// What one face hides from every point of a box that is wholly in front of it: three half-planes.
class Umbra {
public:
    Umbra(const Face& face, const Box& box) : m_face(&face) {
        const std::array<Point, 4> corners{
            {{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}}};
        const auto narrowest = [&](Point end, double turn) {
            Point ray = end - corners[0];
            for (const Point corner : corners) {
                if (cross(ray, end - corner) * turn > 0) ray = end - corner;
            }
            return ray;
        };
        m_pastFrom = narrowest(face.edge.from, -1);
        m_pastTo = narrowest(face.edge.to, 1);
    }

    [[nodiscard]] bool holds(Point point) const {
        return m_face->heightOf(point) < -1e-3 && cross(m_pastFrom, point - m_face->edge.from) < -1e-3 &&
               cross(m_pastTo, point - m_face->edge.to) > 1e-3;
    }

private:
    const Face* m_face;
    Point m_pastFrom;
    Point m_pastTo;
};

void findFacesOfBlock(std::span<Face* const> faces, double faceDepth, Block& block) {
    const double half = block.box.width() / 2;
    const Point center{block.box.left + half, block.box.top + half};
    std::vector<Face*> facing;
    std::vector<std::pair<double, const Face*>> occluders;
    for (Face* face : faces) {
        const double distance = distanceTo(face->edge, center);
        const double gap = distance - 1.5 * half;
        if (gap > range) continue;
        if (faceDepth > 0 && gap < faceDepth && face->edge.kind == Edge::Kind::Solid) block.solids.push_back(face);
        const double height = face->heightOf(center);
        const double spread = half * (std::abs(face->normal.x) + std::abs(face->normal.y));
        if (height > -spread) facing.push_back(face);
        if (height > spread + 1e-3) occluders.emplace_back(face->length * height / (distance * distance), face);
    }
    const auto last = occluders.begin() + static_cast<std::ptrdiff_t>(std::min(occluders.size(), maxOccluders));
    std::partial_sort(occluders.begin(), last, occluders.end(),
                      [](const auto& a, const auto& b) { return a.first > b.first; });
    std::vector<Umbra> umbras;
    for (auto occluder = occluders.begin(); occluder != last; ++occluder)
        umbras.emplace_back(*occluder->second, block.box);
    std::erase_if(facing, [&](const Face* face) {
        return std::any_of(umbras.begin(), umbras.end(), [&](const Umbra& umbra) {
            return umbra.holds(face->edge.from) && umbra.holds(face->edge.to);
        });
    });
    block.inSight.assign(facing.begin(), facing.end());
}

}  // namespace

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
        findFacesOfBlock(district.faces, m_faceDepth, block);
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
    district.faces.reserve(sides.size());
    const std::scoped_lock lock(m_mutex);
    for (const Edge& side : sides) {
        district.faces.push_back(
            &m_faces.try_emplace({side.from.x, side.from.y, side.to.x, side.to.y, side.kind}, side).first->second);
    }
}

}  // namespace lightbake::bounce
