#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/text.hpp>
#include <tuple>

#include "layer_data.hpp"
#include "ldtk_art.hpp"
#include "ldtk_fields.hpp"
#include "map_formats.hpp"

namespace lightbake::maps {
namespace {

struct LdtkLevel {
    Node node;
    std::string name;      ///< The shortest name that is unique.
    std::string fullName;  ///< With its world's.
};

std::vector<LdtkLevel> ldtkLevels(const Node& project) {
    std::vector<Node> worlds = project.list("worlds");
    worlds.insert(worlds.begin(), project);
    std::vector<LdtkLevel> levels;
    std::map<std::string, int> uses;
    for (const Node& world : worlds) {
        for (const Node& level : world.list("levels")) {
            const std::string name(level.required("identifier").text());
            levels.push_back({level, name, std::string(world["identifier"].text("World")) + '/' + name});
            ++uses[lowerCase(name)];
        }
    }
    for (LdtkLevel& level : levels) {
        if (uses[lowerCase(level.name)] > 1) level.name = level.fullName;
    }
    return levels;
}

Node chooseLdtkLevel(MapImport& import, const Node& project) {
    const std::vector<LdtkLevel> levels = ldtkLevels(project);
    if (levels.empty()) throw MapError{Span{project.span().file}, "the project has no levels"};
    std::vector<std::string>& names = import.survey().levels;
    if (levels.size() > 1) std::ranges::transform(levels, std::back_inserter(names), &LdtkLevel::name);

    SourceName wanted = import.settings().level;
    if (const std::string& option = import.loader().options().mapLevel; !option.empty()) wanted = {option, {}};
    // Two levels may differ only in letter case.
    auto chosen = std::ranges::find_if(levels, [&](const LdtkLevel& level) {
        if (wanted.text.empty()) return levels.size() == 1;
        return wanted.text == level.name || wanted.text == level.fullName || wanted.text == level.node["iid"].text();
    });
    if (chosen == levels.end() && !wanted.text.empty()) {
        chosen = std::ranges::find_if(levels, [&](const LdtkLevel& level) {
            return equalsIgnoringCase(wanted.text, level.name) || equalsIgnoringCase(wanted.text, level.fullName);
        });
    }
    if (chosen != levels.end()) {
        import.loader().result().level.map.level = chosen->name;
        return chosen->node;
    }
    const std::string known = "its levels are " + (names.empty() ? levels.front().name : listed(names, 40));
    if (!wanted.text.empty()) {
        throw MapError{wanted.span, "the project has no level " + inQuotes(wanted.text), known, codes::badValue};
    }
    throw MapError{import.settings().file.span,
                   fmt::format("the project has {} levels, and none is chosen", levels.size()),
                   fmt::format("{}{}, or {}", known,
                               import.loader().advice("; set LoadOptions::mapLevel", "; add --level " + names.front()),
                               import.settings().showSetting(R"("level": )" + jsonString(names.front()))),
                   codes::missingKey};
}

std::vector<Node> ldtkLevelNodes(const Node& project) {
    std::vector<Node> nodes;
    std::ranges::transform(ldtkLevels(project), std::back_inserter(nodes), &LdtkLevel::node);
    return nodes;
}

/// Definitions of one kind. A project that was merged or generated may use a uid again in another kind.
class LdtkDefinitions {
public:
    explicit LdtkDefinitions(const std::vector<Node>& definitions) {
        for (const Node& definition : definitions) m_byUid[definition["uid"].id()] = definition;
    }

    /// An empty node if the project has lost the definition, which loses only editor hints.
    [[nodiscard]] Node find(const Node& uid) const {
        const auto found = uid ? m_byUid.find(uid.id()) : m_byUid.end();
        return found == m_byUid.end() ? Node() : found->second;
    }

private:
    std::map<std::uint32_t, Node> m_byUid;
};

class LdtkReader {
public:
    LdtkReader(MapImport& import, const Node& project)
        : m_import(import),
          m_project(project),
          m_art(import, project.required("defs")),
          m_fields(import, project["defs"], ldtkLevelNodes(project)),
          m_layers(project["defs"].list("layers")),
          m_entities(project["defs"].list("entities")) {
        for (const Node& entity : project["defs"].list("entities")) import.declareClass(entity["identifier"].text());
    }

