#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <lightbake/load.hpp>

namespace lightbake::bake {

struct Options {
    std::filesystem::path folder;  ///< By default the one beside the level.
    bool bounceOnly = false;       ///< Leaves out the layers that only other engines read.
    int threads = 0;               ///< 0 is one for each core. The bake does not depend on it.

    /// The share that is done, 0 to 1. Called from any thread.
    std::function<void(double)> progress;
};

struct Report {
    std::filesystem::path folder;
    std::size_t tiles = 0;
    std::size_t written = 0;  ///< Tiles that were not there yet.
    std::size_t removed = 0;
    std::size_t squares = 0;
    std::size_t painted = 0;  ///< Squares whose light had to be worked out.
};

/// Brings the bake in a folder up to date. If it throws a `Failure`, or is killed, the old bake is as it was.
Report bakeLevel(const LoadedLevel& loaded, const Options& options);

}  // namespace lightbake::bake
