#pragma once

#include <lightbake/lighting/tiled_bounce.hpp>
#include <map>
#include <mutex>
#include <tuple>
#include <vector>

#include "face.hpp"

namespace lightbake::bounce {

using lighting::Square;

/// A part of a square that is small enough for most of the faces in range to be hidden from all of it.
struct Block {
    static constexpr int side = 64;

    Box box;
    std::vector<Face*> inSight;  ///< Every face that may be seen from it, and some that are not.
    std::vector<Face*> solids;   ///< The faces whose light may reach it from outside a solid.
    std::once_flag found;

    std::array<bool, 2> lit{};  ///< Whether a visible face emits light, for each `Stage` that others gather.
    std::array<std::once_flag, 2> solved;
};

/// The faces in range of a square.
struct District {
    static constexpr int blocksPerSide = Square::side / Block::side;

    Box box;
    std::vector<Face*> faces;
    std::once_flag found;
    std::array<Block, static_cast<std::size_t>(blocksPerSide* blocksPerSide)> blocks;
};

/// Creates each face lazily, once. Thread-safe.
class FaceIndex {
public:
    FaceIndex(const geometry::Walls& walls, double faceDepth) : m_walls(walls), m_faceDepth(faceDepth) {}

    [[nodiscard]] District& districtOf(Square square);

    /// `point` lies within a pixel of the district's square.
    [[nodiscard]] Block& blockAt(District& district, Point point) const;

private:
    void findFaces(District& district);

    const geometry::Walls& m_walls;
    double m_faceDepth;
    std::mutex m_mutex;
    std::map<Square, District> m_districts;
    std::map<std::tuple<double, double, double, double, Edge::Kind>, Face> m_faces;
};

}  // namespace lightbake::bounce
