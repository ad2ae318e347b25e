#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "map_import.hpp"

namespace lightbake::maps {

/// `[x, y]`.
[[nodiscard]] Point ldtkPair(const Node& pair);

/// Turns the tiles, entities and background of an LDtk level into sprites, as the editor shows them.
class LdtkArt {
public:
    LdtkArt(MapImport& import, const Node& definitions);

    /// `entry` is the level in the project's own file, whose folder the image's path starts from.
    void addBackground(const Node& level, const Node& entry);

    /// Calls `visit` with each of a layer's tiles and its sprite, from the back to the front.
    void forEachTile(const Node& instance, const Node& definition, const std::vector<Node>& tiles, Point offset,
                     const std::function<void(const Node&, const ArtPiece&)>& visit) const;

    void addTiles(ArtLayer& art, const MapLayer& layer, const Node& instance, const Node& definition,
                  const std::vector<Node>& tiles, Point offset);

    /// None if the entity shows no tile of the project's own.
    [[nodiscard]] std::vector<ArtPiece> piecesOfEntity(const Node& entity, const Node& definition,
                                                       const Rect& box) const;

    /// Empty if there is no such tileset.
    [[nodiscard]] std::string_view nameOfTileset(const Node& uid) const;

private:
    struct Tileset {
        std::string_view name;
        std::optional<ImageName> image;
        bool isBuiltIn = false;  ///< The editor's own icons, which have no file and which no game shows.
        double tileSize = 0;
    };

    [[nodiscard]] const Tileset& tilesetOf(const Node& uid) const;

    MapImport& m_import;
    std::map<std::uint32_t, Tileset> m_tilesets;
    std::map<std::tuple<const ImageName*, double, double, bool, bool, float>, std::uint32_t> m_tiles;
};

}  // namespace lightbake::maps
