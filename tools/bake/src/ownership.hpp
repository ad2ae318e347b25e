#pragma once

#include <filesystem>
#include <lightbake/manifest.hpp>

/// Which folder is whose.
namespace lightbake::bake {

/// The manifest in `folder` was written for this level, or for it under a name that it no longer has.
[[nodiscard]] bool belongsTo(const Manifest& manifest, const std::filesystem::path& folder, const Level& level);

/// The folder beside the level that a bake goes into, and where `findBakeFolder` then finds it.
[[nodiscard]] std::filesystem::path defaultFolderOf(const Level& level);

}  // namespace lightbake::bake
