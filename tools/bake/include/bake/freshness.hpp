#pragma once

#include <filesystem>
#include <lightbake/manifest.hpp>
#include <optional>

namespace lightbake::bake {

struct FoundBake {
    std::filesystem::path folder;  ///< Empty for the bake of the level's start.
    Moment moment;
};

/// The bakes that are beside the level, of its start and of other moments.
[[nodiscard]] std::vector<FoundBake> findBakes(const Level& level);

/// Returns a `stale-bake` error if the bake is missing, or a layer is damaged or out of date. An empty `folder` means
/// the one beside the level.
[[nodiscard]] std::optional<Diagnostic> findFault(const LoadedLevel& loaded, std::filesystem::path folder = {},
                                                  const Moment& moment = {});

/// The x, y, width and height of the level's picture. Throws a `Failure` if it is empty or too large.
[[nodiscard]] std::array<int, 4> lightAreaOf(const Level& level);

}  // namespace lightbake::bake
