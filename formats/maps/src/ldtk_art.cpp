#include "ldtk_art.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <lightbake/text.hpp>

namespace lightbake::maps {
namespace {

using Piece = std::pair<Sprite, Point>;

/// Copies of `source` that fill `box`.
Piece tiledOver(const Rect& source, const Rect& box) {
    return {{.source = source, .repeat = {box.width, box.height}}, {box.x, box.y}};
}

std::vector<Piece> nineSlices(const Rect& source, const Rect& box, const std::vector<Node>& borders) {
    const auto border = [&](std::size_t side) { return side < borders.size() ? borders[side].number(0, 0) : 0; };
    const auto cuts = [](double start, double length, double first, double last) {
        return std::array{start, start + first, start + length - last, start + length};
    };
    const auto fromX = cuts(source.x, source.width, border(3), border(1));
    const auto fromY = cuts(source.y, source.height, border(0), border(2));
    const auto toX = cuts(box.x, box.width, border(3), border(1));
    const auto toY = cuts(box.y, box.height, border(0), border(2));
    std::vector<Piece> pieces;
    for (std::size_t y = 0; y < 3; ++y) {
        for (std::size_t x = 0; x < 3; ++x) {
            const Rect from{fromX[x], fromY[y], fromX[x + 1] - fromX[x], fromY[y + 1] - fromY[y]};
            const Rect to{toX[x], toY[y], toX[x + 1] - toX[x], toY[y + 1] - toY[y]};
            if (std::min({from.width, from.height, to.width, to.height}) > 0) pieces.push_back(tiledOver(from, to));
        }
    }
    return pieces;
}

std::vector<Piece> entityPieces(Rect source, const Rect& box, Point pivot, const Node& definition) {
    const std::string_view mode = definition["tileRenderMode"].text();
    if (mode == "Repeat") return {tiledOver(source, box)};
    if (mode == "NineSlice") return nineSlices(source, box, definition.list("nineSliceBorders"));

    Point scale{box.width / source.width, box.height / source.height};
    if (mode == "FitInside") scale.x = scale.y = std::min(scale.x, scale.y);
    if (mode == "Cover") scale.x = scale.y = std::max(scale.x, scale.y);
    if (mode.starts_with("FullSize")) scale = {1, 1};
    if (mode == "Cover" || mode == "FullSizeCropped") {
        const Point kept{std::clamp(std::round(box.width / scale.x), 1.0, source.width),
                         std::clamp(std::round(box.height / scale.y), 1.0, source.height)};
        source = {source.x + (source.width - kept.x) * pivot.x, source.y + (source.height - kept.y) * pivot.y, kept.x,
                  kept.y};
    }
    return {{{.source = source, .size = {source.width * scale.x, source.height * scale.y}, .anchor = pivot},
             {box.x + box.width * pivot.x, box.y + box.height * pivot.y}}};
}

}  // namespace

Point ldtkPair(const Node& pair) {
    const std::vector<Node> items = pair.list(nullptr);
    if (items.size() != 2) pair.refuse("two numbers");
    return {items[0].number(), items[1].number()};
}

LdtkArt::LdtkArt(MapImport& import, const Node& definitions) : m_import(import) {
    for (const Node& node : definitions.list("tilesets")) {
        Tileset& tileset = m_tilesets[node.required("uid").id()];
        tileset.name = node["identifier"].text();
        import.declareTileset(tileset.name);
        tileset.tileSize = node.required("tileGridSize").integer(0, 1, limits::side);
        tileset.isBuiltIn = static_cast<bool>(node["embedAtlas"]);
        if (node["relPath"]) tileset.image = import.art().name(node["relPath"]);
    }
}

const LdtkArt::Tileset& LdtkArt::tilesetOf(const Node& uid) const {
    const auto found = m_tilesets.find(uid.id());
    if (found == m_tilesets.end()) uid.refuse("the uid of one of the project's tilesets");
    return found->second;
}

void LdtkArt::addBackground(const Node& level, const Node& entry) {
    const MapLayer layer{.name = "@background"};
    const Node path = entry["bgRelPath"];
    const ImageName image = path ? m_import.art().name(path) : ImageName{};
    const bool drawn = m_import.enter(layer);
    // The background is never traced. This object, with no art, makes a filter that names it give a warning.
    if (m_import.tracesArt()) m_import.addObject({.form = Form::Point, .artRole = ArtRole::OnlyArt});
    if (!drawn) return;

    // The colour is the level's own, so the picture stays opaque even where a level's `size` reaches further.
    ArtLayer art;
    const Color color = level["__bgColor"].color().value_or(Color{0, 0, 0, 1});
    art.stamps.push_back({m_import.art().addSprite({.size = {limits::side, limits::side}, .tint = color}), {}});
    m_import.art().art().opaque = color.a == 1;

    const Node place = level["__bgPos"];
    if (path && level["bgPos"].text() == "Repeat") {
        const Point pivot{level["bgPivotX"].number(), level["bgPivotY"].number()};
        art.stamps.push_back(
            {m_import.art().addSprite({.anchor = pivot, .repeat = {Sprite::endless, Sprite::endless}}, image, layer),
             {level["pxWid"].number() * pivot.x, level["pxHei"].number() * pivot.y}});
    } else if (path && place) {
        const std::vector<Node> crop = place.list("cropRect");
        if (crop.size() != 4) place.refuse("a \"cropRect\" of four numbers");
        const Point scale = ldtkPair(place.required("scale"));
        const Point corner = ldtkPair(place.required("topLeftPx"));
        // The crop may cut through pixels, but only at the level's border, which clips them anyway.
        const Point cut{crop[0].number(), crop[1].number()};
        const Rect source{0, 0, std::ceil(cut.x + crop[2].number() - 1e-6), std::ceil(cut.y + crop[3].number() - 1e-6)};
        const Sprite sprite{.source = source, .size = {source.width * scale.x, source.height * scale.y}};
        art.stamps.push_back(
            {m_import.art().addSprite(sprite, image, layer), {corner.x - cut.x * scale.x, corner.y - cut.y * scale.y}});
    } else if (path) {
        m_import.art().addProblem(
            path.span(),
            fmt::format("LDtk could not open {} when it saved this level, so the background has no place",
                        inQuotes(path.text())),
            orHide("restore the image, and save the project again", layer));
    }
    m_import.addArt(std::move(art));
}

void LdtkArt::addTiles(ArtLayer& art, const MapLayer& layer, const Node& instance, const Node& definition,
                       const std::vector<Node>& tiles, Point offset) {
    if (tiles.empty() || !instance["__tilesetDefUid"]) return;
    const Tileset& tileset = tilesetOf(instance["__tilesetDefUid"]);
    if (!tileset.image && !tileset.isBuiltIn) {
        m_import.art().addProblem(layer.span, "the tileset of this layer has no image",
                                  orHide("pick one in LDtk", layer));
    }
    if (!tileset.image) return;
    forEachTile(instance, definition, tiles, offset, [&](const Node& /*tile*/, const ArtPiece& piece) {
        const Sprite& sprite = piece.sprite;
        const auto [known, isNew] = m_tiles.try_emplace(
            {piece.image, sprite.source.x, sprite.source.y, sprite.flipX, sprite.flipY, sprite.tint.a});
        if (isNew) known->second = m_import.art().addSprite(sprite, *piece.image, layer);
        art.stamps.push_back({known->second, piece.position});
    });
}

std::string_view LdtkArt::nameOfTileset(const Node& uid) const {
    const auto found = uid ? m_tilesets.find(uid.id()) : m_tilesets.end();
    return found == m_tilesets.end() ? std::string_view() : found->second.name;
}

void LdtkArt::forEachTile(const Node& instance, const Node& definition, const std::vector<Node>& tiles, Point offset,
                          const std::function<void(const Node&, const ArtPiece&)>& visit) const {
    if (tiles.empty() || !instance["__tilesetDefUid"]) return;
    const Tileset& tileset = tilesetOf(instance["__tilesetDefUid"]);
    // A tile of another size than its cell lies at the layer's pivot, unless a rule placed it. A flip mirrors the cell.
    const double slack = instance["__gridSize"].number() - tileset.tileSize;
    const Point pivot = instance["__type"].text() == "Tiles"
                            ? Point{definition["tilePivotX"].number(), definition["tilePivotY"].number()}
                            : Point{};
    for (const Node& tile : tiles) {
        const Point source = ldtkPair(tile.required("src"));
        const int flips = tile["f"].integer(0, 0, 3);
        const bool flipX = (flips & 1) != 0;
        const bool flipY = (flips & 2) != 0;
        const Sprite sprite{.source = {source.x, source.y, tileset.tileSize, tileset.tileSize},
                            .flipX = flipX,
                            .flipY = flipY,
                            .tint = {1, 1, 1, static_cast<float>(tile["a"].number(1, 0, 1))}};
        const Point cell = Affine::moved(offset)(ldtkPair(tile.required("px")));
        const Point inCell{slack * (flipX ? 1 - pivot.x : pivot.x), slack * (flipY ? 1 - pivot.y : pivot.y)};
        visit(tile, {sprite, tileset.image ? &*tileset.image : nullptr, cell + inCell});
    }
}

std::vector<ArtPiece> LdtkArt::piecesOfEntity(const Node& entity, const Node& definition, const Rect& box) const {
    const Node tile = entity["__tile"];
    if (!tile["tilesetUid"]) return {};
    const Tileset& tileset = tilesetOf(tile["tilesetUid"]);
    const Rect source{tile["x"].number(), tile["y"].number(), 1.0 * tile["w"].integer(), 1.0 * tile["h"].integer()};
    if (!tileset.image || std::min({source.width, source.height, box.width, box.height}) <= 0) return {};
    std::vector<ArtPiece> pieces;
    for (auto [sprite, position] : entityPieces(source, box, ldtkPair(entity.required("__pivot")), definition)) {
        sprite.tint.a = static_cast<float>(definition["tileOpacity"].number(1, 0, 1));
        pieces.push_back({sprite, &*tileset.image, position});
    }
    return pieces;
}

}  // namespace lightbake::maps
