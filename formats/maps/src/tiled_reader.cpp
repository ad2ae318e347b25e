#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>
#include <unordered_map>

#include "layer_data.hpp"
#include "map_formats.hpp"
#include "tiled_grid.hpp"
#include "tiled_placer.hpp"

namespace lightbake::maps {
namespace {

/// A layer that is not a group, with what it takes from the groups that hold it.
struct TiledLayer {
    Node node;
    MapLayer named;
    Point offset;
    Color tint;
    bool visible = true;

    [[nodiscard]] bool holdsTiles() const { return node.kind() == "layer" || node.kind() == "tilelayer"; }

    /// One for each `CellBlock`: the chunks, or else the layer itself.
    [[nodiscard]] std::vector<Node> parts() const {
        std::vector<Node> chunks = (node.isXml() ? node["data"] : node).list("chunk", "chunks");
        const Node data = node["data"];
        const bool isEmpty = !data || (data.isXml() && trimmed(data.text()).empty() && !data["tile"]);
        if (chunks.empty() && !isEmpty) chunks.push_back(node);
        return chunks;
    }
};

void collectTiledLayers(const Node& owner, const TiledLayer& outer, std::vector<TiledLayer>& layers) {
    for (const Node& node : owner.list(nullptr, "layers")) {
        const std::string_view kind = node.kind();
        TiledLayer layer = outer;
        layer.node = node;
        if (!layer.holdsTiles() && kind != "group" && kind != "objectgroup" && kind != "imagelayer") continue;
        layer.named.name = node["name"].text();
        layer.named.span = (node.isXml() || !node["name"] ? node : node["name"]).span();
        layer.visible = outer.visible && node["visible"].flag(true);
        layer.offset = outer.offset + Point{node["offsetx"].number(), node["offsety"].number()};
        if (kind == "imagelayer" && !node["offsetx"]) {
            // Before Tiled 0.15 an image layer had a position instead.
            layer.offset = layer.offset + Point{node["x"].number(), node["y"].number()};
        }
        // Tiled ignores a tint that lacks its #.
        const Color tint = node["tintcolor"].text().starts_with('#') ? *node["tintcolor"].color() : Color{};
        const auto opacity = static_cast<float>(std::clamp(node["opacity"].number(1), 0.0, 1.0));
        layer.tint = {outer.tint.r * tint.r, outer.tint.g * tint.g, outer.tint.b * tint.b,
                      outer.tint.a * tint.a * opacity};
        if (kind == "group") {
            layer.named.groups.push_back(layer.named.name);
            const std::size_t before = layers.size();
            collectTiledLayers(node, layer, layers);
            if (layers.size() > before) continue;  // An empty group stays, so that settings may still name it.
        }
        layers.push_back(std::move(layer));
    }
}

class TiledReader {
public:
    TiledReader(MapImport& import, const Node& map)
        : m_import(import),
          m_map(map),
          m_grid(map),
          m_classes(import, map.span().file),
          m_properties(import, m_classes),
          m_library(import, m_properties),
          m_placer(import, m_properties) {}

    void read() {
        std::vector<TiledLayer> layers;
        collectTiledLayers(m_map, {}, layers);
        for (const TiledLayer& layer : layers) {
            if (!layer.holdsTiles()) continue;
            for (const Node& part : layer.parts()) m_import.reserveCells(cellCount(blockOf(part)), part.span());
        }
        const bool infinite = m_map["infinite"].flag();
        if (!infinite) {
            setBounds(
                m_grid.boundsOf(0, 0, m_map.required("width").integer(0, 1), m_map.required("height").integer(0, 1)),
                layers);
        }
        m_import.setTileSize(std::min(m_grid.tileSize.x, m_grid.tileSize.y));
        if (m_grid.orientation == TiledGrid::Orientation::Unknown) refuseOrientation(m_map["orientation"]);
        if (!m_import.settings().project.text.empty()) m_classes.load();
        for (const auto& properties :
             {m_properties.ofClass(m_map["class"].text(), ClassUse::Map), m_properties.read(m_map["properties"])}) {
            if (properties) m_import.takeMapProperties(*properties);
        }
        m_tilesets = m_library.readTilesets(m_map);

        for (const TiledLayer& layer : layers) readLayer(layer);
        if (infinite) {
            const CellRect used = m_used.value_or(CellRect{0, 0, 1, 1});
            setBounds(m_grid.boundsOf(used.left, used.top, used.right - used.left, used.bottom - used.top), layers);
        }
        // Only now is the picture known, which an image that repeats fills.
        for (const TiledLayer& layer : layers) {
            if (layer.node.kind() == "imagelayer") traceImageLayer(layer);
        }
        addBackgroundColor();
    }

private:
    static CellBlock blockOf(const Node& part) {
        // An infinite map's JSON may hold a layer in one piece, which then says where it starts.
        return {part["x"].integer() + part["startx"].integer(), part["y"].integer() + part["starty"].integer(),
                part.required("width").integer(0, 0), part.required("height").integer(0, 0)};
    }
    static std::uint64_t cellCount(const CellBlock& block) {
        return static_cast<std::uint64_t>(block.width) * block.height;
    }

