#include "map_import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/parse_color.hpp>
#include <lightbake/reading/level_assembly.hpp>
#include <lightbake/text.hpp>
#include <unordered_map>
#include <unordered_set>

#include "cell_union.hpp"
#include "map_walls.hpp"

namespace lightbake::maps {
namespace {

[[noreturn]] void pastMapLimit(Span where, std::string message) {
    throw MapError{where, std::move(message), "", codes::limitExceeded};
}

void checkLightCount(std::size_t count, Span where) {
    if (count > limits::lights) pastMapLimit(where, "the map has more than 1,000,000 lights");
}

std::optional<Color> ambientOf(Loader& loader, const MapProperty& property) {
    if (const auto* color = std::get_if<Color>(&property.content)) return *color;
    // New Tiled properties default to text. Text that is not a colour may well name a sound.
    const auto* text = std::get_if<std::string_view>(&property.content);
    if (!text || !trimmed(*text).starts_with('#')) return std::nullopt;
    std::optional<Color> color = hexColor(*text, property.alphaFirst);
    if (!color) color = parseColor(trimmed(*text)).color;
    if (!color) {
        loader.warning(codes::noEffect, property.span,
                       inQuotes(*text) + " is not a colour, so it sets no ambient light");
    }
    return color;
}

}  // namespace

MapImport::MapImport(Loader& loader, const MapSettings& settings, MapSurvey& survey)
    : m_loader(loader),
      m_settings(settings),
      m_survey(survey),
      m_files(loader),
      m_art(loader),
      m_picker(loader, settings, survey),
      m_lightMaker(loader, settings, survey),
      m_artShapes(loader) {}

void MapImport::setBounds(const Rect& bounds, Span where) {
    if (bounds.width > limits::side || bounds.height > limits::side) {
        pastMapLimit(where, fmt::format("the map is {} by {} pixels, and a side may be at most 131,072",
                                        jsonNumber(bounds.width), jsonNumber(bounds.height)));
    }
    if (std::max(std::abs(bounds.x), std::abs(bounds.y)) > limits::coordinate) {
        pastMapLimit(where, "the map lies past the limit of 1,000,000 for a coordinate");
    }
    Level& level = m_loader.result().level;
    if (level.size) return;
    level.size = Size{std::max(1, static_cast<int>(bounds.width)), std::max(1, static_cast<int>(bounds.height))};
    if (level.background.empty()) level.origin = {bounds.x, bounds.y};
}

void MapImport::setAmbient(Color ambient) {
    if (!m_loader.result().origins.level.find("ambient")) m_loader.result().level.settings.ambient = ambient;
}

void MapImport::setTileSize(double pixels) {
    m_tileSize = pixels;
    const Origin& written = m_loader.result().origins.level;
    Settings& settings = m_loader.result().level.settings;
    if (!written.find("wall_light_depth"))
        settings.wallLightDepth = static_cast<float>(std::min(pixels / 2, limits::reach));
    if (!written.find("wall_height") && pixels > 0)
        settings.wallHeight = static_cast<float>(std::min(2 * pixels, limits::height));
}

void MapImport::takeMapProperties(const PropertyList& properties) {
    const Origin& written = m_loader.result().origins.level;
    const auto noteSet = [this](std::string_view key, Span where) {
        m_foundLevelKeys.erase(key);
        if (m_foundClassFiles.contains(where.file)) m_foundLevelKeys.emplace(key, where);
    };
    const MapProperty* ofSun = nullptr;
    bool hasIntensity = written.find("sun") != nullptr;
    for (const MapProperty& property : properties) {
        // An export holds what its map gave, and leaves out what is at its default.
        const Key* key = keyOfProperty(property.name, Scope::Level);
        if (key && key->isNewer && !written.find(key->name) && !written.find("checksum")) {
            Origin unkept;
            const bool isSet = m_lightMaker.setOtherKey(*key, property, &m_loader.result().level, unkept);
            if (isSet) noteSet(key->name, property.span);
            if (isSet && key->name.starts_with("sun.")) ofSun = &property;
            hasIntensity = hasIntensity || key->name == "sun.intensity";
        }
        const auto color = equalsIgnoringCase(property.name, "ambient") ? ambientOf(m_loader, property) : std::nullopt;
        if (!color || written.find("ambient")) continue;
        setAmbient(*color);
        noteSet("ambient", property.span);
    }
    if (ofSun && !hasIntensity && !hasSun(m_loader.result().level.settings)) {
        m_loader.warning(codes::noEffect, ofSun->span, "there is no sun for " + inQuotes(ofSun->name) + " to change",
                         R"(give the map a property "sun", with its intensity)");
    }
}

MapProperty::Content MapImport::keepList(std::string json) {
    if (json == "[]") return {};
    return keep(std::move(json));
}

MapProperty::Content MapImport::contentOf(JsonValue value) {
    return value.is(JsonKind::Array) ? keepList(value.compact()) : contentOfJson(value);
}

void MapImport::reserveCells(std::uint64_t count, Span where) {
    m_cells += count;
    if (m_cells > limits::tileCells)
        pastMapLimit(where, "the map's layers have more than 268,435,456 tile cells in all");
}

bool MapImport::enter(const MapLayer& layer, bool visible) {
    m_layer = layer;
    m_picker.enter(layer);
    m_tileParts.clear();
    m_tallies.push_back({layer.name});
    return visible && m_loader.options().needsArt && !m_picker.hides(layer);
}

void MapImport::addArt(ArtLayer art) {
    art.isUnlit = m_picker.leavesUnlit(m_layer);
    m_art.art().layers.push_back(std::move(art));
}

std::vector<const MapProperty*> MapImport::propertiesOf(const MapObject& object) {
    std::vector<const MapProperty*> properties;
    std::unordered_set<std::string_view> names;
    for (const auto& list : object.properties) {
        m_propertyCost += list->size() * 4;
        for (const MapProperty& property : *list) {
            if (object.properties.size() == 1 || names.insert(property.name).second) properties.push_back(&property);
            m_propertyCost += property.name.size();
        }
    }
    if (object.points) m_propertyCost += object.points->size() * 4;
    spendOnProperties({}, object.span);
    return properties;
}

/// Inheritance can multiply a small file's properties, so their total is capped at the limit for one text file.
void MapImport::spendOnProperties(Properties properties, Span where) {
    for (const MapProperty* property : properties) {
        const auto* text = std::get_if<std::string_view>(&property->content);
        m_propertyCost += property->name.size() + std::max(property->json.size(), text ? text->size() : 0);
    }
    if (m_propertyCost > limits::textBytes) {
        pastMapLimit(where,
                     "with what they inherit, the map's objects have more than 256 MiB of properties and points");
    }
}

void MapImport::noteFoundDefaults(Properties properties, Span where) {
    const auto isFound = [&](const MapProperty* property) { return m_foundClassFiles.contains(property->span.file); };
    if (!m_takesFoundDefaults && std::ranges::any_of(properties, isFound)) m_takesFoundDefaults = where;
}

/// A game that ships without the project, or in an archive, can detect its absence only if the level names it.
void MapImport::askToNameProject() {
    if (!m_takesFoundDefaults && m_foundLevelKeys.empty()) return;
    const bool isError = m_takesFoundDefaults && m_settings.file.span;
    m_loader.report(
        isError ? Severity::Error : Severity::Warning, codes::missingKey,
        m_takesFoundDefaults ? *m_takesFoundDefaults : m_foundLevelKeys.begin()->second,
        fmt::format("{} takes its class's defaults from {}, which nothing names, so a shipped game would not get them",
                    m_takesFoundDefaults ? "this" : "the map", inQuotes(m_survey.project)),
        m_settings.showSetting(R"("project": )" + jsonString(m_survey.project)));
}

const MapImport::TileParts& MapImport::partsOf(const std::vector<MapObject>& shapes) {
    const auto [entry, isNew] = m_tileParts.try_emplace(&shapes);
    TileParts& parts = entry->second;
    if (!isNew) return parts;
    m_propertyCost += shapes.size() * 16;
    for (const MapObject& shape : shapes) {
        ShapeLight light{&shape, propertiesOf(shape)};
        const bool isLight = m_picker.isLightShape(shape, light.properties, light.filters);
        if (isLight) parts.lights.push_back(light);
        if (isLight || isLightClass(shape.className)) {
            parts.lightsIfTileIsOne.push_back(light);
        } else if (outlineOf(shape, shape.toWorld)) {
            std::ranges::move(m_evenOdd.solidsOf(shape), std::back_inserter(parts.collision));
        }
    }
    return parts;
}

MapImport::Picked MapImport::pick(MapObject& object, bool isCell) {
    const TileParts* parts = object.shapes ? &partsOf(*object.shapes) : nullptr;
    object.collision = parts && !parts->collision.empty() ? &parts->collision : nullptr;
    Picked picked{propertiesOf(object)};
    picked.roles = m_picker.rolesOf(m_layer, object, picked.properties, isCell);
    if (parts) picked.shapeLights = picked.roles.isLight ? parts->lightsIfTileIsOne : parts->lights;
    return picked;
}

MapImport::PartsUsed MapImport::partsUsed(MapObject object, bool isCell) {
    const Picked picked = pick(object, isCell);
    const bool isShapedWall = picked.roles.isWall && !picked.roles.isTraced;
    const bool usesBox =
        (isShapedWall && !object.collision) || picked.roles.is(Scope::Zone) || picked.roles.is(Scope::Area);
    return {.center = picked.roles.isLight,
            .box = usesBox && !isCell,
            .shapes = !picked.shapeLights.empty() || (isShapedWall && object.collision)};
}

void MapImport::addObject(MapObject object) {
    const Picked picked = pick(object, false);
    if (picked.roles.isLight || picked.roles.isWall || !picked.roles.filters.empty())
        noteFoundDefaults(picked.properties, object.span);
    addLights(object, picked);
    for (const OutlinedKind& kind : outlinedKinds) {
        if (picked.roles.is(kind.scope)) addOutlinedObject(kind.scope, object, picked);
    }
}

void MapImport::addCells(CellLayer& cells) {
    std::vector<Picked> kinds;
    const auto lightsOf = [](const Picked& kind) { return kind.shapeLights.size() + (kind.roles.isLight ? 1 : 0); };
    for (MapObject& kind : cells.kinds) {
        const Picked& picked = kinds.emplace_back(pick(kind, true));
        // A wall of cells keeps few properties, but a filter may have chosen it by one.
        if (picked.roles.isLight || !picked.roles.filters.empty()) noteFoundDefaults(picked.properties, kind.span);
    }
    addMergedLights(cells, kinds);
    if (std::ranges::any_of(kinds, [&](const Picked& kind) { return lightsOf(kind) > 0; })) {
        std::size_t count = m_lights.size();
        forEachCell(cells, [&](std::uint32_t cell, int, int) { count += lightsOf(kinds[cell - 1]); });
        checkLightCount(count, m_layer.span);
        forEachCell(cells, [&](std::uint32_t cell, int column, int row) {
            if (lightsOf(kinds[cell - 1]) == 0) return;
            MapObject placed = cells.kinds[cell - 1];
            const Affine place = Affine::moved(cells.grid.at(column, row));
            placed.toWorld = placed.toWorld.then(place);
            placed.shapesToWorld = placed.shapesToWorld.then(place);
            addLights(placed, kinds[cell - 1]);
        });
    }
    for (const OutlinedKind& kind : outlinedKinds) addOutlinedCells(kind.scope, cells, kinds);
}

void MapImport::addMergedLights(CellLayer& cells, std::vector<Picked>& kinds) {
    // Kinds with equal filters and properties are one group, which its first kind stands for.
    std::map<std::pair<Selectors, std::string>, std::uint32_t> groupOfKeys;
    std::vector<std::uint32_t> groups(kinds.size());
    for (std::uint32_t i = 0; i < kinds.size(); ++i) {
        MapPicker::Roles& roles = kinds[i].roles;
        if (!roles.isMerged || !std::exchange(roles.isLight, false)) continue;
        Selectors filters = roles.filters;
        std::erase_if(filters, [](const Selector* filter) { return filter->takes != Scope::Light; });
        groups[i] = groupOfKeys.try_emplace({filters, dataOf(kinds[i].properties)}, i + 1).first->second;
    }
    if (groupOfKeys.empty()) return;
    CellLayer whole{cells.grid, cells.outline, std::move(cells.blocks), cells.kinds};
    for (MapObject& kind : whole.kinds) kind.collision = nullptr;
    std::map<std::uint32_t, std::vector<Outline>> outlines;
    std::size_t count = 0;
    outlineCells(whole, groups, [&](Outline outline, std::uint32_t group) {
        checkLightCount(++count, m_layer.span);
        outlines[group].push_back(std::move(outline));
    });
    cells.blocks = std::move(whole.blocks);
    for (const auto& [group, pieces] : outlines) {
        const Picked& kind = kinds[group - 1];
        for (Outline& island : islandsOfCells(pieces))
            addLight({.span = cells.kinds[group - 1].span, .source = std::move(island)}, kind.properties,
                     kind.roles.filters);
    }
}

void MapImport::addLights(const MapObject& object, const Picked& picked) {
    if (picked.roles.isLight) addLight(object, picked.properties, picked.roles.filters);
    for (const ShapeLight& light : picked.shapeLights) {
        MapObject placed = *light.shape;
        placed.toWorld = placed.toWorld.then(object.shapesToWorld);
        placed.turn = object.turn;
        // The game finds a placed lamp's only light by the lamp's name.
        if (!picked.roles.isLight && picked.shapeLights.size() == 1 && !object.name.empty()) placed.name = object.name;
        if (placed.points) m_propertyCost += placed.points->size() * 4;
        noteFoundDefaults(light.properties, placed.span);
        addLight(placed, light.properties, light.filters.empty() ? picked.roles.filters : light.filters);
    }
}

std::uint32_t MapImport::lightDefaultsOf(const Selectors& filters) {
    const auto [entry, isNew] = m_defaultsOfFilters.try_emplace(filters);
    if (!isNew) return entry->second;
    // They nest as those of includes do.
    LevelAssembly& assembly = m_loader.assembly();
    for (const Selector* filter : filters) assembly.enterInclude(1, {}, filter->lightDefaults);
    entry->second = assembly.openDefaults();
    for (std::size_t i = 0; i < filters.size(); ++i) assembly.leaveInclude();
    return entry->second;
}

void MapImport::addLight(const MapObject& object, Properties properties, const Selectors& filters) {
    checkLightCount(m_lights.size() + 1, object.span);
    spendOnProperties(properties, object.span);
    m_loader.assembly().enterDefaults(m_lightDefaults.emplace_back(lightDefaultsOf(filters)));
    LightDraft draft = m_lightMaker.make(object, properties);
    m_loader.assembly().leaveInclude();
    if (draft.light.id.empty() && !object.name.empty())
        m_namedLights.push_back({m_lights.size(), trimmed(object.name)});
    m_lights.push_back(std::move(draft));
    ++m_tallies.back().lights;
}

void MapImport::nameLights() {
    const Level& level = m_loader.result().level;
    std::unordered_map<std::string, int> uses;
    for (const Light& light : level.lights) ++uses[lowerCase(light.id)];
    for (const LightDraft& draft : m_lights) ++uses[lowerCase(draft.light.id)];
    for (const Named& named : m_namedLights) ++uses[lowerCase(named.name)];
    for (const Named& named : m_namedLights) {
        LightDraft& draft = m_lights[named.index];
        if (uses[lowerCase(named.name)] == 1) {
            m_loader.setKey(draft, lightKey("id"), {named.name, draft.origin.span});
        }
    }
}

std::string MapImport::describeOutlined(std::size_t kind) const {
    std::vector<std::string> parts;
    for (const Tally& tally : m_tallies) {
        if (tally.outlined[kind] == 0) continue;
        const std::string cells =
            tally.cells[kind] == 0 ? "" : fmt::format(" ({})", counted(tally.cells[kind], "cell"));
        parts.push_back(fmt::format("{} from {}{}", counted(tally.outlined[kind], outlinedKinds[kind].noun),
                                    inQuotes(tally.layer), cells));
    }
    return parts.empty() ? "" : listed(parts);
}

void MapImport::report() {
    std::vector<std::string> lights;
    for (const Tally& tally : m_tallies) {
        if (tally.lights > 0)
            lights.push_back(fmt::format("{} from {}", counted(tally.lights, "light"), inQuotes(tally.layer)));
    }
    const std::string walls = describeOutlined(0);
    const Span where = m_settings.file.span;

    std::string text = fmt::format("the map gives {}; {}", lights.empty() ? "no lights" : listed(lights),
                                   walls.empty() ? "no walls" : walls);
    for (std::size_t kind = 1; kind < outlinedKinds.size(); ++kind) {
        if (const std::string more = describeOutlined(kind); !more.empty()) text.append("; ").append(more);
    }
    if (!m_survey.project.empty()) text += "; classes are from " + inQuotes(m_survey.project);
    const MapArt& art = m_art.art();
    if (m_loader.options().needsArt && art.layers.empty() && m_loader.result().level.background.empty()) {
        text += m_loader.advice("", "; it draws nothing, so only --light-only will show its light");
    }
    if (!m_survey.remarks.empty()) text += "; " + listed(m_survey.remarks);
    std::string help = walls.empty() ? m_picker.surveyor().describeLikelyWalls() : "";
    m_loader.report(Severity::Note, codes::mapReport, where, std::move(text), std::move(help));

    if (m_lights.empty() && m_loader.result().level.lights.empty() && !hasSun(m_loader.result().level.settings) &&
        !wantsNoLights()) {
        m_loader.warning(codes::mapWithoutLights, where, "the map has no lights",
                         m_picker.surveyor().describeLikelyLights());
    }
}

void MapImport::finish() {
    m_picker.finish();
    m_lightMaker.finish(m_tileSize);
    askToNameProject();
    nameLights();
    for (OutlinedList& list : m_outlined) nameOutlined(list);
    report();
    LevelAssembly& assembly = m_loader.assembly();
    for (std::size_t i = 0; i < m_lights.size(); ++i) {
        assembly.enterDefaults(m_lightDefaults[i]);
        const bool hasRoom = assembly.addLight(std::move(m_lights[i]));
        assembly.leaveInclude();
        if (!hasRoom) break;
    }
    for (OutlinedList& list : m_outlined) {
        for (OutlinedDraft& draft : list.drafts) {
            if (!draft.moveTo(assembly)) break;
        }
    }
    if (m_loader.options().needsArt) m_loader.result().level.art = std::make_shared<MapArt>(std::move(m_art.art()));
}

}  // namespace lightbake::maps
