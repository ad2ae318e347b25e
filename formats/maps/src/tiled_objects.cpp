#include "tiled_objects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/text.hpp>

#include "layer_data.hpp"
#include "tiled_grid.hpp"

namespace lightbake::maps {
namespace {

constexpr std::uint32_t flippedHorizontally = 1U << 31;
constexpr std::uint32_t flippedVertically = 1U << 30;
constexpr std::uint32_t flippedDiagonally = 1U << 29;  // On a hexagonal map, turned by 60 degrees.
constexpr std::uint32_t turnedBy120 = 1U << 28;
constexpr std::uint32_t tileFlags = flippedHorizontally | flippedVertically | flippedDiagonally | turnedBy120;

/// Only Tiled 1.9 wrote "class".
std::string_view classNameOf(const Node& node) {
    const std::string_view name = node["class"].text();
    return name.empty() ? node["type"].text() : name;
}

std::optional<Point> anchorNamed(std::string_view name) {
    static constexpr std::pair<std::string_view, Point> anchors[] = {
        {"topleft", {0, 0}},    {"top", {0.5, 0}},      {"topright", {1, 0}},
        {"left", {0, 0.5}},     {"center", {0.5, 0.5}}, {"right", {1, 0.5}},
        {"bottomleft", {0, 1}}, {"bottom", {0.5, 1}},   {"bottomright", {1, 1}}};
    for (const auto& [known, anchor] : anchors) {
        if (name == known) return anchor;
    }
    return std::nullopt;
}

std::shared_ptr<const std::vector<Point>> readTiledPoints(const Node& shape) {
    auto points = std::make_shared<std::vector<Point>>();
    if (!shape.isXml()) {
        for (const Node& point : shape.list(nullptr)) points->push_back({point["x"].number(), point["y"].number()});
        return points;
    }
    const Node attribute = shape.required("points");
    for (std::string_view rest = trimmed(attribute.text()); !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find(' '));
        const std::size_t comma = std::min(pair.find(','), pair.size());
        const auto x = parseNumber(pair.substr(0, comma));
        const auto y = parseNumber(pair.substr(std::min(comma + 1, pair.size())));
        if (!x || !y) attribute.refuse("points like \"0,0 16,8\"");
        if (std::max(std::abs(*x), std::abs(*y)) > limits::coordinate) {
            throw MapError{attribute.span(), "a point lies past the limit of 1,000,000", "", codes::limitExceeded};
        }
        points->push_back({*x, *y});
        rest = trimmed(rest.substr(pair.size()));
    }
    return points;
}

void readTiledForm(MapObject& object, const Node& node) {
    static constexpr std::pair<const char*, Form> forms[] = {{"ellipse", Form::Ellipse},   {"capsule", Form::Capsule},
                                                             {"point", Form::Point},       {"polygon", Form::Polygon},
                                                             {"polyline", Form::Polyline}, {"text", Form::Text}};
    for (const auto& [name, form] : forms) {
        const Node shape = node[name];
        if (!shape || !shape.json().boolean(true)) continue;
        object.form = form;
        object.points = form == Form::Polygon || form == Form::Polyline ? readTiledPoints(shape) : nullptr;
    }
}

/// The size that a file declares for the image of `owner`, or 0.
Point declaredImageSize(const Node& owner) {
    const auto side = [&](const char* attribute, const char* member) {
        return (owner.isXml() ? owner["image"][attribute] : owner[member]).number(0, 0);
    };
    return {side("width", "imagewidth"), side("height", "imageheight")};
}

std::uint32_t countSheetTiles(const TiledTileset& tileset, Point image) {
    const auto fitting = [&](double room, double side) {
        return std::max(0.0, std::floor((room - tileset.margin + tileset.spacing) / (side + tileset.spacing)));
    };
    const double count = fitting(image.x, tileset.tileSize.x) * fitting(image.y, tileset.tileSize.y);
    return static_cast<std::uint32_t>(std::min<double>(count, UINT32_MAX));
}

}  // namespace

bool TiledTileset::has(std::uint32_t id, const ArtBuilder& art) const {
    if (!sheet) return tiles.contains(id);
    return !count || id < *count || id < countInImage(art).value_or(UINT32_MAX);
}

std::optional<std::uint32_t> TiledTileset::countInImage(const ArtBuilder& art) const {
    const std::optional<Point> size = sheet ? art.sizeOf(*sheet) : std::nullopt;
    return size ? std::optional(countSheetTiles(*this, *size)) : std::nullopt;
}

const TiledTile& TiledTileset::tile(std::uint32_t id) const {
    static const TiledTile plain;
    const auto found = tiles.find(id);
    return found == tiles.end() ? plain : found->second;
}

Point TiledTileset::savedSizeOf(std::uint32_t id) const {
    const Point own = tile(id).size;
    return own.x > 0 && own.y > 0 ? own : Point{std::max(tileSize.x, 1.0), std::max(tileSize.y, 1.0)};
}

