#pragma once

#include <set>

#include "tiled_objects.hpp"

namespace lightbake::maps {

/// Puts tiles in their places, as cells or as objects: for their lights and walls, and for the art.
class TilePlacer {
public:
    TilePlacer(MapImport& import, TiledProperties& properties) : m_import(import), m_properties(properties) {}

    /// Fills in what an object or a cell takes from its tile and its class, when `sprite` draws that at `position`.
    void place(MapObject& object, const TiledTileRef& tile, const Sprite& sprite, Point position, ClassUse use);

    /// Adds the sprite to the art, and returns its index.
    std::uint32_t addSprite(const TiledTileRef& tile, Sprite sprite, const MapLayer& layer);

private:
    void warnOfStaleSize(const TiledTileRef& tile, Point size);

    MapImport& m_import;
    TiledProperties& m_properties;
    std::set<const TiledTile*> m_staleTiles;
};

}  // namespace lightbake::maps
