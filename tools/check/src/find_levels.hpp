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

/// Each file in `paths`, and those in each folder that may be levels, in order and once each. Below a folder, hidden
/// files, `node_modules`, submodules and what git ignores are passed over. Throws a `cannot-read` `Failure` for a
/// folder that cannot be listed.
[[nodiscard]] std::vector<Candidate> findCandidates(std::span<const std::string> paths);

/// Whether a JSON file is meant as a level, even if it is broken.
[[nodiscard]] bool isMeantAsLevel(const std::filesystem::path& path);

}  // namespace lightbake::check