Point TiledTileset::sizeOf(std::uint32_t id, const ArtBuilder& art) const {
    const TiledTile& own = tile(id);
    const std::optional<Point> whole = own.isWholeImage() ? art.sizeOf(*own.image) : std::nullopt;
    if (!whole) return savedSizeOf(id);
    return {own.source.width > 0 ? own.source.width : whole->x, own.source.height > 0 ? own.source.height : whole->y};
}

Sprite TiledTileRef::sprite(bool hexagonal) const {
    Sprite sprite{.offset = tileset->offset,
                  .keepAspect = tileset->keepAspect,
                  .transpose = !hexagonal && (flags & flippedDiagonally) != 0,
                  .flipX = (flags & flippedHorizontally) != 0,
                  .flipY = (flags & flippedVertically) != 0};
    if (hexagonal) sprite.spin = (flags & flippedDiagonally ? 60 : 0) + (flags & turnedBy120 ? 120 : 0);
    return sprite;
}

const ImageName* TiledTileRef::cut(Sprite& sprite, const ArtBuilder& art) const {
    std::uint32_t shown = tileset->tile(id).firstFrame.value_or(id);
    if (!tileset->has(shown, art)) shown = id;
    const TiledTile& tile = tileset->tile(shown);
    if (!tile.image) {
        sprite.source = {0, 0, tileset->tileSize.x, tileset->tileSize.y};
        sprite.cell = SheetCell{shown, tileset->margin, tileset->spacing};
        return tileset->sheet ? &*tileset->sheet : nullptr;
    }
    sprite.source = tile.source;
    if (shown != id) {
        // A frame is stretched to the tile that it animates.
        const Point size = tileset->sizeOf(id, art);
        sprite.size = {sprite.size.x != 0 ? sprite.size.x : size.x, sprite.size.y != 0 ? sprite.size.y : size.y};
    }
    return &*tile.image;
}

TiledTileRef TiledLibrary::findTile(const TiledTilesets& tilesets, std::uint32_t globalId, Span where,
                                    const std::function<std::string()>& place) const {
    const std::uint32_t number = globalId & ~tileFlags;
    if (number == 0) return {};
    std::string why = "no tileset of the map has it";
    if (auto found = tilesets.upper_bound(number); found != tilesets.begin()) {
        const auto& [first, tileset] = *--found;
        if (tileset->has(number - first, m_import.art())) return {tileset, number - first, globalId & tileFlags};
        const std::optional<std::uint32_t> count = tileset->countInImage(m_import.art());
        why = fmt::format("the tileset {}{}", inQuotes(tileset->name),
                          count ? " ends at " + std::to_string(first + *count - 1) : " has no such tile");
    }
    throw MapError{
        where, fmt::format("{} has the tile id {}, but {}", place(), number, why),
        "open the map in Tiled, replace the tiles that it marks as missing, and save the map and its tilesets"};
}

void TiledObject::project(const Affine& toScreen) {
    object.toWorld = toScreen.linear().then(Affine::turned(object.rotation)).then(Affine::moved(toScreen(position)));
}

std::optional<ImageName> TiledLibrary::readImage(const Node& owner) {
    const Node image = owner["image"];
    const Node path = owner.isXml() ? image["source"] : image;
    const std::optional<Color> key = (owner.isXml() ? image["trans"] : owner["transparentcolor"]).color();
    if (!path.text().empty()) return m_import.art().name(path, key);
    const Node data = owner.isXml() ? image["data"] : Node();
    if (!data) return std::nullopt;
    return ImageName{{m_import.loader().source(data.span().file).path, decodeBase64(data.text(), data.span()), key},
                     data.span()};
}

TiledTilesets TiledLibrary::readTilesets(const Node& owner) {
    std::vector<Node> references = owner.list("tileset", "tilesets");
    if (!owner.isXml() && owner["tileset"]) references.push_back(owner["tileset"]);
    TiledTilesets tilesets;
    for (const Node& reference : references) tilesets[reference["firstgid"].id(1)] = &readTileset(reference);
    return tilesets;
}

