#pragma once

#include <filesystem>
#include <lightbake/level.hpp>
#include <string>

namespace lightbake {

/// The level as plain JSON that is itself a level, and needs no include. Each light spells out all that it inherited.
/// Paths are written from `folder`, where the text is to be saved. It ends in a checksum.
[[nodiscard]] std::string exportLevel(const Level& level, const std::filesystem::path& folder);

/// Writes that text. Throws a `Failure` rather than overwrite anything but an unedited export: the path may name
/// somebody's only copy of a level.
void writeExport(const Level& level, const std::filesystem::path& path);

}  // namespace lightbake
