// Adaptive sampling: gathering at every pixel would cost 100 times as much. Gathers on a 16 px grid and subdivides it
// twice. A new node is the mean of its two neighbours, unless a wall separates them or they differ, and then it is
// gathered too. Pixels interpolate the four nodes round them, skipping any that a wall hides, so no value ever crosses
// a wall.
#pragma once

#include <bitset>
#include <lightbake/lighting/light_image.hpp>
#include <span>

#include "radiosity.hpp"

namespace lightbake::bounce {

/// The bounce of each block of `pixelSize` in a square, rounded to 8 bits. A block's value does not depend on which
/// others are worked out, or when.
class Sampler {
public:
    Sampler(Radiosity& radiosity, Square square, int pixelSize);

    /// Goes on with the tile. True once it is finished.
    bool paint(Deadline deadline);

    /// Empty if it is all black.
    [[nodiscard]] image::Image takeTile();

    /// One block alone, counted from the square's first.
    [[nodiscard]] Rgba8 texelAt(int x, int y);

private:
    static constexpr int nodeSpacing = 4;
    static constexpr int coarseStride = 4;  ///< In nodes.
    static constexpr int cellsPerSide = Square::side / nodeSpacing;
    static constexpr int nodesPerSide = cellsPerSide + 1;
    static constexpr int nodeCount = nodesPerSide * nodesPerSide;

    /// Where the centres of the blocks lie among the nodes, along one axis.
    struct Axis {
        std::vector<int> cells;
        std::vector<float> shares;
        std::array<int, nodesPerSide> firstBlocks;
    };

    struct WalledCell {
        std::span<const Edge> edges;
        std::array<int, 4> nodes{};
    };

    /// A cell has the index of its top left node.
    [[nodiscard]] Point placeOf(int node) const;
    void touch(int column, int row, int edge);
    void markEdge(int edge);

    /// Cuts the links between nodes where an edge crosses their rows, or with `mirrored` (transposed), their columns.
    void markCrossings(Point from, Point to, bool mirrored, int edge);
    void placeBlocks(int first, int count, double corner, Axis& axis) const;

    [[nodiscard]] Rgb bounceAt(Point point, bool isSolid) const;

    /// From a known node that no wall parts it from, if there is one near.
    [[nodiscard]] bool isSolid(int node) const;

    /// No wall cuts these links, or touches their nodes.
    [[nodiscard]] bool isJoined(int first, int links, bool down) const;

    /// The light changes evenly between the coarse nodes round this one.
    [[nodiscard]] bool isStraightAt(int node, bool down) const;
    void gatherNode(int node);
    void refineNode(int node, int stride, bool down);

    /// `cells` start and end on the coarse grid.
    void fillNodes(const Region& cells);

    /// Fills `rows`, which show `blocks`.
    void blend(const Region& blocks, const image::Rows& rows) const;

    /// Interpolates a row of nodes to the blocks' columns, as RGBA biased by 0.5 so that truncation rounds.
    void widen(int row, const Region& blocks, std::vector<std::int16_t>& wide) const;
    void blendBesideWalls(int index, std::span<const Edge> edges, const Region& blocks, const image::Rows& rows) const;
    [[nodiscard]] Rgb lightBesideWalls(const WalledCell& cell, int x, int y) const;

    /// For a block that sees no node. If its centre is on a wall, samples just beside it.
    [[nodiscard]] Rgb bounceInGap(Point center, std::span<const Edge> edges) const;

    Radiosity& m_radiosity;
    District& m_district;
    Region m_blocks;
    Point m_corner;  ///< Where the first node is.
    std::vector<Edge> m_edges;
    std::vector<std::pair<int, int>> m_touches;    ///< A cell, and an edge that touches it.
    std::array<std::bitset<nodeCount>, 2> m_cuts;  ///< A wall cuts the link to the next node: right, and down.
    std::bitset<nodeCount> m_onEdge;
    std::bitset<nodeCount> m_isKnown;
    std::bitset<nodeCount> m_isSolid;
    std::vector<Rgb> m_nodes = std::vector<Rgb>(nodeCount);
    Axis m_across;
    Axis m_down;
    int m_paintedCells = 0;  ///< Rows of them.
    image::Image m_pixels;
};

}  // namespace lightbake::bounce
