#pragma once

#include <filesystem>
#include <lightbake/level.hpp>
#include <string>

namespace lightbake {

/// The level as plain JSON that is itself a level, and needs no include. Each light spells out all that it inherited.
/// Paths are written from `folder`, where the text is to be saved. It ends in a checksum.
[[nodiscard]] std::string exportLevel(const Level& level, const std::filesystem::path& folder);

/// Writes that text. Throws a `Failure` if the file holds anything but such a text, unedited: a level
/// has the same kind of name as an export, and may be somebody's only copy.
void writeExport(const Level& level, const std::filesystem::path& path);

}  // namespace lightbake