    /// As in the pictures of Tiled 1.8, the map grows to hold its layers' offsets.
    void setBounds(const Rect& cells, const std::vector<TiledLayer>& layers) {
        Point low;
        Point high;
        for (const TiledLayer& layer : layers) {
            if (layer.node.kind() == "group") continue;
            low = {std::min(low.x, std::floor(layer.offset.x)), std::min(low.y, std::floor(layer.offset.y))};
            high = {std::max(high.x, std::ceil(layer.offset.x)), std::max(high.y, std::ceil(layer.offset.y))};
        }
        m_import.setBounds(
            {cells.x + low.x, cells.y + low.y, cells.width + high.x - low.x, cells.height + high.y - low.y},
            m_map["width"] ? m_map["width"].span() : m_map.span());
    }

    void refuseOrientation(const Node& name) {
        const std::string what = "the orientation " + inQuotes(name.text());
        m_import.art().addProblem(name.span(), "cannot draw a map with " + what, "use --light-only");
        m_import.loader().warning(codes::badMap, name.span(),
                                  what + " is unknown, so lights and walls are placed as on an orthogonal map");
    }

    void readLayer(const TiledLayer& layer) {
        const bool drawn = m_import.enter(layer.named, layer.visible && layer.tint.a > 0);
        ArtLayer art{.tint = layer.tint};
        if (layer.holdsTiles()) readTiles(layer, drawn ? &art : nullptr);
        if (layer.node.kind() == "objectgroup") readObjects(layer, drawn ? &art : nullptr);
        if (layer.node.kind() == "imagelayer") readImageLayer(layer, drawn ? &art : nullptr);
        if (art.blocks.empty() && art.stamps.empty()) return;

        const Node mode = layer.node["mode"];
        if (mode.text() == "add") art.blend = LayerBlend::Add;
        if (mode.text() == "multiply") art.blend = LayerBlend::Multiply;
        if (mode.text() == "screen") art.blend = LayerBlend::Screen;
        if (art.blend == LayerBlend::Normal && mode.text("normal") != "normal") {
            m_import.art().addProblem(mode.span(), "cannot draw the blend mode " + inQuotes(mode.text()),
                                      orHide("use normal, add, multiply or screen", layer.named));
        }
        m_import.addArt(std::move(art));
    }

    [[nodiscard]] bool isHexagonal() const { return m_grid.orientation == TiledGrid::Orientation::Hexagonal; }

    void readTiles(const TiledLayer& layer, ArtLayer* art) {
        CellLayer cells{m_grid.cells, m_grid.outline};
        cells.grid.origin = Affine::moved(layer.offset)(cells.grid.origin);
        const Node packing = layer.node.isXml() ? layer.node["data"] : layer.node;
        for (const Node& part : layer.parts()) {
            CellBlock& block = cells.blocks.emplace_back(blockOf(part));
            const Node data = part.kind() == "chunk" ? part : part.required("data");
            block.cells = decodeCells(data, cellCount(block), packing["encoding"], packing["compression"]);
        }

        std::vector<std::uint32_t> sprites;
        std::unordered_map<std::uint32_t, std::uint32_t> kinds;
        forEachCell(cells, [&](std::uint32_t& cell, int column, int row) {
            const auto [kind, isNew] = kinds.try_emplace(cell, 0);
            if (isNew) {
                const TiledTileRef tile = m_library.findTile(m_tilesets, cell, layer.named.span, [&] {
                    return fmt::format("cell {},{} of {}", column, row, inQuotes(layer.named.name));
                });
                if (tile.tileset) kind->second = addKind(cells, tile, layer, art ? &sprites : nullptr);
            }
            cell = kind->second;
            if (cell != 0) noteUsed(column, row);
        });
        m_import.addCells(cells);
        if (!art || sprites.empty()) return;
        forEachCell(cells, [&](std::uint32_t& cell, int, int) { cell = sprites[cell - 1] + 1; });
        art->grid = cells.grid;
        art->order = m_grid.order;
        art->blocks = std::move(cells.blocks);
    }

    /// Returns the cell value for this tile.
    std::uint32_t addKind(CellLayer& cells, const TiledTileRef& tile, const TiledLayer& layer,
                          std::vector<std::uint32_t>* sprites) {
        Sprite sprite = tile.sprite(isHexagonal());
        sprite.anchor = {0, 1};
        if (tile.tileset->drawsAtGridSize) sprite.size = m_grid.tileSize;
        MapObject& kind = cells.kinds.emplace_back(MapObject{layer.named.span});
        m_placer.place(kind, tile, sprite, {}, ClassUse::Tile);
        if (sprites) sprites->push_back(m_placer.addSprite(tile, sprite, layer.named));
        return static_cast<std::uint32_t>(cells.kinds.size());
    }

