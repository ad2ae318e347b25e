#pragma once

#include "map_import.hpp"

/// One reader for each editor. They throw `MapError`s.
namespace lightbake::maps {

void readTiled(MapImport& import, const Node& map);
void readLdtk(MapImport& import, const Node& project);
void readUniversalVtt(MapImport& import, const Node& map);

/// As `level` takes them: "World/Level" only where two worlds share a name.
[[nodiscard]] std::vector<std::string> ldtkLevelNames(const Node& project);

}  // namespace lightbake::maps
