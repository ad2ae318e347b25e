#pragma once

#include <lightbake/json.hpp>
#include <lightbake/maps/map_survey.hpp>
#include <lightbake/reading/loader.hpp>

namespace lightbake {

/// Adds a map's art, lights and walls. The level's own keys and includes have been read by now.
void readMap(Loader& loader, const MapRequest& request);

/// The same, and fills `survey` with the settings that the map may need.
void surveyMap(Loader& loader, const MapRequest& request, maps::MapSurvey& survey);

}  // namespace lightbake
