#pragma once

#include <filesystem>
#include <lightbake/moment.hpp>
#include <string>

namespace lightbake::diff {

struct DiffOptions {
    std::filesystem::path image;  ///< Where to write before, after and the difference. Empty for no image.
    double seconds = 0;
    bool lightOnly = false;
    Moment moment;  ///< With none, the pictures are those of the first moment at which they differ.
};

struct Diff {
    std::string text;
    bool differs = false;
};

/// Compares two levels that have no errors. Throws a `Failure` if it cannot draw them, or write the image.
[[nodiscard]] Diff diffLevels(const LoadedLevel& before, const LoadedLevel& after, const DiffOptions& options);

}  // namespace lightbake::diff
