#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace lightbake::lsp {

/// The JSON files on disk that seem to include a file, directly or not, the outermost first. The search starts at the
/// file, spreads no higher than its folder of `workspace` (or two folders, if it is in none), and gives up soon in a
/// huge tree.
[[nodiscard]] std::vector<std::filesystem::path> findIncluders(const std::filesystem::path& file,
                                                               std::span<const std::filesystem::path> workspace);

}  // namespace lightbake::lsp
