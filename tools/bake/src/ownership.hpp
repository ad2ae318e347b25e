#pragma once

#include <filesystem>
#include <lightbake/manifest.hpp>

namespace lightbake::bake {

/// Whether the manifest in `folder` was written for this level, possibly before the level was renamed.
[[nodiscard]] bool belongsTo(const Manifest& manifest, const std::filesystem::path& folder, const Level& level);

/// Without an hour if the level has no day, and without a state if it is in that anyway.
[[nodiscard]] Moment whatChangesIn(const Level& level, Moment moment);

/// The folder beside the level that a bake goes into, and where `findBakeFolder` then finds it.
[[nodiscard]] std::filesystem::path defaultFolderOf(const Level& level);

}  // namespace lightbake::bake
