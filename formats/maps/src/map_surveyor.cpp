#include "map_surveyor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/text.hpp>

namespace lightbake::maps {
namespace {

using Words = std::initializer_list<std::string_view>;

bool isOneOf(std::string_view word, Words singulars) {
    if (word.ends_with('s')) word.remove_suffix(1);
    return std::ranges::count(singulars, word) > 0;
}

bool mentions(std::string_view name, Words words) {
    const std::string lower = lowerCase(name);
    return std::ranges::any_of(words, [&](auto word) { return lower.find(word) != std::string::npos; });
}

bool soundsLikeLight(std::string_view name) {
    return mentions(name, {"light", "lamp", "torch", "candle", "lantern", "glow", "brazier"}) &&
           !mentions(name, {"highlight", "flight", "clamp", "block", "occlu", "ignore", "receive"});
}

bool isWallClass(std::string_view name) {
    return isOneOf(normalizedName(name),
                   {"wall", "collision", "collider", "occluder", "lightoccluder", "lightblocker", "shadowcaster"});
}

/// Goes by the last word, so that "StoneWall" matches and "WallTorch" does not.
bool soundsLikeWallClass(std::string_view name) {
    const std::vector<std::string> words = wordsOfName(name);
    return !words.empty() && isOneOf(words.back(), {"wall", "collision", "collider", "solid", "obstacle", "blocker"});
}

std::string filterOf(const char* key, std::string_view name) {
    return "{" + jsonString(key) + ": " + jsonString(name) + "}";
}

}  // namespace

void MapSurveyor::noteUntaken(const MapLayer& layer, const MapObject& object, Properties properties, bool isCell) {
    lookForLights(layer, object, properties, isCell);
    if (!m_settings.walls && object.form != Form::Point && object.form != Form::Text)
        lookForWalls(layer, object, properties);
}

void MapSurveyor::noteUntakenShape(const MapObject& shape) {
    if (soundsLikeLight(shape.className)) m_survey.likelyLights.insert(filterOf("class", shape.className));
}

void MapSurveyor::noteDefaultWalls(std::string_view layer, bool onlyCollisionShapes) {
    m_defaultWalls.insert(onlyCollisionShapes
                              ? fmt::format(R"({{"layer": {}, "has": "@collision"}})", jsonString(layer))
                              : jsonString(layer));
}

void MapSurveyor::lookForLights(const MapLayer& layer, const MapObject& object, Properties properties, bool isCell) {
    // The property that best tells such a light from other things: a switch, or else the first.
    const MapProperty* mark = nullptr;
    for (const MapProperty* property : properties) {
        const bool isLikely = soundsLikeLight(property->name) || mentions(property->name, {"intensity", "bright"});
        if (!isLikely && !mentions(property->name, {"radius"})) continue;
        m_likelyProperties.insert(inQuotes(property->name));
        m_likelyLayers.insert(inQuotes(layer.name));
        if (!isTruthy(*property)) continue;
        if (!isLikely) m_possibleLights.insert(filterOf("has", property->name));
        if (isLikely && (!mark || (booleanOf(*property) && !booleanOf(*mark)))) mark = property;
    }
    const bool isSwitchedOff = std::ranges::any_of(properties, [](const MapProperty* property) {
        return soundsLikeLight(property->name) && booleanOf(*property) == false;
    });

    const bool inLikelyLayer = soundsLikeLight(layer.name);
    if (soundsLikeLight(object.className)) return noteUntakenShape(object);
    if (inLikelyLayer) m_likelyLayers.insert(inQuotes(layer.name));
    if (inLikelyLayer && !isCell && object.form != Form::Tile) {
        m_survey.likelyLights.insert(jsonString(layer.name));
    } else if (mark) {
        (isSwitchedOff ? m_possibleLights : m_survey.likelyLights).insert(filterOf("has", mark->name));
    } else if (inLikelyLayer) {
        m_possibleLights.insert(jsonString(layer.name));
    }
}

void MapSurveyor::lookForWalls(const MapLayer& layer, const MapObject& object, Properties properties) {
    if (isWallClass(object.className)) {
        m_wallClasses.insert(filterOf("class", object.className));
        if (!m_firstWallClass) m_firstWallClass = SourceName{std::string(object.className), object.span};
        return;
    }
    if (soundsLikeWallClass(object.className)) m_possibleWalls.insert(filterOf("class", object.className));
    for (const MapProperty* property : properties) {
        if (isOneOf(normalizedName(property->name), {"solid", "collide", "blocked", "opaque", "wall"}) &&
            isTruthy(*property))
            m_possibleWalls.insert(filterOf("has", property->name));
    }
    const bool isPaintedShadow = object.isArt && mentions(layer.name, {"shadow"});
    if (object.collision) {
        m_possibleWalls.insert(filterOf("has", "@collision"));
    } else if (!layer.hasWallValue && !isPaintedShadow &&
               mentions(layer.name, {"wall", "colli", "solid", "obstacle", "occlu", "physics"})) {
        m_possibleWalls.insert(jsonString(layer.name));
    }
}

void MapSurveyor::finish() {
    if (m_survey.likelyLights.empty()) m_survey.likelyLights = m_possibleLights;
    if (m_wallClasses.empty()) {
        if (m_defaultWalls.empty()) m_survey.likelyWalls = m_possibleWalls;
        return;
    }
    m_survey.likelyWalls = m_defaultWalls.empty() ? m_possibleWalls : m_defaultWalls;
    m_survey.likelyWalls.insert(m_wallClasses.begin(), m_wallClasses.end());
    m_loader.warning(codes::wallsNotTaken, m_firstWallClass->span,
                     fmt::format("what has the class {} blocks no light, since it is in no layer of walls",
                                 inQuotes(m_firstWallClass->text)),
                     describeLikelyWalls());
}

std::string MapSurveyor::describeLikelyLights() const {
    std::string text;
    if (!m_likelyLayers.empty()) text += fmt::format("likely layers: {}; ", listed(m_likelyLayers));
    if (!m_likelyProperties.empty()) text += fmt::format("likely properties: {}; ", listed(m_likelyProperties));
    if (m_survey.likelyLights.empty()) {
        return text + R"(give an object the class "light", or draw shapes in an object layer called "lights")";
    }
    return fmt::format(
        "{}to take the likely ones, {}", text,
        m_settings.showSetting(fmt::format(R"("lights": [{}])", listed(m_survey.likelyLights, SIZE_MAX))));
}

std::string MapSurveyor::describeLikelyWalls() const {
    if (m_survey.likelyWalls.empty()) return {};
    return "for the likely walls, " +
           m_settings.showSetting(fmt::format(R"("walls": [{}])", listed(m_survey.likelyWalls, SIZE_MAX)));
}

}  // namespace lightbake::maps
