#pragma once

#include <array>
#include <cstdint>
#include <lightbake/region.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "blend.hpp"

/// A file's first frame, as docs/ase-file-specs.md in Aseprite's source lays it out. Views point into the file.
namespace lightbake::aseprite {

/// Each is its bytes for a pixel.
enum class ColorMode { Indexed = 1, Greyscale = 2, Rgba = 4 };

/// Which bits of a tilemap's entry say what.
struct TileMasks {
    std::uint32_t id = 0;
    std::uint32_t flipX = 0;
    std::uint32_t flipY = 0;
    std::uint32_t transpose = 0;
};

/// What one layer holds in one frame.
struct Cel {
    Region box;  ///< Its size counts tiles in a tilemap.
    int opacity = 255;
    int zIndex = 0;
    bool isCompressed = true;
    TileMasks masks;
    std::string_view data;
};

struct Layer {
    enum class Kind { Image, Group, Tilemap };

    Kind kind = Kind::Image;
    std::string_view name;
    std::optional<std::size_t> parent;
    bool isShown = true;  ///< It and its groups are visible, and it is no reference layer.
    bool isBackground = false;
    BlendMode blend = BlendMode::Normal;
    int opacity = 255;
    std::uint32_t tileset = 0;
    std::optional<Cel> cel;
};

struct Tileset {
    std::uint32_t count = 0;
    int width = 0;  ///< Of a tile.
    int height = 0;
    bool zeroIsEmpty = true;
    std::optional<std::string_view> data;  ///< The tiles in one column. Nullopt if another file holds them.

    [[nodiscard]] std::uint64_t pixels() const { return std::uint64_t{count} * width * height; }
};

struct Sprite {
    int width = 0;
    int height = 0;
    ColorMode mode = ColorMode::Rgba;
    bool composesGroups = false;  ///< A group is flattened alone, and has its own opacity and blend mode.
    std::uint8_t transparentIndex = 0;
    std::array<Pixel, 256> palette{};
    std::vector<Layer> layers;  ///< From the bottom, with each group before what it holds.
    std::map<std::uint32_t, Tileset> tilesets;
};

[[nodiscard]] Sprite parseSprite(std::string_view bytes);

}  // namespace lightbake::aseprite
