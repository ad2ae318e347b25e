// The last member of an export or a save, which tells whether it has been edited.
#pragma once

#include <string>

namespace lightbake {

/// Appends the member and the closing brace.
[[nodiscard]] std::string withChecksum(std::string text);

[[nodiscard]] bool matchesItsChecksum(std::string text);

}  // namespace lightbake
