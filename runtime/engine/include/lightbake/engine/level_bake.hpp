#pragma once

#include <filesystem>
#include <lightbake/lighting/baked_bounce.hpp>
#include <lightbake/load.hpp>
#include <memory>
#include <vector>

namespace lightbake::engine {

struct OpenBake {
    std::shared_ptr<lighting::BakedBounce> bounce;  ///< Null if there is none to show.
    SavedBake source;  ///< A save's stays even if it cannot be opened, since it may be back for the next load.
};

/// The bake beside the level, or else the one that a saved game was showing. There is none for a level without bounce,
/// and also, with a `stale-bake` warning, if the bake is missing, damaged or stale.
[[nodiscard]] OpenBake openBake(LoadedLevel& loaded, const LoadOptions& options);

/// One for each chunk of a saved game, with a `stale-bake` warning for each that cannot be shown.
[[nodiscard]] std::vector<OpenBake> openChunkBakes(LoadedLevel& loaded, const LoadOptions& options);

/// The level's inputs, and its bake's manifest, which the baker writes last.
[[nodiscard]] std::vector<std::filesystem::path> filesToWatch(const LoadedLevel& loaded);

}  // namespace lightbake::engine
