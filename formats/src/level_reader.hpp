#pragma once

#include "loader.hpp"

namespace lightbake {

/// Reads a level file, then its includes, then its map.
void readLevel(Loader& loader, JsonValue root);

}  // namespace lightbake
