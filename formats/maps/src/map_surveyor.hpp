#pragma once

#include <lightbake/maps/map_survey.hpp>
#include <set>
#include <string>

#include "map_model.hpp"
#include "map_settings.hpp"

namespace lightbake::maps {

/// Searches the unselected objects for probable lights and walls, and suggests filters that would select them.
class MapSurveyor {
public:
    MapSurveyor(Loader& loader, const MapSettings& settings, MapSurvey& survey)
        : m_loader(loader), m_settings(settings), m_survey(survey) {}

    /// Something that is neither a light nor a wall.
    void noteUntaken(const MapLayer& layer, const MapObject& object, Properties properties, bool isCell);

    /// A shape on a tile that is not a light.
    void noteUntakenShape(const MapObject& shape);

    /// A layer gave walls with no setting. `walls` replaces that rule, so a suggestion has to name the layer too.
    void noteDefaultWalls(std::string_view layer, bool onlyCollisionShapes);

    /// Fills in the survey's likely lights and walls, and warns of a class of walls that was not taken.
    void finish();

    /// Where lights may be, for a map that gave none.
    [[nodiscard]] std::string describeLikelyLights() const;

    /// Help text that suggests the likely walls, or empty.
    [[nodiscard]] std::string describeLikelyWalls() const;

private:
    void lookForLights(const MapLayer& layer, const MapObject& object, Properties properties, bool isCell);
    void lookForWalls(const MapLayer& layer, const MapObject& object, Properties properties);

    Loader& m_loader;
    const MapSettings& m_settings;
    MapSurvey& m_survey;

    // Filters, as JSON.
    std::set<std::string> m_possibleLights;  ///< Offered only if there is no likely one.
    std::set<std::string> m_defaultWalls;
    std::set<std::string> m_wallClasses;    ///< Those that can only mean a wall.
    std::set<std::string> m_possibleWalls;  ///< Offered only if the map gave no walls.

    std::optional<SourceName> m_firstWallClass;
    std::set<std::string> m_likelyLayers;
    std::set<std::string> m_likelyProperties;
};

}  // namespace lightbake::maps
