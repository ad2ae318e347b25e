#include "live/start_viewer.hpp"

#include <unistd.h>

#include <cerrno>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>

namespace lightbake::live {

void startViewer(std::vector<std::string> arguments) {
    // A system that does not tell where this program is leaves the bare name, to be found on the PATH.
    std::error_code unknown;
    const auto viewer = std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path() / "lightbake-viewer";
    arguments.insert(arguments.begin(), viewer.string());
    std::vector<char*> words;
    words.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) words.push_back(argument.data());
    words.push_back(nullptr);
    execvp(words.front(), words.data());
    throw Failure(codes::usage, viewer, "cannot start the viewer: " + std::generic_category().message(errno),
                  "build lightbake with SFML to get it, or use: lightbake preview --watch");
}

}  // namespace lightbake::live
