#pragma once

#include <filesystem>
#include <lightbake/manifest.hpp>
#include <optional>

namespace lightbake::bake {

/// The level has bounce, which the game needs a bake for, or has a bake beside it.
[[nodiscard]] bool expectsBake(const Level& level);

/// A `stale-bake` error, unless each layer that `folder` holds is whole and is what the level would bake now. An empty
/// `folder` is the one beside the level.
[[nodiscard]] std::optional<Diagnostic> findFault(const LoadedLevel& loaded, std::filesystem::path folder = {});

/// The x, y, width and height of the level's picture. Throws a `Failure` if it has none, or one past a limit.
[[nodiscard]] std::array<int, 4> lightAreaOf(const Level& level);

}  // namespace lightbake::bake
