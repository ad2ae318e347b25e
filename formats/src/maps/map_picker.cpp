#include "maps/map_picker.hpp"

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/text.hpp>

#include "maps/map_lights.hpp"

namespace lightbake::maps {
namespace {

using Words = std::initializer_list<std::string_view>;

template <typename Test>
bool anyLayerName(const MapLayer& layer, const Test& test) {
    return test(layer.name) || std::any_of(layer.groups.begin(), layer.groups.end(), test);
}

bool isCalled(const MapLayer& layer, Words singulars) {
    return anyLayerName(layer, [&](std::string_view name) {
        std::string word = lowerCase(trimmed(name));
        if (word.ends_with('s')) word.pop_back();
        return std::find(singulars.begin(), singulars.end(), word) != singulars.end();
    });
}

bool mentions(std::string_view name, Words words) {
    const std::string lower = lowerCase(name);
    return std::any_of(words.begin(), words.end(), [&](auto word) { return lower.find(word) != std::string::npos; });
}

bool soundsLikeLight(std::string_view name) {
    return mentions(name, {"light", "lamp", "torch", "candle", "lantern", "glow", "brazier"});
}

template <typename Test>
bool emptyOrAny(const std::vector<TypedName>& names, const Test& test) {
    return names.empty() ||
           std::any_of(names.begin(), names.end(), [&](const TypedName& name) { return test(name.text); });
}

bool namesLayer(const std::vector<TypedName>& names, const MapLayer& layer) {
    return emptyOrAny(names, [&](std::string_view wanted) {
        return anyLayerName(layer, [&](std::string_view name) { return equalsIgnoringCase(name, wanted); });
    });
}

bool hasProperty(const MapObject& object, Properties properties, std::string_view name) {
    if (name == "@collision") return object.collision != nullptr;
    return std::any_of(properties.begin(), properties.end(), [&](const MapProperty* property) {
        const auto* flag = std::get_if<bool>(&property->content);
        const auto* text = std::get_if<std::string_view>(&property->content);
        return equalsIgnoringCase(property->name, name) && property->json != "null" && !(flag && !*flag) &&
               !(text && (text->empty() || equalsIgnoringCase(*text, "false")));
    });
}

bool picks(const Selector& selector, const MapObject& object, Properties properties) {
    const auto isValue = [&](std::string_view value) {
        return object.value && (parseNumber(value) == *object.value || equalsIgnoringCase(value, object.valueName) ||
                                equalsIgnoringCase(value, object.valueGroup));
    };
    return emptyOrAny(selector.classes,
                      [&](std::string_view name) { return squashed(name) == squashed(object.className); }) &&
           emptyOrAny(selector.has, [&](std::string_view name) { return hasProperty(object, properties, name); }) &&
           emptyOrAny(selector.values, isValue);
}

std::vector<const Selector*> selectorsFor(const std::optional<std::vector<Selector>>& selectors,
                                          const MapLayer& layer) {
    std::vector<const Selector*> found;
    if (!selectors) return found;
    for (const Selector& selector : *selectors) {
        if (namesLayer(selector.layers, layer)) found.push_back(&selector);
    }
    return found;
}

}  // namespace

void MapPicker::enter(const MapLayer& layer) {
    m_layers.insert(layer.name);
    m_layers.insert(layer.groups.begin(), layer.groups.end());
    m_namedForLights = isCalled(layer, {"light"});
    m_namedForWalls = layer.holdsWalls || isCalled(layer, {"wall", "collision", "shadow"});
    m_lightSelectors = selectorsFor(m_settings.lights, layer);
    m_wallSelectors = selectorsFor(m_settings.walls, layer);
}

bool MapPicker::hides(const MapLayer& layer) const {
    return !m_settings.hide.empty() && namesLayer(m_settings.hide, layer);
}

MapPicker::Roles MapPicker::rolesOf(const MapLayer& layer, const MapObject& object,
                                    const std::vector<const MapProperty*>& properties, bool isCell) {
    const bool isWallValue = !layer.hasWallValue || isWallWord(object.valueName) || isWallWord(object.valueGroup);
    const auto anyPicks = [&](const std::vector<const Selector*>& selectors, bool forWalls) {
        bool picked = false;
        for (const Selector* selector : selectors) {
            if (!picks(*selector, object, properties) || (forWalls && selector->values.empty() && !isWallValue))
                continue;
            m_matched.insert(selector);
            picked = true;
        }
        return picked;
    };
    const auto isPlainArt = [&] {
        return object.form == Form::Text ||
               (object.form == Form::Tile &&
                std::none_of(properties.begin(), properties.end(),
                             [](const MapProperty* p) { return keyOfProperty(p->name) != nullptr; }));
    };

    Roles roles;
    roles.isLight = m_settings.lights
                        ? anyPicks(m_lightSelectors, false)
                        : isLightClass(object.className) || (m_namedForLights && !isCell && !isPlainArt());
    roles.isWall =
        m_settings.walls ? anyPicks(m_wallSelectors, true) : isWallValue && (m_namedForWalls || layer.hasWallValue);
    // A lamp that is drawn in a layer of walls is no wall, but a cell with a torch on it still is.
    if (roles.isLight && !isCell) roles.isWall = false;
    survey(layer, object, properties, isCell, roles);
    return roles;
}

void MapPicker::survey(const MapLayer& layer, const MapObject& object,
                       const std::vector<const MapProperty*>& properties, bool isCell, Roles roles) {
    if (roles.isLight || roles.isWall) return;
    const auto like = [](const char* key, std::string_view name) {
        return "{" + jsonString(key) + ": " + jsonString(name) + "}";
    };
    if (soundsLikeLight(object.className)) {
        m_survey.likelyLights.insert(like("class", object.className));
    } else if (soundsLikeLight(layer.name)) {
        if (!isCell && object.form != Form::Tile) m_survey.likelyLights.insert(jsonString(layer.name));
        m_likelyLayers.insert(inQuotes(layer.name));
    }
    for (const MapProperty* property : properties) {
        if (soundsLikeLight(property->name) || mentions(property->name, {"radius", "intensity", "bright"})) {
            m_likelyProperties.insert(inQuotes(property->name));
            m_likelyLayers.insert(inQuotes(layer.name));
        }
        const std::string word = squashed(property->name);
        if ((word == "solid" || word == "collides" || word == "blocked" || word == "opaque" || isWallWord(word)) &&
            hasProperty(object, {&property, 1}, property->name)) {
            m_survey.likelyWalls.insert(like("has", property->name));
        }
    }
    if (object.collision) {
        m_survey.likelyWalls.insert(like("has", "@collision"));
    } else if (!layer.hasWallValue &&
               mentions(layer.name, {"wall", "colli", "solid", "obstacle", "occlu", "physics"})) {
        m_survey.likelyWalls.insert(jsonString(layer.name));
    }
}

void MapPicker::checkLayerNames(const std::vector<TypedName>& names) {
    for (const TypedName& name : names) {
        const auto isIt = [&](std::string_view layer) { return equalsIgnoringCase(layer, name.text); };
        if (std::any_of(m_layers.begin(), m_layers.end(), isIt)) continue;
        std::vector<std::string> known;
        known.reserve(m_layers.size());
        for (const std::string_view layer : m_layers) known.push_back(inQuotes(layer));
        m_loader.error(codes::badValue, name.span, "the map has no layer " + inQuotes(name.text),
                       known.empty() ? "" : "its layers are " + listed(known, 30));
    }
}

void MapPicker::finish() {
    checkLayerNames(m_settings.hide);
    for (const auto* selectors : {&m_settings.lights, &m_settings.walls}) {
        if (!*selectors) continue;
        for (const Selector& selector : **selectors) {
            checkLayerNames(selector.layers);
            const bool namesKnownThings =
                selector.has.empty() && selector.values.empty() &&
                emptyOrAny(selector.classes, [&](std::string_view name) { return m_classes.contains(squashed(name)); });
            if (m_matched.contains(&selector) || namesKnownThings) continue;
            m_loader.warning(codes::noEffect, selector.span, "nothing in the map matches this",
                             "check its class, property or values against the map");
        }
    }
}

std::string MapPicker::describeLikelyLights() const {
    std::string text;
    if (!m_likelyLayers.empty()) text += "likely layers: " + listed(m_likelyLayers) + "; ";
    if (!m_likelyProperties.empty()) text += "likely properties: " + listed(m_likelyProperties) + "; ";
    if (m_survey.likelyLights.empty()) {
        return text + R"(give an object the class "light", or draw shapes in an object layer called "lights")";
    }
    return text + "to take the likely ones, " +
           m_settings.showSetting(R"("lights": [)" + listed(m_survey.likelyLights, SIZE_MAX) + "]");
}

}  // namespace lightbake::maps
