#pragma once

#include <filesystem>
#include <lightbake/manifest.hpp>
#include <optional>

namespace lightbake::bake {

/// The level has bounce, which the game needs a bake for, or has a bake beside it.
[[nodiscard]] bool expectsBake(const Level& level);

/// Returns a `stale-bake` error if a layer in `folder` is damaged or out of date. An empty `folder` means the one
/// beside the level.
[[nodiscard]] std::optional<Diagnostic> findFault(const LoadedLevel& loaded, std::filesystem::path folder = {});

/// The x, y, width and height of the level's picture. Throws a `Failure` if it is empty or too large.
[[nodiscard]] std::array<int, 4> lightAreaOf(const Level& level);

}  // namespace lightbake::bake