    void read() {
        const Node entry = chooseLdtkLevel(m_import, m_project);
        const Node path = entry["externalRelPath"];
        const Node level = path && !entry["layerInstances"] ? m_import.files().open(path) : entry;
        m_import.setBounds(
            {0, 0, 1.0 * level.required("pxWid").integer(0, 1), 1.0 * level.required("pxHei").integer(0, 1)},
            level["pxWid"].span());

        std::vector<Node> layers = level.required("layerInstances").list(nullptr);
        double tileSize = m_project["defaultGridSize"].number(16, 1);
        for (const Node& layer : layers) {
            if (layer["__type"].text() == "IntGrid") tileSize = layer.required("__gridSize").number(0, 1);
        }
        m_import.setTileSize(tileSize);
        m_import.takeMapProperties(m_fields.readLevel(level));

        m_art.addBackground(level, entry);
        std::reverse(layers.begin(), layers.end());
        for (const Node& layer : layers) readLayer(layer);
    }

private:
    /// A cell holds a tile's two flip bits above its id.
    static constexpr int flipShift = 30;

    void readLayer(const Node& node) {
        const Node definition = m_layers.find(node["layerDefUid"]);
        const Node name = node.required("__identifier");
        const double size = node.required("__gridSize").integer(0, 1, limits::side);
        const Point offset{node["__pxTotalOffsetX"].number(), node["__pxTotalOffsetY"].number()};
        const bool isIntGrid = node["__type"].text() == "IntGrid";

        std::map<std::uint32_t, IntGridValue> values = readValues(definition);
        MapLayer layer{.name = name.text(), .span = name.span()};
        layer.hasWallValue = std::any_of(values.begin(), values.end(), [](const auto& value) {
            return isWallWord(value.second.name) || isWallWord(value.second.group);
        });
        const bool drawn = m_import.enter(layer, node["visible"].flag(true));
        ArtLayer art{.tint = {1, 1, 1, static_cast<float>(node["__opacity"].number(1, 0, 1))}};

        const std::vector<Node> tiles = node.list(node["__type"].text() == "Tiles" ? "gridTiles" : "autoLayerTiles");
        if (drawn) m_art.addTiles(art, layer, node, definition, tiles, offset);
        for (const Node& entity : node.list("entityInstances"))
            readEntity(entity, layer, size, offset, drawn ? &art : nullptr);

        CellLayer cells{{offset, {size, 0}, {0, size}}, {{0, 0}, {size, 0}, {size, size}, {0, size}}};
        if (isIntGrid || !tiles.empty()) cells.blocks.push_back(readBlock(node, tiles, size, isIntGrid));
        const std::string_view tileset = m_art.nameOfTileset(node["__tilesetDefUid"]);
        const bool isTraced = m_import.tracesArt() && !tiles.empty() && node["__tilesetDefUid"];
        if (isTraced) traceTiles(node, definition, tiles, cells, isIntGrid ? &values : nullptr);
        std::map<std::uint32_t, std::uint32_t> kinds;
        forEachCell(cells, [&](std::uint32_t& cell, int, int) {
            const auto [kind, isNew] = kinds.try_emplace(cell, static_cast<std::uint32_t>(kinds.size() + 1));
            if (isNew) {
                const std::uint32_t flips = isIntGrid ? 0 : cell >> flipShift;
                cells.kinds.push_back({.span = layer.span,
                                       .form = Form::Tile,
                                       .width = size,
                                       .height = size,
                                       .turn = TileTurn({.flipX = (flips & 1) != 0, .flipY = (flips & 2) != 0}),
                                       .isArt = !isIntGrid,
                                       .artRole = isTraced ? ArtRole::WithoutArt : ArtRole::Whole,
                                       .tileset = tileset,
                                       .value = isIntGrid ? cell : cell - (flips << flipShift) - 1,
                                       .valueName = values[cell].name,
                                       .valueGroup = values[cell].group});
            }
            cell = kind->second;
        });
        m_import.addCells(cells);

        // With no tileset, the editor shows each value by its colour.
        if (drawn && isIntGrid && !node["__tilesetDefUid"]) {
            const auto first = static_cast<std::uint32_t>(m_import.art().art().sprites.size());
            for (const MapObject& kind : cells.kinds)
                m_import.art().addSprite({.size = {size, size}, .tint = values[*kind.value].color});
            forEachCell(cells, [&](std::uint32_t& cell, int, int) { cell += first; });
            art.grid = cells.grid;
            art.blocks = std::move(cells.blocks);
        }
        if (drawn) m_import.addArt(std::move(art));
    }

