#pragma once

#include <filesystem>
#include <lightbake/load.hpp>
#include <string>
#include <vector>

namespace lightbake {

/// The levels of the LDtk project that was loaded, directly or through a level file, if the load failed because it
/// chose none of them. Else empty. Each is a value for `LoadOptions::mapLevel`.
[[nodiscard]] std::vector<std::string> levelsToChooseFrom(const LoadedLevel& loaded);

}  // namespace lightbake
