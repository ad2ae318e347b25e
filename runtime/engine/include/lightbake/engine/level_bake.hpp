#pragma once

#include <filesystem>
#include <lightbake/lighting/baked_bounce.hpp>
#include <lightbake/load.hpp>
#include <memory>
#include <vector>

namespace lightbake::engine {

struct OpenBake {
    std::shared_ptr<lighting::BakedBounce> bounce;  ///< Null if there is none to use.
    bool isExact = false;                           ///< If not, it is from 0.1.0, when other lights and doors bounced.
};

/// The bake beside a level that has bounce. One that is damaged or stale is left out, with a `stale-bake` warning.
[[nodiscard]] OpenBake openBake(LoadedLevel& loaded, const LoadOptions& options);

/// The level's inputs, and its bake's manifest, which the baker writes last.
[[nodiscard]] std::vector<std::filesystem::path> filesToWatch(const LoadedLevel& loaded);

}  // namespace lightbake::engine
