#pragma once

#include <filesystem>
#include <lightbake/manifest.hpp>

namespace lightbake::bake {

/// Whether the manifest in `folder` was written for this level, possibly before the level was renamed.
[[nodiscard]] bool belongsTo(const Manifest& manifest, const std::filesystem::path& folder, const Level& level);

/// Drops the parts of a moment that change nothing: the hour of a level with no day, and the default state, unless a
/// save starts in another.
[[nodiscard]] Moment canonicalMoment(const Level& level, Moment moment);

/// The folder beside the level that a bake goes into, and where `findBakeFolder` then finds it.
[[nodiscard]] std::filesystem::path defaultFolderOf(const Level& level);

}  // namespace lightbake::bake
