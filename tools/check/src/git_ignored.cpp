#include "git_ignored.hpp"

#include <lightbake/os/files.hpp>
#include <lightbake/os/programs.hpp>
#include <lightbake/text.hpp>
#include <sstream>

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
    // A repository's config can make ls-files run a program in two ways: as its file system monitor, and as the
    // transport by which a partial clone fetches a .gitignore. Both are switched off.
    os::EnvironmentChanges environment{{"GIT_ALLOW_PROTOCOL", "none"}, {"GIT_NO_LAZY_FETCH", "1"}};
    // A hook is given these for the top of its own repository, which is not always the one that holds `folder`.
    for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}) environment[name].reset();
    const std::optional<os::ProgramResult> listed =
        os::runProgram({"git", "-C", pathToText(folder), "-c", "core.fsmonitor=", "ls-files", "-z", "--others",
                        "--ignored", "--exclude-standard", "--directory"},
                       {environment});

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
