#pragma once

#include <set>
#include <string>
#include <vector>

#include <lightbake/text.hpp>
#include "map_model.hpp"
#include "map_settings.hpp"
#include "map_surveyor.hpp"

namespace lightbake::maps {

/// Decides what is a light, a wall or art: by the level's settings, or else by the names that maps usually use.
class MapPicker {
public:
    MapPicker(Loader& loader, const MapSettings& settings, MapSurvey& survey)
        : m_loader(loader), m_settings(settings), m_survey(survey), m_surveyor(loader, settings, survey) {}

    struct Roles {
        bool isLight = false;
        bool isWall = false;
        bool isTraced = false;  ///< The wall follows its art.
        bool isMerged = false;  ///< It is one light with the cells that it touches.
        Selectors filters;      ///< Those that take it, as anything.

        [[nodiscard]] bool is(Scope scope) const;
    };

    /// Must come before the layer's objects and cells.
    void enter(const MapLayer& layer);

    [[nodiscard]] bool hides(const MapLayer& layer) const;
    [[nodiscard]] bool leavesUnlit(const MapLayer& layer) const;

    /// Whether a filter may trace walls from the current layer's art.
    [[nodiscard]] bool tracesArt() const { return m_tracesArt; }

    /// `properties` is the object's, with those that others override left out.
    [[nodiscard]] Roles rolesOf(const MapLayer& layer, const MapObject& object, Properties properties, bool isCell);

    /// Whether a shape that is drawn on a tile is a light, even if the tile is not one. Adds to `filters`.
    [[nodiscard]] bool isLightShape(const MapObject& shape, Properties properties, Selectors& filters);

    /// Notes a class that the map defines, whether or not this level has an object of it.
    void declareClass(std::string_view name) { m_classes.insert(normalizedName(name)); }

    void declareTileset(std::string_view name) { m_tilesets.insert(name); }

    /// Reports settings that name what the map does not have.
    void finish();

    [[nodiscard]] const MapSurveyor& surveyor() const { return m_surveyor; }

    void noteImageLayer(std::string_view name) { m_imageLayers.insert(lowerCase(name)); }

private:
    [[nodiscard]] bool isWallByLayer(const MapLayer& layer, const MapObject& object);
    void checkNames(const std::vector<SourceName>& names, const std::set<std::string_view>& known,
                    std::string_view noun);
    void checkSelector(const Selector& selector);

    Loader& m_loader;
    const MapSettings& m_settings;
    MapSurvey& m_survey;
    MapSurveyor m_surveyor;

    // What the current layer's names say.
    bool m_namedForLights = false;
    std::string_view m_wallName;  ///< Its own, or the nearest group's, that calls it walls or shadows. Else empty.
    bool m_namedForShadows = false;
    Selectors m_lightSelectors;
    Selectors m_wallSelectors;
    Selectors m_otherSelectors;
    bool m_tracesArt = false;

    std::set<std::string_view> m_layers;
    std::set<std::string_view> m_tilesets;
    std::set<std::string> m_classes;
    std::set<const Selector*> m_matched;
    std::set<const Selector*> m_matchedArt;
    std::set<std::string> m_imageLayers;  ///< In lower case.
};

}  // namespace lightbake::maps
