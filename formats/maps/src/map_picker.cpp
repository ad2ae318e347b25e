#include "map_picker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/text.hpp>

namespace lightbake::maps {
namespace {

template <typename Test>
bool anyLayerName(const MapLayer& layer, const Test& test) {
    return test(layer.name) || std::any_of(layer.groups.begin(), layer.groups.end(), test);
}

bool isCalled(std::string_view name, std::string_view singular) {
    name = trimmed(name);
    if (name.ends_with('s') || name.ends_with('S')) name.remove_suffix(1);
    return equalsIgnoringCase(name, singular);
}

template <typename Test>
bool emptyOrAny(const std::vector<SourceName>& names, const Test& test) {
    return names.empty() || std::ranges::any_of(names, test, &SourceName::text);
}

bool namesLayer(const std::vector<SourceName>& names, const MapLayer& layer) {
    return emptyOrAny(names, [&](std::string_view wanted) {
        return anyLayerName(layer, [&](std::string_view name) { return equalsIgnoringCase(name, wanted); });
    });
}

bool hasProperty(const MapObject& object, Properties properties, std::string_view name) {
    if (name == "@collision") return object.collision != nullptr;
    return std::ranges::any_of(properties, [&](const MapProperty* property) {
        return equalsIgnoringCase(property->name, name) && isTruthy(*property);
    });
}

bool picks(const Selector& selector, const MapObject& object, Properties properties) {
    const auto isValue = [&](std::string_view value) {
        return object.value && (parseNumber(value) == *object.value || equalsIgnoringCase(value, object.valueName) ||
                                equalsIgnoringCase(value, object.valueGroup));
    };
    return emptyOrAny(
               selector.classes,
               [&](std::string_view name) { return normalizedName(name) == normalizedName(object.className); }) &&
           emptyOrAny(selector.has, [&](std::string_view name) { return hasProperty(object, properties, name); }) &&
           emptyOrAny(selector.tilesets,
                      [&](std::string_view name) { return equalsIgnoringCase(name, object.tileset); }) &&
           emptyOrAny(selector.values, isValue);
}

Selectors selectorsFor(const std::vector<Selector>& selectors, const MapLayer& layer) {
    Selectors found;
    for (const Selector& selector : selectors) {
        if (namesLayer(selector.layers, layer)) found.push_back(&selector);
    }
    return found;
}

}  // namespace

bool MapPicker::Roles::is(Scope scope) const {
    return scope == Scope::Wall ? isWall : std::ranges::count(filters, scope, &Selector::takes) > 0;
}

void MapPicker::enter(const MapLayer& layer) {
    m_layers.insert(layer.name);
    m_layers.insert(layer.groups.begin(), layer.groups.end());
    m_namedForLights = anyLayerName(layer, [](std::string_view name) { return isCalled(name, "light"); });
    m_wallName = {};
    const auto takeName = [&](std::string_view name) {
        if (isCalled(name, "wall") || isCalled(name, "collision") || isCalled(name, "shadow")) m_wallName = name;
    };
    std::ranges::for_each(layer.groups, takeName);
    takeName(layer.name);
    if (layer.holdsWalls || layer.hasWallValue) m_wallName = layer.name;
    m_namedForShadows = isCalled(m_wallName, "shadow");
    if (m_settings.lights) m_lightSelectors = selectorsFor(*m_settings.lights, layer);
    if (m_settings.walls) m_wallSelectors = selectorsFor(*m_settings.walls, layer);
    m_otherSelectors = selectorsFor(m_settings.others, layer);
    m_tracesArt =
        std::ranges::any_of(m_wallSelectors, [](const Selector* selector) { return selector->tracesArt == true; });
}

bool MapPicker::hides(const MapLayer& layer) const {
    return !m_settings.hide.empty() && namesLayer(m_settings.hide, layer);
}

bool MapPicker::leavesUnlit(const MapLayer& layer) const {
    return !m_settings.unlit.empty() && namesLayer(m_settings.unlit, layer);
}

MapPicker::Roles MapPicker::rolesOf(const MapLayer& layer, const MapObject& object, Properties properties,
                                    bool isCell) {
    const bool isWallValue = !layer.hasWallValue || isWallWord(object.valueName) || isWallWord(object.valueGroup);
    Roles roles;
    const auto anyPicks = [&](const Selectors& selectors, bool forWalls) {
        bool picked = false;
        for (const Selector* selector : selectors) {
            if (!picks(*selector, object, properties) || (forWalls && selector->values.empty() && !isWallValue))
                continue;
            m_matched.insert(selector);
            if (!object.art.empty()) m_matchedArt.insert(selector);
            roles.filters.push_back(selector);
            roles.isTraced = selector->tracesArt.value_or(roles.isTraced);
            roles.isMerged = selector->merges.value_or(roles.isMerged);
            picked = true;
        }
        return picked;
    };
    const auto isPlainArt = [&] {
        return object.form == Form::Text ||
               (object.form == Form::Tile && std::ranges::none_of(properties, [](const MapProperty* p) {
                    const Key* key = keyOfProperty(p->name);
                    return key && !key->isNewer;
                }));
    };

    if (object.artRole == ArtRole::OnlyArt) {
        roles.isWall = anyPicks(m_wallSelectors, true) && roles.isTraced;
        return roles;
    }
    roles.isLight = m_settings.lights
                        ? anyPicks(m_lightSelectors, false)
                        : isLightClass(object.className) || (m_namedForLights && !isCell && !isPlainArt());
    roles.isWall = m_settings.walls && anyPicks(m_wallSelectors, true);
    const bool isOther = anyPicks(m_otherSelectors, false);
    // A lamp that is drawn in a layer of walls is not a wall, but a cell with a torch on it still is.
    if (roles.isLight && !isCell) {
        roles.isWall = false;
    } else if (!m_settings.walls) {
        roles.isWall = isWallValue && isWallByLayer(layer, object);
    }
    if (!roles.isLight && !roles.isWall && !isOther) m_surveyor.noteUntaken(layer, object, properties, isCell);
    if (roles.isTraced && object.artRole == ArtRole::WithoutArt) roles.isWall = false;
    // What shows no art keeps its shape.
    roles.isTraced = roles.isTraced && roles.isWall && !object.art.empty();
    return roles;
}

bool MapPicker::isWallByLayer(const MapLayer& layer, const MapObject& object) {
    if (m_wallName.empty() && !layer.hasWallValue) return false;
    const bool isShadowArt = m_namedForShadows && object.isArt;
    if (isShadowArt && !object.collision) {
        m_survey.remarks.insert(fmt::format("the art in {} blocks no light", inQuotes(m_wallName)));
        return false;
    }
    m_surveyor.noteDefaultWalls(layer.name.empty() ? m_wallName : layer.name, isShadowArt);
    return true;
}

bool MapPicker::isLightShape(const MapObject& shape, Properties properties, Selectors& filters) {
    bool picked = !m_settings.lights && isLightClass(shape.className);
    for (const Selector* selector : m_lightSelectors) {
        // A filter that names only a layer does not mean every collision shape in it.
        const bool asksForIt = isLightClass(shape.className) || !selector->classes.empty() || !selector->has.empty();
        if (!asksForIt || !picks(*selector, shape, properties)) continue;
        m_matched.insert(selector);
        filters.push_back(selector);
        picked = true;
    }
    if (!picked) m_surveyor.noteUntakenShape(shape);
    return picked;
}

void MapPicker::checkNames(const std::vector<SourceName>& names, const std::set<std::string_view>& known,
                           std::string_view noun) {
    for (const SourceName& name : names) {
        if (std::ranges::any_of(known, [&](std::string_view it) { return equalsIgnoringCase(it, name.text); }))
            continue;
        std::vector<std::string> quoted;
        std::ranges::transform(known, std::back_inserter(quoted), [](std::string_view it) { return inQuotes(it); });
        m_loader.error(codes::badValue, name.span, fmt::format("the map has no {} {}", noun, inQuotes(name.text)),
                       quoted.empty() ? "" : fmt::format("its {}s are {}", noun, listed(quoted, 30)));
    }
}

void MapPicker::checkSelector(const Selector& selector) {
    checkNames(selector.layers, m_layers, "layer");
    checkNames(selector.tilesets, m_tilesets, "tileset");
    const bool isMatched = m_matched.contains(&selector);
    if (isMatched && selector.tracesArt == true && !m_matchedArt.contains(&selector)) {
        m_loader.warning(codes::noEffect, selector.span, "nothing that this takes shows a tile to trace",
                         R"(remove "outline", or name a layer of tiles; a painted image can be a wall's "mask")");
    }
    for (const SourceName& layer : selector.layers) {
        const bool tookSomething = isMatched && !m_matchedArt.contains(&selector);
        if (selector.tracesArt == true || tookSomething || !m_imageLayers.contains(lowerCase(layer.text))) continue;
        m_loader.warning(codes::noEffect, layer.span, "an image layer gives nothing but walls that are traced from it",
                         R"(name it in "walls" with "outline": "art", or name another layer)");
    }
    const bool namesKnownThings =
        selector.has.empty() && selector.values.empty() &&
        emptyOrAny(selector.classes, [&](std::string_view name) { return m_classes.contains(normalizedName(name)); });
    if (isMatched || namesKnownThings) return;
    m_loader.warning(codes::noEffect, selector.span, "nothing in the map matches this",
                     "check its class, property or values against the map");
}

void MapPicker::finish() {
    m_surveyor.finish();
    checkNames(m_settings.hide, m_layers, "layer");
    checkNames(m_settings.unlit, m_layers, "layer");
    for (const Selector* selector : m_settings.allFilters()) checkSelector(*selector);
}

}  // namespace lightbake::maps
