#pragma once

#include <cstdint>
#include <lightbake/json.hpp>

#include "loader.hpp"
#include "maps/map_survey.hpp"

namespace lightbake {

struct MapRequest {
    JsonValue setting;       ///< A level's `map`: a path, or the long form. Missing for a map that is given directly.
    std::uint32_t file = 0;  ///< A map that is given directly, already read.
    JsonValue root;          ///< Its tree, if it is a .json file, which had to be parsed to tell it from a level.
    maps::MapSurvey* survey = nullptr;  ///< Filled in, if it is given.
};

/// Adds a map's art, lights and walls. The level's own keys and includes have been read by now.
void readMap(Loader& loader, const MapRequest& request);

}  // namespace lightbake
