#pragma once

#include <lightbake/reading/loader.hpp>

namespace lightbake {

/// Adds a copy of `wall` for each solid piece of the image that `mask` names. The image lies at 0,0, or is stretched
/// over `frame` if that is not null. Returns false once the level has too many edges.
bool addMaskWalls(Loader& loader, const Value& mask, const Outline* frame, const Wall& wall, Origin origin);

}  // namespace lightbake
