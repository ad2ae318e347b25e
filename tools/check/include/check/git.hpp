#pragma once

#include <filesystem>
#include <lightbake/os/programs.hpp>
#include <optional>
#include <string>
#include <vector>

namespace lightbake::check {

/// Runs a command that only reads the repository that holds `folder`, with no network, and none of the programs that
/// its config names. Returns nullopt if git cannot start.
[[nodiscard]] std::optional<os::ProgramResult> runGit(const std::filesystem::path& folder,
                                                      const std::vector<std::string>& arguments,
                                                      const std::filesystem::path& errorFile = {});

}  // namespace lightbake::check
