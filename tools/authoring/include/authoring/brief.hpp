#pragma once

#include <lightbake/diagnostic.hpp>
#include <string>

/// Diagnostics on one line, for an editor's window.
namespace lightbake {

/// Like "level.json:12".
[[nodiscard]] std::string briefPlaceOf(const Location& location);

/// Like "level.json:12: expected a comma".
[[nodiscard]] std::string briefTextOf(const Diagnostic& diagnostic);

}  // namespace lightbake
