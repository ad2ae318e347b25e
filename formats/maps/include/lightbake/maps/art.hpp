#pragma once

#include <cstdint>
#include <filesystem>
#include <lightbake/affine.hpp>
#include <lightbake/color.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/point.hpp>
#include <lightbake/region.hpp>
#include <lightbake/wall.hpp>
#include <optional>
#include <string>
#include <vector>

namespace lightbake {

struct ArtImage {
    std::filesystem::path path;     ///< As the program would open it. For an embedded image, the map's.
    std::string embedded;           ///< The bytes of an image that the map holds itself.
    std::optional<Color> colorKey;  ///< Pixels of this colour are transparent.
    std::filesystem::path normals;  ///< Its normal map, if the level looks for them and it has one.
};

/// A tile by index. A map need not declare the size of a tileset's image, so the columns are counted on decoding.
struct SheetCell {
    std::uint32_t index = 0;
    int margin = 0;
    int spacing = 0;
};

/// A part of an image, and how it lies around the point where it is drawn.
struct Sprite {
    static constexpr std::uint32_t plain = UINT32_MAX;
    static constexpr double endless = -1;

    std::uint32_t image = plain;    ///< An index into `MapArt::images`. `plain` is one white pixel.
    Rect source;                    ///< In the image's pixels. A side of 0 is the image's.
    std::optional<SheetCell> cell;  ///< If set, it gives the corner of `source`.
    Point size;                     ///< Of the box that it is stretched to. A side of 0 is the source's.
    Point anchor;                   ///< The point of the box that lies where it is drawn, from 0,0 to 1,1.
    Point offset;                   ///< Moves it, in the source's pixels.
    Point repeat;                   ///< Pixels that copies of the source fill along each axis, 0 for one, or `endless`.
    bool keepAspect = false;        ///< It is centred in the box, and not distorted.
    bool transpose = false;         ///< Swaps x and y before the flips, and keeps the box's bottom left in place.
    bool flipX = false;
    bool flipY = false;
    double spin = 0;      ///< Degrees about the box's centre.
    double rotation = 0;  ///< Degrees about the anchor.
    Color tint;

    /// The part that it shows of an image of this size. Nullopt if the image is too small to hold its `cell`.
    [[nodiscard]] std::optional<Region> sourceIn(int width, int height) const;

    /// From the pixels of a source of this size to offsets from where it is drawn.
    [[nodiscard]] Affine placement(double sourceWidth, double sourceHeight) const;
};

/// Where the cells of a tile layer are, in any orientation.
struct CellGrid {
    Point origin;
    Point columnStep;
    Point rowStep;
    Point stagger;                ///< Moves every other row, or column.
    bool staggerColumns = false;  ///< And not rows.
    bool staggerEven = false;     ///< And not the odd ones.

    [[nodiscard]] Point at(int column, int row) const {
        const double shift = (((staggerColumns ? column : row) & 1) == 0) == staggerEven ? 1 : 0;
        return origin + columnStep * column + rowStep * row + stagger * shift;
    }
};

/// A rectangle of cells: all of a layer, or one chunk of an infinite map's.
struct CellBlock {
    int column = 0;
    int row = 0;
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> cells;  ///< Row by row. 0 is empty.
};

struct Stamp {
    std::uint32_t sprite = 0;  ///< An index into `MapArt::sprites`.
    Point position;
};

/// The order in which cells are drawn, which shows where tiles overlap.
enum class CellOrder { RightDown, RightUp, LeftDown, LeftUp, TopToBottom };
enum class LayerBlend { Normal, Add, Multiply, Screen };

struct ArtLayer {
    Color tint;  ///< Its alpha holds the layer's opacity.
    LayerBlend blend = LayerBlend::Normal;
    CellGrid grid;
    CellOrder order = CellOrder::RightDown;
    std::vector<CellBlock> blocks;  ///< A cell is one more than its sprite's index.
    std::vector<Stamp> stamps;      ///< Drawn in this order, over the cells.
    bool isUnlit = false;           ///< It is drawn in its own colours.
};

/// What a map draws, in the same terms for every editor. It names images, and decodes none.
struct MapArt {
    std::vector<ArtImage> images;
    std::vector<Sprite> sprites;
    std::vector<ArtLayer> layers;  ///< From the back to the front.
    bool opaque = false;           ///< The first layer covers the map with a solid colour.

    /// Why it cannot be drawn. The level's lights and walls are still valid.
    Diagnostics problems;
};

}  // namespace lightbake
