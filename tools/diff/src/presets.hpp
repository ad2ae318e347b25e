#pragma once

#include <lightbake/load.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace lightbake::diff {

/// Each preset's name as it was written, by its name in lower case.
[[nodiscard]] std::map<std::string, std::string> writtenPresetNames(const LoadedLevel& loaded);

/// The preset that it builds on, or empty.
[[nodiscard]] std::string baseOf(const LoadedLevel& loaded, const std::string& preset);

/// For a key that is inherited from `preset` in both levels: the preset whose edit would change it, or an empty name
/// for `defaults`. Nullopt if none of them sets it.
[[nodiscard]] std::optional<std::string> setterOf(std::string_view key, std::string preset, const LoadedLevel& before,
                                                  const LoadedLevel& after);

}  // namespace lightbake::diff
