#pragma once

#include <filesystem>
#include <lightbake/load.hpp>
#include <vector>

/// Where a level's bake is kept: NAME.lightmap beside the level, or NAME.LEVEL.lightmap for one level of an LDtk
/// project. A level file has the first for the LDtk level that it chooses itself, and the second for any other.
namespace lightbake {

/// The level is a map that was given directly, with no level file.
[[nodiscard]] bool isBareMap(const Level& level);

/// NAME.lightmap.
[[nodiscard]] std::filesystem::path plainBakeFolderOf(const Level& level);

/// Every folder that may hold the level's bake. The first is named after its LDtk level, if it has one.
[[nodiscard]] std::vector<std::filesystem::path> bakeFoldersOf(const Level& level);

/// The manifest of each of those, for a program that waits for a new bake.
[[nodiscard]] std::vector<std::filesystem::path> bakeManifestsOf(const Level& level);

/// The folder's manifest names both this level's file and its LDtk level.
[[nodiscard]] bool holdsBakeOf(const std::filesystem::path& folder, const Level& level, const FileSource& files);

/// The folder to read the level's bake from. Throws a `stale-bake` `Failure` if there is no bake.
[[nodiscard]] std::filesystem::path findBakeFolder(const Level& level, const FileSource& files);

}  // namespace lightbake
