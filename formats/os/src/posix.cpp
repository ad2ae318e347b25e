#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <lightbake/os/files.hpp>
#include <lightbake/os/programs.hpp>
#include <lightbake/os/shell.hpp>

#ifdef __APPLE__
#include <mach-o/dyld.h>

extern "C" char** environ;
#endif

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

/// Other programs that start meanwhile must not inherit its ends.
bool openPipe(std::array<int, 2>& ends) {
#ifdef __APPLE__
    return pipe(ends.data()) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
#else
    return pipe2(ends.data(), O_CLOEXEC) == 0;
#endif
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

File openFile(const std::filesystem::path& path, OpenMode mode) {
    return File(std::fopen(path.c_str(), mode == OpenMode::Read ? "rb" : mode == OpenMode::Update ? "r+b" : "wbx"));
}

void skipBytes(std::FILE* file, std::int64_t count) {
    fseeko(file, count, SEEK_CUR);
}

std::error_code replaceFile(const std::filesystem::path& from, const std::filesystem::path& to) {
    return {std::rename(from.c_str(), to.c_str()) == 0 ? 0 : errno, std::generic_category()};
}

void removeFile(const char* path) {
    if (unlink(path) != 0) rmdir(path);
}

FileStatus statusOf(const std::filesystem::path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return {};
#ifdef __APPLE__
    const timespec time = status.st_mtimespec;
#else
    const timespec time = status.st_mtim;
#endif
    // Unsigned, since a time after the year 2262 wraps round.
    const std::uint64_t nanoseconds = static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec;
    return {static_cast<std::int64_t>(nanoseconds), static_cast<std::uint64_t>(status.st_size), status.st_nlink};
}

std::filesystem::path realPath(const std::filesystem::path& path, std::error_code& error) {
    const std::filesystem::path absolute = std::filesystem::absolute(path, error);
    return error ? std::filesystem::path() : std::filesystem::weakly_canonical(absolute, error);
}

std::filesystem::path absolutePath(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::absolute(path, ignored);
}

std::filesystem::path normalPath(const std::filesystem::path& path) {
    return path.lexically_normal();
}

bool isNetworkPath(const std::filesystem::path&) {
    return false;
}

FolderLock::FolderLock(const std::filesystem::path& folder)
    : m_handle(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)),
      m_isHeldElsewhere(m_handle >= 0 && flock(static_cast<int>(m_handle), LOCK_EX | LOCK_NB) != 0 &&
                        errno == EWOULDBLOCK) {}

FolderLock::~FolderLock() {
    if (m_handle >= 0) close(static_cast<int>(m_handle));
}

std::optional<ProgramResult> runProgram(std::vector<std::string> command, const ProgramSetup& setup) {
    std::vector<std::string> environment = environmentWith(setup.environment);
    std::array<int, 2> ends{};
    if (!openPipe(ends)) return {};
    const auto orNothing = [](const std::filesystem::path& file) { return file.empty() ? "/dev/null" : file.c_str(); };
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, orNothing(setup.inputFile), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, orNothing(setup.errorFile), O_WRONLY | O_CREAT | O_TRUNC,
                                     0666);
    if (!setup.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, setup.folder.c_str());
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
    // POSIX lets `posix_spawn` report a missing program by this status instead, as it does under QEMU.
    constexpr int notStarted = 127;
    if (WIFEXITED(status) && WEXITSTATUS(status) == notStarted) return {};
    return ProgramResult{WIFEXITED(status) ? WEXITSTATUS(status) : -1, std::move(output)};
}

std::filesystem::path siblingProgram(const std::string& name) {
    std::error_code unknown;
#ifdef __APPLE__
    std::array<char, 4096> self{};
    std::uint32_t size = self.size();
    _NSGetExecutablePath(self.data(), &size);
    return std::filesystem::canonical(self.data(), unknown).parent_path() / name;
#else
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path() / name;
#endif
}

std::error_code replaceProcess(std::vector<std::string> command) {
    execvp(command.front().c_str(), nullTerminated(command).data());
    return {errno, std::generic_category()};
}

std::string quotedForShell(std::string_view text) {
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return word + "'";
}

void setUpStandardStreams() {}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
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
