#pragma once

#include <filesystem>
#include <lightbake/load.hpp>

namespace lightbake {

struct Starter {
    std::filesystem::path path;  ///< Empty if nothing was written, because of errors.
    Diagnostics diagnostics;
};

/// Writes a commented level for an image or a map, as NAME.lights.json beside it, and the JSON Schema that the level
/// names if that is not there yet. It replaces no file. Throws a `Failure` if it cannot.
[[nodiscard]] Starter writeStarter(const std::filesystem::path& art, const LoadOptions& options);

}  // namespace lightbake
