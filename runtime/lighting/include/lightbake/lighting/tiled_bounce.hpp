#pragma once

#include <cstddef>
#include <functional>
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

/// The bounce of one square, in 8 bits, with a texel for each of its blocks.
struct BounceTile {
    const image::Image* texels = nullptr;  ///< Null if it is black.
    int shift = 0;                         ///< For a view from far off, it keeps one in 2^shift texels each way.
};

/// The squares whose tiles the cells of `region` read, as the cells of a region.
[[nodiscard]] Region squaresReadBy(const Region& region, int pixelSize);

/// Adds tiles to `rows`, which cover `region`. Each need last only until `tileOf` is called again. Sampling is
/// nearest-neighbour, since interpolation would let light through walls.
void addTiles(const std::function<BounceTile(Square)>& tileOf, int pixelSize, const Region& region, LightRows& rows);

/// Adds one texel to a cell, exactly as `addTiles` would.
void addTexel(Rgba8 texel, int x, int y, LightRows& rows);

/// Bounce as an LRU cache of lazily made tiles. The solver and a bake both derive from this, so they round alike.
class TiledBounce : public Bounce {
public:
    explicit TiledBounce(int pixelSize);
    ~TiledBounce() override;

    void addTo(const Region& region, LightRows& rows) const final;
    [[nodiscard]] bool reaches(const Region& region) const final;

    /// Null if it is black. Thread-safe.
    [[nodiscard]] std::shared_ptr<const image::Image> tileOf(Square square) const;

    /// 0 by default. The most recently used tile is kept even over budget.
    void setMemoryBudget(std::size_t bytes);
    [[nodiscard]] int pixelSize() const { return m_pixelSize; }

    /// A fast, conservative test: false only if the square's tile is black.
    [[nodiscard]] virtual bool mayLight(Square square) const = 0;

private:
    /// Called from any thread. A picture that is not the size of the square's blocks is black.
    [[nodiscard]] virtual image::Image makeTile(Square square) const = 0;

    class Cache;
    int m_pixelSize;
    std::unique_ptr<Cache> m_cache;
};

}  // namespace lightbake::lighting