    struct IntGridValue {
        std::string_view name;
        std::string_view group;
        Color color;
    };

    /// Tiles may be stacked and lie off the grid, so each depth of the stacks is a grid of its own, in which a tile's
    /// offset is part of its kind. In an IntGrid, with its `values`, a tile has the value of its cell.
    void traceTiles(const Node& node, const Node& definition, const std::vector<Node>& tiles, const CellLayer& grid,
                    std::map<std::uint32_t, IntGridValue>* values) {
        const CellBlock& block = grid.blocks.front();
        if (block.cells.empty()) return;
        const double size = grid.grid.columnStep.x;
        using KindKey = std::tuple<std::size_t, double, double, bool, bool, double, double, std::uint32_t>;
        std::map<KindKey, std::uint32_t> kinds;
        std::vector<CellLayer> stack;
        std::vector<std::uint32_t> depths(block.cells.size());
        m_art.forEachTile(node, definition, tiles, {}, [&](const Node& tile, ArtPiece piece) {
            const Point place = ldtkPair(tile["px"]);
            const int column = std::clamp(cellAt(place.x, size), 0, block.width - 1);
            const int row = std::clamp(cellAt(place.y, size), 0, block.height - 1);
            const std::size_t cell = static_cast<std::size_t>(row) * block.width + column;
            const std::size_t depth = depths[cell]++;
            if (depth == stack.size()) {
                m_import.reserveCells(depths.size(), tile.span());
                stack.push_back({grid.grid, grid.outline, {{0, 0, block.width, block.height}}});
                stack.back().blocks.front().cells.resize(depths.size());
            }
            piece.position = piece.position - Point{column * size, row * size};
            const Sprite& sprite = piece.sprite;
            const std::uint32_t value = values ? block.cells[cell] : tile["t"].id();
            CellLayer& layer = stack[depth];
            const auto [kind, isNew] = kinds.try_emplace({depth, sprite.source.x, sprite.source.y, sprite.flipX,
                                                          sprite.flipY, piece.position.x, piece.position.y, value},
                                                         static_cast<std::uint32_t>(layer.kinds.size() + 1));
            if (isNew) {
                const IntGridValue named = values ? (*values)[value] : IntGridValue{};
                layer.kinds.push_back({.span = node["__identifier"].span(),
                                       .art = {piece},
                                       .artRole = ArtRole::OnlyArt,
                                       .tileset = m_art.nameOfTileset(node["__tilesetDefUid"]),
                                       .value = value,
                                       .valueName = named.name,
                                       .valueGroup = named.group});
            }
            layer.blocks.front().cells[cell] = kind->second;
        });
        for (CellLayer& layer : stack) m_import.addCells(layer);
    }

    static int cellAt(double position, double size) { return static_cast<int>(std::floor(position / size + 0.5)); }

    static std::map<std::uint32_t, IntGridValue> readValues(const Node& definition) {
        std::map<std::uint32_t, std::string_view> groups;
        for (const Node& group : definition.list("intGridValuesGroups"))
            groups[group["uid"].id()] = group["identifier"].text();
        std::map<std::uint32_t, IntGridValue> values;
        if (definition["__type"].text() != "IntGrid") return values;
        for (const Node& value : definition.list("intGridValues")) {
            values[value.required("value").id()] = {value["identifier"].text(), groups[value["groupUid"].id()],
                                                    value["color"].color().value_or(Color{})};
        }
        return values;
    }

