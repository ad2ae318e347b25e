#pragma once

#include <filesystem>
#include <lightbake/lighting/tiled_bounce.hpp>
#include <lightbake/load.hpp>
#include <memory>
#include <vector>

namespace lightbake::engine {

struct OpenBake {
    std::shared_ptr<lighting::TiledBounce> bounce;
    std::filesystem::path folder;
    std::uint64_t hash = 0;  ///< Hash of the inputs of its bounce.
};

/// The bake beside the level, or else the one that a saved game was showing. There is none for a level without bounce,
/// and also, with a `stale-bake` warning, if the bake is missing, damaged or stale.
[[nodiscard]] OpenBake openBake(LoadedLevel& loaded, const LoadOptions& options);

/// The level's inputs, and its bake's manifest, which the baker writes last.
[[nodiscard]] std::vector<std::filesystem::path> filesToWatch(const LoadedLevel& loaded);

}  // namespace lightbake::engine
