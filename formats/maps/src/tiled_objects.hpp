#pragma once

#include <functional>
#include <map>
#include <optional>

#include "tiled_properties.hpp"

/// Tiled's tilesets, templates and objects, which refer to each other.
namespace lightbake::maps {

/// What a tileset says about one tile, if anything.
struct TiledTile {
    std::string_view className;
    std::shared_ptr<const PropertyList> properties;
    std::shared_ptr<const PropertyList> collisionProperties;  ///< Tiled counts these as the tile's too.
    std::vector<MapObject> shapes;                            ///< From the collision editor, in the tile's pixels.
    std::optional<double> gridHeight;  ///< Of an isometric grid. The shapes then start this far above the tile's foot.
    std::optional<ImageName> image;    ///< In a collection of images.
    Rect source;                       ///< Of that image. A side of 0 is the image's.
    Point size;                        ///< As the file declares it, or 0.
    std::optional<std::uint32_t> firstFrame;
    Span span;

    /// It is all of an image of a collection, which may have been resized since the tileset was saved.
    [[nodiscard]] bool isWholeImage() const { return image && (source.width <= 0 || source.height <= 0); }
};

struct TiledTileset {
    std::string_view name;
    std::optional<ImageName> sheet;
    std::optional<std::uint32_t> count;  ///< Of a sheet's tiles when it was saved, if the file tells.
    Point tileSize;
    int margin = 0;
    int spacing = 0;
    Point offset;
    std::optional<Point> objectAnchor;
    bool drawsAtGridSize = false;
    bool keepAspect = false;
    std::map<std::uint32_t, TiledTile> tiles;

    /// Saved sizes and counts are only hints, as in Tiled. So an id past the saved count is looked for in the image.
    [[nodiscard]] bool has(std::uint32_t id, const ArtBuilder& art) const;

    /// How many tiles the sheet's image holds now, or nullopt if it cannot be read.
    [[nodiscard]] std::optional<std::uint32_t> countInImage(const ArtBuilder& art) const;

    [[nodiscard]] const TiledTile& tile(std::uint32_t id) const;
    [[nodiscard]] Point savedSizeOf(std::uint32_t id) const;

    /// By the tile's image, or as it was saved if that cannot be read.
    [[nodiscard]] Point sizeOf(std::uint32_t id, const ArtBuilder& art) const;
};

/// The tilesets of a map or a template, by the first global id of each.
using TiledTilesets = std::map<std::uint32_t, const TiledTileset*>;

/// A decoded global tile id.
struct TiledTileRef {
    const TiledTileset* tileset = nullptr;
    std::uint32_t id = 0;
    std::uint32_t flags = 0;

    /// How its flags turn it, with no anchor and no source yet.
    [[nodiscard]] Sprite sprite(bool hexagonal) const;

    /// Sets the sprite's source rectangle, and returns its image.
    [[nodiscard]] const ImageName* cut(Sprite& sprite, const ArtBuilder& art) const;
};

/// An object with its template applied, not yet placed.
struct TiledObject {
    MapObject object;
    Point position;
    TiledTileRef tile;
    double opacity = 1;
    bool visible = true;

    /// Sets `object.toWorld` for a shape.
    void project(const Affine& toScreen);
};

class TiledLibrary {
public:
    TiledLibrary(MapImport& import, TiledProperties& properties) : m_import(import), m_properties(properties) {}

    /// Those of a map or a template.
    [[nodiscard]] TiledTilesets readTilesets(const Node& owner);
    [[nodiscard]] TiledObject readObject(const Node& node, const TiledTilesets& tilesets);

    /// Throws a `MapError` for an id that no tileset has. `place` says where it is used, like "this object".
    [[nodiscard]] TiledTileRef findTile(const TiledTilesets& tilesets, std::uint32_t globalId, Span where,
                                        const std::function<std::string()>& place) const;

    /// The image of a tileset, a tile or an image layer, if it has one.
    [[nodiscard]] std::optional<ImageName> readImage(const Node& owner);

private:
    const TiledTileset& readTileset(const Node& reference);
    void readTile(TiledTileset& tileset, const Node& node, std::uint32_t id, const Node& grid);
    const TiledObject& readTemplate(const Node& path);

    MapImport& m_import;
    TiledProperties& m_properties;
    std::map<std::pair<std::uint32_t, std::uint32_t>, TiledTileset> m_tilesets;  ///< By file and offset.
    std::map<std::uint32_t, std::optional<TiledObject>> m_templates;             ///< By file. Empty while it is read.
    int m_templateDepth = 0;
};

}  // namespace lightbake::maps