    /// An IntGrid's values, or else one more than the id of each cell's top tile, with its flips.
    CellBlock readBlock(const Node& node, const std::vector<Node>& tiles, double size, bool isIntGrid) {
        CellBlock block{0, 0, node.required("__cWid").integer(0, 0), node.required("__cHei").integer(0, 0)};
        const std::uint64_t count = static_cast<std::uint64_t>(block.width) * block.height;
        m_import.reserveCells(count, node["__cWid"].span());
        if (isIntGrid) {
            block.cells = decodeCells(node.required("intGridCsv"), count);
            return block;
        }
        block.cells.resize(count);
        for (const Node& tile : tiles) {
            const Point place = ldtkPair(tile.required("px"));
            const int column = cellAt(place.x, size);
            const int row = cellAt(place.y, size);
            if (column < 0 || row < 0 || column >= block.width || row >= block.height) continue;
            block.cells[static_cast<std::size_t>(row) * block.width + column] =
                static_cast<std::uint32_t>(tile["t"].integer(0, 0, (1 << flipShift) - 2) + 1) |
                static_cast<std::uint32_t>(tile["f"].integer(0, 0, 3)) << flipShift;
        }
        return block;
    }

    void readEntity(const Node& entity, const MapLayer& layer, double gridSize, Point offset, ArtLayer* art) {
        const Node definition = m_entities.find(entity["defUid"]);
        const Point position = Affine::moved(offset)(ldtkPair(entity.required("px")));
        const Point pivot = ldtkPair(entity.required("__pivot"));
        const Point size{entity["width"].number(0, 0), entity["height"].number(0, 0)};
        const Rect box{position.x - size.x * pivot.x, position.y - size.y * pivot.y, size.x, size.y};
        auto properties = std::make_shared<PropertyList>(m_fields.readEntity(entity, gridSize));
        std::vector<const MapProperty*> fields;
        for (const MapProperty& field : *properties) fields.push_back(&field);

        // The size of an entity that cannot be resized is only its icon's. LDtk draws a ring round the pivot.
        const bool resizable = definition["resizableX"].flag() || definition["resizableY"].flag();
        const bool shinesFromPivot = !resizable || hasRingAsRadius(fields, m_import.settings());
        if (resizable) {
            const Point start = shinesFromPivot ? position : Point{box.x + size.x / 2, box.y + size.y / 2};
            m_fields.setRoutes(*properties, entity,
                               {(start.x - offset.x) / gridSize - 0.5, (start.y - offset.y) / gridSize - 0.5},
                               gridSize);
        } else if (entity["__grid"]) {
            m_fields.setRoutes(*properties, entity, ldtkPair(entity["__grid"]), gridSize);
        }
        MapObject object{.span = entity.span(),
                         .className = entity.required("__identifier").text(),
                         .form = definition["renderMode"].text() == "Ellipse" ? Form::Ellipse : Form::Rectangle,
                         .width = size.x,
                         .height = size.y,
                         .toWorld = Affine::moved({box.x, box.y}),
                         .lightPlace = shinesFromPivot ? std::optional(position) : std::nullopt,
                         .properties = {properties},
                         .isArt = static_cast<bool>(entity["__tile"])};
        for (const MapProperty& field : *properties) {
            const auto* text = std::get_if<std::string_view>(&field.content);
            if (text && equalsIgnoringCase(field.name, "name")) object.name = *text;
        }
        object.tileset = m_art.nameOfTileset(entity["__tile"]["tilesetUid"]);
        const std::vector<ArtPiece> pieces =
            art || m_import.tracesArt() ? m_art.piecesOfEntity(entity, definition, box) : std::vector<ArtPiece>();
        if (m_import.tracesArt()) object.art = pieces;
        m_import.addObject(std::move(object));
        if (!art) return;
        for (const ArtPiece& piece : pieces)
            art->stamps.push_back({m_import.art().addSprite(piece.sprite, *piece.image, layer), piece.position});
    }

    MapImport& m_import;
    Node m_project;
    LdtkArt m_art;
    LdtkFields m_fields;
    LdtkDefinitions m_layers;
    LdtkDefinitions m_entities;
};

}  // namespace

std::vector<std::string> ldtkLevelNames(const Node& project) {
    std::vector<std::string> names;
    for (LdtkLevel& level : ldtkLevels(project)) names.push_back(std::move(level.name));
    return names;
}

void readLdtk(MapImport& import, const Node& project) {
    LdtkReader(import, project).read();
}

}  // namespace lightbake::maps
