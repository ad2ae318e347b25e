#pragma once

#include <lightbake/reading/loader.hpp>

namespace lightbake {

/// Reads the keys of a level's sun, or of a state's. A plain value is its intensity.
void readSunKeys(Loader& loader, const Key& group, const Value& value, void* owner, Origin& origin);

/// Each adds to the level, and returns false once its limit is reached.
bool readKeyframe(Loader& loader, JsonValue object);
bool readState(Loader& loader, const JsonMember& member);

}  // namespace lightbake
