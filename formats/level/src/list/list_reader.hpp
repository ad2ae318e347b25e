#pragma once

#include <lightbake/reading/loader.hpp>
#include <lightbake/reading/values.hpp>

namespace lightbake {

/// Adds the lights of a list. `columns`, if there are any, stand in for its header.
void readLightList(Loader& loader, std::uint32_t file, const std::vector<SourceName>& columns);

}  // namespace lightbake
