#pragma once

#include <string>
#include <vector>

#include "command.hpp"

namespace lightbake::cli {

[[nodiscard]] std::string bashCompletion(const std::vector<Command>& commands);
[[nodiscard]] std::string zshCompletion(const std::vector<Command>& commands);
[[nodiscard]] std::string fishCompletion(const std::vector<Command>& commands);

/// In roff.
[[nodiscard]] std::string manualPage(const std::vector<Command>& commands);

}  // namespace lightbake::cli
