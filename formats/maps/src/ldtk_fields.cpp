#include "ldtk_fields.hpp"

#include <cmath>
#include <lightbake/text.hpp>

namespace lightbake::maps {
namespace {

std::optional<std::uint32_t> uidOf(const Node& uid) {
    return uid ? std::optional(uid.id()) : std::nullopt;
}

/// As the text of `route.points`, from a point or a list of them. A route is a loop, so it comes back along the lines
/// that LDtk draws in this display mode.
std::string routeThrough(const Node& cells, std::string_view mode, Point start, double gridSize) {
    const std::string home = "[0, 0]";
    std::vector<std::string> points{home};
    for (const Node& cell : cells.json().is(JsonKind::Array) ? cells.list(nullptr) : std::vector{cells}) {
        if (!cell) continue;
        if (mode == "PointStar" && points.size() > 1) points.push_back(home);
        points.push_back('[' + jsonNumber(rounded((cell["cx"].number() - start.x) * gridSize)) + ", " +
                         jsonNumber(rounded((cell["cy"].number() - start.y) * gridSize)) + ']');
    }
    if (mode != "PointPathLoop" && mode != "PointStar") {
        for (std::size_t i = points.size() - 1; i > 1; --i) points.push_back(points[i - 1]);
    }
    return '[' + listed(points, SIZE_MAX) + ']';
}

}  // namespace

LdtkFields::LdtkFields(MapImport& import, const Node& definitions, std::vector<Node> levels)
    : m_import(import), m_levels(std::move(levels)) {
    for (const Node& field : definitions.list("levelFields")) m_definitions[{std::nullopt, field["uid"].id()}] = field;
    for (const Node& entity : definitions.list("entities")) {
        for (const Node& field : entity.list("fieldDefs"))
            m_definitions[{entity["uid"].id(), field["uid"].id()}] = field;
    }
}

/// An empty node if the project has lost the definition, which loses only editor hints.
Node LdtkFields::definitionOf(std::optional<std::uint32_t> entity, const Node& field) const {
    const auto found = field["defUid"] ? m_definitions.find({entity, field["defUid"].id()}) : m_definitions.end();
    return found == m_definitions.end() ? Node() : found->second;
}

PropertyList LdtkFields::readLevel(const Node& level) {
    m_level = level;
    return read(level, std::nullopt, 1);
}

PropertyList LdtkFields::readEntity(const Node& entity, double gridSize) {
    return read(entity, uidOf(entity["defUid"]), gridSize);
}

PropertyList LdtkFields::read(const Node& owner, std::optional<std::uint32_t> entity, double gridSize) {
    const Key& intensity = lightKey("intensity");
    PropertyList properties;
    for (const Node& field : owner.list("fieldInstances")) {
        const Node name = field.required("__identifier");
        const Node value = field["__value"];
        const Node definition = definitionOf(entity, field);
        const std::string_view type = field["__type"].text();
        const std::string_view mode = definition["editorDisplayMode"].text();
        MapProperty property{.name = std::string(name.text()),
                             .content = m_import.contentOf(value.json()),
                             .json = value ? value.json().compact() : "null",
                             .nameSpan = name.span(),
                             .span = value ? value.span() : field.span(),
                             .unit = mode == "RadiusGrid" ? gridSize : 1,
                             .isPercent = trimmed(definition["editorTextSuffix"].text()) == "%",
                             .isRing = (mode == "RadiusGrid" || mode == "RadiusPx") && !type.starts_with("Array")};
        if (entity && definition && !property.isPercent && value.json().is(JsonKind::Number) &&
            (keyOfProperty(property.name) == &intensity || m_import.settings().ruleFrom(intensity, property.name))) {
            property.isPercent = isPercentByItsValues({entity, field["defUid"].id()}, definition);
        }
        if (const auto color = type == "Color" ? value.color() : std::nullopt) property.content = *color;
        if (type == "Array<Color>") {
            std::vector<Color> colors;
            for (const Node& item : value.list(nullptr)) {
                if (const auto color = item.color()) colors.push_back(*color);
            }
            property.content = colors.empty() ? MapProperty::Content() : std::move(colors);
        }
        // A path starts from the project's folder, even in a level's own file.
        if (type == "FilePath" && definition && definition.span().file != field.span().file) {
            property.span = definition["identifier"].span();
        }
        properties.push_back(std::move(property));
    }
    return properties;
}

void LdtkFields::setRoutes(PropertyList& properties, const Node& entity, Point start, double gridSize) {
    auto property = properties.begin();
    for (const Node& field : entity.list("fieldInstances")) {
        const Node value = field["__value"];
        const std::string_view type = field["__type"].text();
        const Key* key = type == "Point" ? keyOfProperty(property->name) : nullptr;
        if ((type == "Array<Point>" || (key && key->type == KeyType::Points)) && value.json().size() > 0) {
            const std::string_view mode = definitionOf(uidOf(entity["defUid"]), field)["editorDisplayMode"].text();
            property->content = m_import.keep(routeThrough(value, mode, start, gridSize));
        }
        ++property;
    }
}

void LdtkFields::ValueRange::add(double value) {
    if (value <= 0) return;
    min = std::min(min.value_or(value), value);
    max = std::max(max, value);
    hasFraction = hasFraction || value != std::floor(value);
}

void LdtkFields::ValueRange::addLevel(JsonValue level, FieldId id) {
    for (const JsonValue layer : level["layerInstances"].items()) {
        for (const JsonValue entity : layer["entityInstances"].items()) {
            if (entity["defUid"].number(-1) != *id.first) continue;
            for (const JsonValue field : entity["fieldInstances"].items()) {
                if (field["defUid"].number(-1) == id.second) add(field["__value"].number());
            }
        }
    }
}

/// A maximum of 100 is often just a loose bound, so look in all levels for a value too large for an intensity.
bool LdtkFields::isPercentByItsValues(FieldId id, const Node& definition) {
    const auto [known, isNew] = m_isPercent.try_emplace(id, false);
    const JsonValue ceiling = definition["max"].json();
    if (!isNew || ceiling.number(100) != 100) return known->second;

    const double brightest = lightKey("intensity").max;
    ValueRange range;
    for (const JsonValue value : definition["defaultOverride"].json()["params"].items()) range.add(value.number());
    const bool hasLargeDefault = range.max > brightest;
    range.addLevel(m_level.json(), id);
    for (const Node& level : m_levels) range.addLevel(level.json(), id);
    // Read other levels' files only if these values are inconclusive: nobody means 1%, or 1.5%.
    if (range.max > 1 && range.max <= brightest && !range.hasFraction) addSeparateLevels(range, id);

    if (range.max <= brightest) return false;
    // With no maximum, one large value among small ones is a typo, and is reported as one.
    return known->second =
               ceiling.is(JsonKind::Number) || (range.max <= 100 && (hasLargeDefault || range.min > brightest));
}

void LdtkFields::addSeparateLevels(ValueRange& range, FieldId id) {
    Loader& loader = m_import.loader();
    const FileSource files = filesOf(loader.options());
    for (const Node& level : m_levels) {
        const Node path = level["externalRelPath"];
        if (!path || level["layerInstances"] || range.max > lightKey("intensity").max) continue;
        Diagnostics ignored;  // Errors there belong to that level.
        const auto resolved = loader.resolve(path.text(), path.span(), Need::Always, &ignored);
        const std::optional<std::string> text = resolved ? files(*resolved) : std::nullopt;
        if (text) range.addLevel(JsonDocument(*text).root(), id);
    }
}

}  // namespace lightbake::maps
