#pragma once

#include <cstddef>
#include <filesystem>
#include <lightbake/load.hpp>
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

    /// Those of every level. One in a file that several levels include is there once.
    [[nodiscard]] Diagnostics diagnostics() const;
};

/// Checks files, and the levels in folders, on every core. A file that another of them includes is checked through that
/// one alone. With `fix`, safe fixes are saved first. Throws a `usage` `Failure` if there is no level.
[[nodiscard]] Validation validate(std::span<const std::string> paths, const LoadOptions& options, bool fix);

/// Whether a diagnostic fails the run.
[[nodiscard]] inline bool fails(const Diagnostic& diagnostic, bool strict) {
    return diagnostic.severity >= (strict ? Severity::Warning : Severity::Error);
}

}  // namespace lightbake::check
