#pragma once

#include <lightbake/lighting/tiled_bounce.hpp>
#include <map>
#include <mutex>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "gather.hpp"

namespace lightbake::bounce {

using lighting::Square;

/// A part of a square that is small enough for most of the faces in range to be hidden from all of it.
struct Block {
    static constexpr int side = 64;

    Box box;
    std::vector<Face*> inSight;  ///< Every face that may be seen from it, and some that are not.
    std::vector<Face*> solids;   ///< The faces whose light may reach it from outside a solid.
    Memo found;

    Surroundings surroundings;
    Memo surrounded;

    std::array<bool, 2> lit{};  ///< Whether a visible face emits light, for each `Stage` that others gather.
    std::array<Memo, 2> solved;

    /// A point of a grid over the block, whose light the very short faces near it share.
    struct Probe {
        static constexpr int spacing = 8;
        static constexpr int perSide = side / spacing + 1;

        std::array<std::unique_ptr<Sectors>, 2> light;
        std::array<Memo, 2> solved;
    };
    std::vector<Probe> probes;  ///< Only if its surroundings are crowded.
};

/// The faces in range of a square.
struct District {
    static constexpr int blocksPerSide = Square::side / Block::side;

    Box box;
    std::vector<Face*> faces;
    EdgePlanes edges;  ///< Of the faces, about the middle of the box.
    Memo found;
    std::array<Block, static_cast<std::size_t>(blocksPerSide* blocksPerSide)> blocks;

    [[nodiscard]] Point centerOfBlock(int index) const {
        const int row = index / blocksPerSide;
        const int column = index % blocksPerSide;
        return Point{box.left, box.top} + Point{column + 0.5, row + 0.5} * Block::side;
    }
};

/// Creates each face lazily, once. Thread-safe.
class FaceIndex {
public:
    FaceIndex(const geometry::Walls& walls, double faceDepth) : m_walls(walls), m_faceDepth(faceDepth) {}

    [[nodiscard]] District& districtOf(Square square);

    /// `point` lies within a pixel of the district's square.
    [[nodiscard]] Block& blockAt(District& district, Point point) const;

    [[nodiscard]] std::size_t districtCount() const { return m_districts.size(); }

private:
    using Side = std::tuple<double, double, double, double, Edge::Kind>;

    struct HashOfSide {
        std::size_t operator()(const Side& side) const;
    };

    void findFaces(District& district);

    const geometry::Walls& m_walls;
    double m_faceDepth;
    std::mutex m_mutex;
    std::map<Square, District> m_districts;
    std::unordered_map<Side, Face, HashOfSide> m_faces;
};

}  // namespace lightbake::bounce