const TiledTileset& TiledLibrary::readTileset(const Node& reference) {
    const Node node = reference["source"] ? m_import.files().open(reference["source"]) : reference;
    const auto [entry, isNew] = m_tilesets.try_emplace({node.span().file, node.span().begin});
    TiledTileset& tileset = entry->second;
    if (!isNew) return tileset;
    if (!node.kind().empty() && node.kind() != "tileset") reference["source"].refuse("the path of a Tiled tileset");

    tileset.name = node["name"].text();
    m_import.declareTileset(tileset.name);
    tileset.sheet = readImage(node);
    const auto side = [&](const char* name) {
        return 1.0 * (tileset.sheet ? node.required(name) : node[name]).integer(0, tileset.sheet ? 1 : 0, limits::side);
    };
    tileset.tileSize = {side("tilewidth"), side("tileheight")};
    tileset.margin = node["margin"].integer(0, 0, limits::side);
    tileset.spacing = node["spacing"].integer(0, 0, limits::side);
    tileset.offset = {node["tileoffset"]["x"].number(), node["tileoffset"]["y"].number()};
    tileset.objectAnchor = anchorNamed(node["objectalignment"].text());
    tileset.drawsAtGridSize = node["tilerendersize"].text() == "grid";
    tileset.keepAspect = node["fillmode"].text() == "preserve-aspect-fit";
    if (tileset.sheet) {
        const std::uint32_t count = std::max(node["tilecount"].id(), countSheetTiles(tileset, declaredImageSize(node)));
        if (count > 0) tileset.count = count;
    }

    const Node grid = node["grid"];
    if (!node["tiles"].json().is(JsonKind::Object)) {
        for (const Node& tile : node.list("tile", "tiles")) readTile(tileset, tile, tile.required("id").id(), grid);
    }
    // Before Tiled 1.2, JSON held tiles and their properties in two objects, by id.
    for (const JsonMember tile : node["tiles"].json().members()) {
        readTile(tileset, Node(tile.value), Node(tile.name).id(), grid);
    }
    for (const JsonMember tile : node["tileproperties"].json().members()) {
        tileset.tiles[Node(tile.name).id()].properties = m_properties.read(Node(tile.value));
    }
    return tileset;
}

void TiledLibrary::readTile(TiledTileset& tileset, const Node& node, std::uint32_t id, const Node& grid) {
    TiledTile& tile = tileset.tiles[id];
    tile.span = node.span();
    tile.className = classNameOf(node);
    tile.properties = m_properties.read(node["properties"]);
    tile.collisionProperties = m_properties.read(node["objectgroup"]["properties"]);
    tile.image = readImage(node);
    if (tile.image) {
        tile.source = {node["x"].number(), node["y"].number(), node["width"].number(0, 0), node["height"].number(0, 0)};
        const Point whole = declaredImageSize(node);
        tile.size = {tile.source.width > 0 ? tile.source.width : whole.x,
                     tile.source.height > 0 ? tile.source.height : whole.y};
    }
    const std::vector<Node> frames = (node.isXml() ? node["animation"] : node).list("frame", "animation");
    if (!frames.empty()) tile.firstFrame = frames.front()["tileid"].id();

    Affine toTile;
    if (grid["orientation"].text() == "isometric") {
        Point cell{grid["width"].number(0, 0), grid["height"].number(0, 0)};
        if (cell.x < 1 || cell.y < 1) cell = tileset.savedSizeOf(id);
        toTile = isometricProjection(cell, 1);
        tile.gridHeight = cell.y;
    }
    for (const Node& shape : node["objectgroup"].list("object", "objects")) {
        if (shape["gid"]) continue;
        TiledObject object = readObject(shape, {});
        object.project(toTile);
        object.object.value = id;
        object.object.tileset = tileset.name;
        m_properties.inheritFromClass(object.object, ClassUse::Object);
        tile.shapes.push_back(std::move(object.object));
    }
}

const TiledObject& TiledLibrary::readTemplate(const Node& path) {
    const Node node = m_import.files().open(path);
    const auto [entry, isNew] = m_templates.try_emplace(node.span().file);
    if (entry->second) return *entry->second;
    if (!isNew) {
        throw MapError{path.span(), fmt::format("the template {} includes itself", inQuotes(path.text())),
                       "remove the \"template\" of the object in it", codes::includeCycle};
    }
    if (++m_templateDepth > limits::includeDepth) {
        throw MapError{path.span(), "templates include each other more than 16 deep", "", codes::limitExceeded};
    }
    entry->second = readObject(node.required("object"), readTilesets(node));
    --m_templateDepth;
    return *entry->second;
}

TiledObject TiledLibrary::readObject(const Node& node, const TiledTilesets& tilesets) {
    const bool hasTemplate = !node["template"].text().empty();
    TiledObject result = hasTemplate ? readTemplate(node["template"]) : TiledObject{};
    MapObject& object = result.object;
    object.span = node.span();
    if (!node["name"].text().empty()) object.name = node["name"].text();
    if (!classNameOf(node).empty()) object.className = classNameOf(node);
    result.position = {node["x"].number(), node["y"].number()};
    // Only a size with two sides replaces a template's.
    if (const Point size{node["width"].number(), node["height"].number()}; !hasTemplate || (size.x > 0 && size.y > 0)) {
        object.width = size.x;
        object.height = size.y;
    }
    object.rotation = node["rotation"].number(object.rotation);
    result.opacity = std::clamp(node["opacity"].number(result.opacity), 0.0, 1.0);
    result.visible = node["visible"].flag(result.visible);
    readTiledForm(object, node);
    if (const Node gid = node["gid"]; gid.id() != 0) {
        result.tile = findTile(tilesets, gid.id(), gid.span(), [] { return "this object"; });
    }
    if (auto own = m_properties.read(node["properties"]))
        object.properties.insert(object.properties.begin(), std::move(own));
    return result;
}

}  // namespace lightbake::maps
