#pragma once

#include <cstddef>
#include <filesystem>
#include <lightbake/moment.hpp>
#include <span>
#include <string>
#include <vector>

namespace lightbake::check {

struct LevelReport {
    std::filesystem::path path;
    Diagnostics diagnostics;
};

struct Validation {
    std::vector<LevelReport> levels;
    std::size_t fixed = 0;  ///< Edits that were saved.

    /// The diagnostics of all levels, without the duplicates that come from shared includes.
    [[nodiscard]] Diagnostics diagnostics() const;
};

/// Checks files, and the levels in folders, in parallel. An included file is checked only through its includer. With
/// `fix`, safe fixes are saved first. With a `moment`, levels are checked only as they are then. Throws a `usage`
/// `Failure` if there is no level.
[[nodiscard]] Validation validate(std::span<const std::string> paths, const LoadOptions& options, bool fix,
                                  const Moment& moment = {});

[[nodiscard]] inline bool fails(const Diagnostic& diagnostic, bool strict) {
    return diagnostic.severity >= (strict ? Severity::Warning : Severity::Error);
}

}  // namespace lightbake::check
