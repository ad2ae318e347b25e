#pragma once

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

    void addTiles(ArtLayer& art, const MapLayer& layer, const Node& instance, const Node& definition,
                  const std::vector<Node>& tiles, Point offset);
    void addEntity(ArtLayer& art, const MapLayer& layer, const Node& entity, const Node& definition, const Rect& box);

private:
    struct Tileset {
        std::optional<ImageName> image;
        bool isBuiltIn = false;  ///< The editor's own icons, which have no file and which no game shows.
        double tileSize = 0;
    };

    [[nodiscard]] const Tileset& tilesetOf(const Node& uid) const;

    MapImport& m_import;
    std::map<std::uint32_t, Tileset> m_tilesets;
    std::map<std::tuple<const Tileset*, double, double, int, double>, std::uint32_t> m_tiles;
};

}  // namespace lightbake::maps
