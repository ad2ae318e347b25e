#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <lightbake/moment.hpp>

namespace lightbake::bake {

struct Options {
    std::filesystem::path folder;  ///< Defaults to the folder beside the level.
    bool bounceOnly = false;       ///< Leaves out the layers that only other engines read.
    int threads = 0;               ///< 0 means one per core. Does not affect the output.

    /// Receives the fraction done, 0 to 1. Called from any thread.
    std::function<void(double)> progress;

    Moment moment;
};

struct Report {
    std::filesystem::path folder;
    std::size_t tiles = 0;
    std::size_t written = 0;  ///< Tiles that were not already on disk.
    std::size_t removed = 0;
    std::size_t squares = 0;
    std::size_t painted = 0;  ///< Squares whose light was recomputed.
};

/// Updates the bake in a folder. If it throws a `Failure` or is killed, the old bake is left intact.
Report bakeLevel(const LoadedLevel& loaded, const Options& options);

}  // namespace lightbake::bake
