#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace lightbake::check {

struct Candidate {
    std::filesystem::path path;
    bool certain = false;  ///< It was asked for by name, or has a name that only levels have.
};

/// Each file in `paths`, and the possible levels in each folder, in order and without duplicates. Skips hidden files,
/// `node_modules`, submodules and git-ignored files in folders. Throws a `cannot-read` `Failure` if it cannot list one.
[[nodiscard]] std::vector<Candidate> findCandidates(std::span<const std::string> paths);

/// Whether a JSON file is meant as a level, even if it is broken.
[[nodiscard]] bool isMeantAsLevel(const std::filesystem::path& path);

}  // namespace lightbake::check