    /// An infinite map is as large as the squares of 16 cells that hold a tile.
    void noteUsed(int column, int row) {
        const CellRect square{column & ~15, row & ~15, (column & ~15) + 16, (row & ~15) + 16};
        const CellRect used = m_used.value_or(square);
        m_used = {std::min(used.left, square.left), std::min(used.top, square.top), std::max(used.right, square.right),
                  std::max(used.bottom, square.bottom)};
    }

    void readObjects(const TiledLayer& layer, ArtLayer* art) {
        const Affine toScreen = m_grid.objectsToScreen.then(Affine::moved(layer.offset));
        std::vector<std::pair<double, Stamp>> stamps;
        for (const Node& node : layer.node.list("object", "objects")) {
            TiledObject placed = m_library.readObject(node, m_tilesets);
            placed.project(toScreen);
            if (const TiledTileset* tileset = placed.tile.tileset) {
                Sprite sprite = placed.tile.sprite(isHexagonal());
                const bool isometric = m_grid.orientation == TiledGrid::Orientation::Isometric;
                sprite.anchor = tileset->objectAnchor.value_or(Point{isometric ? 0.5 : 0, 1});
                if (placed.object.width != 0) sprite.size.x = placed.object.width;
                if (placed.object.height != 0) sprite.size.y = placed.object.height;
                sprite.rotation = placed.object.rotation;
                sprite.tint.a = static_cast<float>(placed.opacity);
                const Point position = toScreen(placed.position);
                m_placer.place(placed.object, placed.tile, sprite, position, ClassUse::Object);
                if (art && placed.visible)
                    stamps.push_back(
                        {placed.position.y, {m_placer.addSprite(placed.tile, sprite, layer.named), position}});
            } else {
                m_properties.inheritFromClass(placed.object, ClassUse::Object);
            }
            m_import.addObject(std::move(placed.object));
        }
        if (layer.node["draworder"].text() != "index")
            std::ranges::stable_sort(stamps, {}, &std::pair<double, Stamp>::first);
        for (const auto& stamp : stamps) art->stamps.push_back(stamp.second);
    }

    void readImageLayer(const TiledLayer& layer, ArtLayer* art) {
        const std::optional<ImageName> image = m_library.readImage(layer.node);
        if (!image || !art) return;
        art->stamps.push_back({m_import.art().addSprite(spriteOfImage(layer), *image, layer.named), layer.offset});
    }

    static Sprite spriteOfImage(const TiledLayer& layer) {
        const auto repeat = [&](const char* name) { return layer.node[name].flag() ? Sprite::endless : 0; };
        return {.repeat = {repeat("repeatx"), repeat("repeaty")}};
    }

    void traceImageLayer(const TiledLayer& layer) {
        m_import.enter(layer.named);
        m_import.noteImageLayer(layer.named);
        const std::optional<ImageName> image = m_import.tracesArt() ? m_library.readImage(layer.node) : std::nullopt;
        if (!image) return;
        MapObject object{.span = layer.named.span,
                         .className = layer.node["class"].text(),
                         .art = {{spriteOfImage(layer), &*image, layer.offset}},
                         .artRole = ArtRole::OnlyArt};
        if (auto own = m_properties.read(layer.node["properties"])) object.properties.push_back(std::move(own));
        m_import.addObject(std::move(object));
    }

    /// It comes last, since it starts where the picture does.
    void addBackgroundColor() {
        // Tiled ignores an invalid colour.
        const std::string_view text = m_map["backgroundcolor"].text();
        const std::optional<Color> hex = hexColor(text, true);
        const std::optional<Color> color = hex ? hex : parseColor(text).color;
        if (!color || !m_import.enter({.name = "@background"}, color->a > 0)) return;
        ArtLayer layer;
        layer.stamps.push_back({m_import.art().addSprite({.size = {limits::side, limits::side}, .tint = *color}),
                                m_import.loader().result().level.origin});
        m_import.addArt(std::move(layer));
        MapArt& art = m_import.art().art();
        std::rotate(art.layers.begin(), art.layers.end() - 1, art.layers.end());
        art.opaque = color->a == 1;
    }

    MapImport& m_import;
    Node m_map;
    TiledGrid m_grid;
    TiledClasses m_classes;
    TiledProperties m_properties;
    TiledLibrary m_library;
    TilePlacer m_placer;
    TiledTilesets m_tilesets;
    std::optional<CellRect> m_used;
};

}  // namespace

void readTiled(MapImport& import, const Node& map) {
    TiledReader(import, map).read();
}

}  // namespace lightbake::maps
