#include "check/git.hpp"

#include <lightbake/text.hpp>

namespace lightbake::check {

std::optional<os::ProgramResult> runGit(const std::filesystem::path& folder, const std::vector<std::string>& arguments,
                                        const std::filesystem::path& errorFile) {
    // A repository's config can make git run a program in two ways: as its file system monitor, and as the transport
    // by which a partial clone fetches a file. Both are switched off.
    os::EnvironmentChanges environment{{"GIT_ALLOW_PROTOCOL", "none"}, {"GIT_NO_LAZY_FETCH", "1"}};
    // A hook is given these for the top of its own repository, which is not always the one that holds `folder`.
    for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}) environment[name].reset();
    std::vector<std::string> command{"git", "-C", pathToText(folder), "-c", "core.fsmonitor="};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return os::runProgram(std::move(command), {.environment = environment, .errorFile = errorFile});
}

}  // namespace lightbake::check
