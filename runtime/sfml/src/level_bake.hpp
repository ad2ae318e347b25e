#pragma once

#include <filesystem>
#include <lightbake/lighting/tiled_bounce.hpp>
#include <lightbake/load.hpp>
#include <memory>
#include <vector>

namespace lightbake::runtime {

/// The bounce of the bake beside the level. It is null for a level without bounce, and also, with a `stale-bake`
/// warning, if the bake is missing, damaged or stale.
[[nodiscard]] std::shared_ptr<lighting::TiledBounce> openBake(LoadedLevel& loaded, const LoadOptions& options);

/// The level's inputs, and its bake's manifest, which the baker writes last.
[[nodiscard]] std::vector<std::filesystem::path> filesToWatch(const LoadedLevel& loaded);

}  // namespace lightbake::runtime
