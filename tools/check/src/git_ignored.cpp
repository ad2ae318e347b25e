#include "git_ignored.hpp"

#include <lightbake/os/files.hpp>
#include <sstream>

#include "check/git.hpp"

namespace lightbake::check {

bool isTopOfWorkTree(const std::filesystem::path& folder) {
    std::error_code error;
    return exists(folder / ".git", error);
}

bool isInWorkTree(const std::filesystem::path& folder) {
    std::error_code error;
    for (std::filesystem::path at = os::realPath(folder, error); !error; at = at.parent_path()) {
        if (isTopOfWorkTree(at)) return true;
        if (!at.has_relative_path()) break;
    }
    return false;
}

std::set<std::filesystem::path> ignoredByGit(const std::filesystem::path& folder) {
    const std::optional<os::ProgramResult> listed =
        runGit(folder, {"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"});

    std::set<std::filesystem::path> ignored;
    std::istringstream names(listed && listed->status == 0 ? listed->output : "");
    for (std::string name; std::getline(names, name, '\0');) {
        if (name == "./") return {};
        if (name.ends_with('/')) name.pop_back();
        ignored.insert(folder / std::u8string(name.begin(), name.end()));
    }
    return ignored;
}

}  // namespace lightbake::check
