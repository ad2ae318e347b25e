#pragma once

#include <filesystem>
#include <set>

namespace lightbake::check {

/// The folder has a `.git`, as a repository and a submodule do.
[[nodiscard]] bool isTopOfWorkTree(const std::filesystem::path& folder);
[[nodiscard]] bool isInWorkTree(const std::filesystem::path& folder);

/// The untracked files and whole folders below `folder` that git ignores, each as `folder / ...`. There are none if git
/// is not installed or refuses the repository, or if it ignores `folder` itself.
[[nodiscard]] std::set<std::filesystem::path> ignoredByGit(const std::filesystem::path& folder);

}  // namespace lightbake::check
