#pragma once

#include <lightbake/reading/loader.hpp>

namespace lightbake {

/// Reads a level file, then its includes, then its map.
void readLevel(Loader& loader, JsonValue root, MapReader readMap);

}  // namespace lightbake
