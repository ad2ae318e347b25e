#include "tiled_placer.hpp"

#include <fmt/core.h>

#include <lightbake/text.hpp>

namespace lightbake::maps {
namespace {

/// `size` is that of the tile's own pixels.
void setPlacement(MapObject& object, const TiledTile& tile, const Sprite& sprite, Point position, Point size) {
    const Affine tileToWorld = sprite.placement(size.x, size.y).then(Affine::moved(position));
    object.width = sprite.size.x != 0 ? sprite.size.x : size.x;
    object.height = sprite.size.y != 0 ? sprite.size.y : size.y;
    object.toWorld = Affine::scaled(size.x / object.width, size.y / object.height).then(tileToWorld);
    object.shapesToWorld = Affine::moved({0, size.y - tile.gridHeight.value_or(size.y)}).then(tileToWorld);
}

bool isMoved(const MapObject& before, const MapObject& after, MapImport::PartsUsed used) {
    const auto movesInBox = [&](double x, double y) {
        return rounded(before.toWorld({before.width * x, before.height * y})) !=
               rounded(after.toWorld({after.width * x, after.height * y}));
    };
    const auto movesOnTile = [&](Point point) {
        return rounded(before.shapesToWorld(point)) != rounded(after.shapesToWorld(point));
    };
    return (used.center && movesInBox(0.5, 0.5)) || (used.box && (movesInBox(0, 0) || movesInBox(1, 1))) ||
           (used.shapes && (movesOnTile({0, 0}) || movesOnTile({100, 100})));
}

}  // namespace

void TilePlacer::place(MapObject& object, const TiledTileRef& tile, const Sprite& sprite, Point position,
                       ClassUse use) {
    const TiledTile& own = tile.tileset->tile(tile.id);
    object.form = Form::Tile;
    object.isArt = true;
    object.points = nullptr;
    object.value = tile.id;
    object.tileset = tile.tileset->name;
    if (m_import.tracesArt()) {
        ArtPiece& piece = object.art.emplace_back(ArtPiece{sprite, nullptr, position});
        piece.image = tile.cut(piece.sprite, m_import.art());
    }
    object.shapes = own.shapes.empty() ? nullptr : &own.shapes;
    object.turn = TileTurn(sprite);
    if (object.className.empty()) object.className = own.className;
    for (const auto& properties : {own.properties, own.collisionProperties}) {
        if (properties) object.properties.push_back(properties);
    }
    m_properties.inheritFromClass(object, use);

    const Point saved = tile.tileset->savedSizeOf(tile.id);
    setPlacement(object, own, sprite, position, saved);
    if (!own.isWholeImage()) return;
    // The image is opened only if a light or a wall may depend on it.
    const MapImport::PartsUsed used = m_import.partsUsed(object, use == ClassUse::Tile);
    const Point size = used.center || used.box || used.shapes ? tile.tileset->sizeOf(tile.id, m_import.art()) : saved;
    if (size == saved) return;
    const MapObject stale = object;
    setPlacement(object, own, sprite, position, size);
    if (isMoved(stale, object, used)) warnOfStaleSize(tile, size);
}

void TilePlacer::warnOfStaleSize(const TiledTileRef& tile, Point size) {
    const TiledTile& own = tile.tileset->tile(tile.id);
    if (!m_staleTiles.insert(&own).second) return;
    const auto sides = [](Point of) { return fmt::format("{} by {}", jsonNumber(of.x), jsonNumber(of.y)); };
    m_import.loader().warning(codes::staleTileSize, own.span,
                              fmt::format("this tile is saved as {}, but its image is {}, so a game that ships without "
                                          "the image puts its lights or walls elsewhere",
                                          sides(tile.tileset->savedSizeOf(tile.id)), sides(size)),
                              "open the tileset in Tiled, and save it again");
}

std::uint32_t TilePlacer::addSprite(const TiledTileRef& tile, Sprite sprite, const MapLayer& layer) {
    ArtBuilder& art = m_import.art();
    const ImageName* image = tile.cut(sprite, art);
    if (!image) {
        art.addProblem(layer.span, "a tile of this layer has no image", orHide("", layer));
        return art.addSprite(Sprite{});
    }
    if (const auto count = tile.tileset->countInImage(art); count && sprite.cell && sprite.cell->index >= *count) {
        art.addProblem(layer.span,
                       fmt::format("this layer uses tile {} of {}, whose image holds only {}", sprite.cell->index,
                                   inQuotes(tile.tileset->name), counted(*count, "tile")),
                       orHide("open the map in Tiled, and replace the tiles that it marks as missing", layer),
                       codes::badMap);
    }
    return art.addSprite(sprite, *image, layer);
}

}  // namespace lightbake::maps
