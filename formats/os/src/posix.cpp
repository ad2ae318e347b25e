#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <lightbake/os/files.hpp>
#include <lightbake/os/programs.hpp>

namespace lightbake::os {
namespace {

std::vector<std::string> environmentWith(const EnvironmentChanges& changes) {
    std::vector<std::string> entries;
    for (char** at = environ; *at; ++at) {
        const std::string entry(*at);
        if (!changes.contains(entry.substr(0, entry.find('=')))) entries.push_back(entry);
    }
    for (const auto& [name, value] : changes) {
        if (value) entries.push_back(name + '=' + *value);
    }
    return entries;
}

std::vector<char*> nullTerminated(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

std::string readToEnd(int descriptor) {
    std::string bytes;
    std::array<char, 4096> buffer{};
    for (;;) {
        const ssize_t count = read(descriptor, buffer.data(), buffer.size());
        if (count > 0) bytes.append(buffer.data(), static_cast<std::size_t>(count));
        if (count == 0 || (count < 0 && errno != EINTR)) return bytes;
    }
}

void (*cleanUpOnTermination)() = nullptr;

void cleanUpAndEnd(int signal) {
    cleanUpOnTermination();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

File openFile(const std::filesystem::path& path, const char* mode) {
    return File(std::fopen(path.c_str(), mode));
}

std::error_code replaceFile(const std::filesystem::path& from, const std::filesystem::path& to) {
    return {std::rename(from.c_str(), to.c_str()) == 0 ? 0 : errno, std::generic_category()};
}

void removeFile(const char* path) {
    unlink(path);
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

FolderLock::FolderLock(const std::filesystem::path& folder)
    : m_descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)),
      m_isHeldElsewhere(m_descriptor >= 0 && flock(m_descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {}

FolderLock::~FolderLock() {
    if (m_descriptor >= 0) close(m_descriptor);
}

std::optional<std::string> outputOf(std::vector<std::string> command, const EnvironmentChanges& changes) {
    std::vector<std::string> environment = environmentWith(changes);
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return {};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const int error = posix_spawnp(&child, command.front().c_str(), &actions, nullptr, nullTerminated(command).data(),
                                   nullTerminated(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    std::string output = readToEnd(ends[0]);
    close(ends[0]);
    if (error != 0) return {};
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) return {};
    }
    if (!WIFEXITED(status) || WEXITSTATUS(status) != 0) return {};
    return output;
}

std::filesystem::path siblingProgram(const std::string& name) {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path() / name;
}

std::error_code replaceProcess(std::vector<std::string> command) {
    execvp(command.front().c_str(), nullTerminated(command).data());
    return {errno, std::generic_category()};
}

void onTermination(void (*cleanUp)()) {
    cleanUpOnTermination = cleanUp;
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
        // A signal that is ignored, as under nohup, stays ignored.
        if (std::signal(signal, SIG_IGN) != SIG_IGN) std::signal(signal, cleanUpAndEnd);
    }
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace lightbake::os
