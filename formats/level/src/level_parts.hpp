#pragma once

#include <lightbake/reading/loader.hpp>

/// The parts of a JSON file that name no other text file.
namespace lightbake {

/// Reads `presets`, `lights`, `walls` or `zones`. False for any other key.
bool readContent(Loader& loader, const Key& key, const Value& value);

void readRules(Loader& loader, const Key& key, const Value& value);

}  // namespace lightbake
