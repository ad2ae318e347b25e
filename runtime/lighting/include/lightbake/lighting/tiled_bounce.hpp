#pragma once

#include <cmath>
#include <cstddef>
#include <lightbake/lighting/light_image.hpp>
#include <lightbake/lighting/shade.hpp>
#include <memory>

namespace lightbake::lighting {

/// One of the squares that the world is cut into for bounce and for baking. They sort row by row.
struct Square {
    static constexpr int side = 256;  ///< World pixels.

    int row = 0;
    int column = 0;

    [[nodiscard]] static Square at(Point point);

    /// The squares that `box` touches, as the cells of a region.
    [[nodiscard]] static Region under(const Box& box);

    bool operator==(const Square&) const = default;
    bool operator<(const Square& other) const { return row != other.row ? row < other.row : column < other.column; }
    [[nodiscard]] Box box() const { return Region{column, row, 1, 1, side}.box(); }

    /// The blocks of `pixelSize` whose centres lie in it.
    [[nodiscard]] Region blocks(int pixelSize) const;
};

/// Bounce as an LRU cache of lazily made 8-bit tiles: one per square, with a texel per block of the level's pixel size.
/// The solver and a bake both derive from this, so they round alike. Sampling is nearest-neighbour, since interpolation
/// would let light through walls.
class TiledBounce : public Bounce {
public:
    explicit TiledBounce(int pixelSize);
    ~TiledBounce() override;

    void addTo(const Region& region, LightRows& rows) const final;
    [[nodiscard]] bool reaches(const Region& region) const final;

    /// Shows it moved by this much, rounded to whole pixels. Squares and tiles keep their own coordinates.
    void setOffset(Point offset) { m_offset = {std::round(offset.x), std::round(offset.y)}; }

    /// Null if it is black. Thread-safe.
    [[nodiscard]] std::shared_ptr<const image::Image> tileOf(Square square) const;

    /// 0 by default. The most recently used tile is kept even over budget.
    void setMemoryBudget(std::size_t bytes);
    void dropTiles();
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] int pixelSize() const { return m_pixelSize; }

    /// A fast, conservative test: false only if the square's tile is black.
    [[nodiscard]] virtual bool mayLight(Square square) const = 0;

    /// The squares whose tiles the cells of `region` read, as the cells of a region.
    [[nodiscard]] Region squaresReadBy(const Region& region) const;

private:
    /// Called from any thread. A picture that is not the size of the square's blocks is black.
    [[nodiscard]] virtual image::Image makeTile(Square square) const = 0;

    /// Along either axis: the block under the centre of a cell of `region`, and the square of that block.
    [[nodiscard]] int blockOf(const Region& region, int cell, double offset) const;
    [[nodiscard]] int squareOf(const Region& region, int cell, double offset) const;
    void addTile(Square square, const Region& cells, const Region& region, LightRows& rows) const;

    class Cache;
    int m_pixelSize;
    Point m_offset;
    std::unique_ptr<Cache> m_cache;
};

}  // namespace lightbake::lighting
