#pragma once

#include <filesystem>
#include <lightbake/moment.hpp>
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

/// For a moment other than its start: NAME.state=STATE.hour=HOUR.lightmap, with the parts that the moment has.
[[nodiscard]] std::filesystem::path bakeFolderOf(const Level& level, const Moment& moment);

/// The manifest of each of `bakeFoldersOf`, for a program that waits for a new bake.
[[nodiscard]] std::vector<std::filesystem::path> bakeManifestsOf(const Level& level);

/// The folder's manifest names both this level's file and its LDtk level.
[[nodiscard]] bool holdsBakeOf(const std::filesystem::path& folder, const Level& level, const FileSource& files);

/// The folder to read the level's bake from, if it has one.
[[nodiscard]] std::optional<std::filesystem::path> findBakeFolder(const Level& level, const FileSource& files);

}  // namespace lightbake
