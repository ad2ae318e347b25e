#pragma once

#include <lightbake/reading/loader.hpp>
#include <optional>

/// The parts of a JSON file that name no other text file.
namespace lightbake {

/// Does not add it to the level. Nullopt if it has no valid outline.
[[nodiscard]] std::optional<Wall> readWallKeys(Loader& loader, JsonValue object, Origin& origin);

/// Reads `presets`, `lights`, `walls`, `areas`, `zones`, `day` or `states`. False for any other key.
bool readContent(Loader& loader, const Key& key, const Value& value);

void readRules(Loader& loader, const Key& key, const Value& value);

}  // namespace lightbake
