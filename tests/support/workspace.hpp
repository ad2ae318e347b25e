#pragma once

#include <filesystem>
#include <lightbake/os/programs.hpp>
#include <string>
#include <string_view>
#include <vector>

#define SKIP_WITHOUT_POSIX() \
    if (!::lightbake::test::isPosix) GTEST_SKIP() << "this needs a POSIX system"

namespace lightbake::test {

#ifdef _WIN32
constexpr bool isPosix = false;
#else
constexpr bool isPosix = true;
#endif

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

struct RunOptions {
    std::filesystem::path folder;  ///< Where it runs, inside the workspace.
    std::string input;
    os::EnvironmentChanges environment;
};

/// A scratch folder that is removed with this object.
class Workspace {
public:
    Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return m_path / name; }

    /// Makes the folders on the way, and gives the full path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;
    [[nodiscard]] std::string read(const std::filesystem::path& name) const;

    /// Runs commands in the folder with no shell, so on every system. Spaces part words, quotes of either kind keep one
    /// together, and `&&` parts commands, of which the first to fail is the last to run. `lightbake` is the built one.
    /// Throws for anything else that a shell would take, such as `|`.
    Outcome run(const std::string& commands, const RunOptions& options = {}) const;

    /// For tests of POSIX itself, and of programs that Windows lacks, after `SKIP_WITHOUT_POSIX`. The built programs
    /// are first on the PATH.
    Outcome runShell(const std::string& script) const;

    /// The names in a folder, sorted. With `recursive`, all paths below it, with `/` between their parts.
    [[nodiscard]] std::vector<std::string> list(const std::filesystem::path& folder = {}, bool recursive = false) const;

private:
    [[nodiscard]] Outcome start(std::vector<std::string> command, const RunOptions& options) const;

    std::filesystem::path m_path;
};

[[nodiscard]] std::string readFile(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path sourceFolder();
[[nodiscard]] std::filesystem::path programFolder();

/// The public test files that LIGHTBAKE_CORPUS names. Empty without it, and the test should then skip.
[[nodiscard]] std::filesystem::path corpusFolder();

/// The path as one word of a command.
[[nodiscard]] std::string shellWord(const std::filesystem::path& path);

}  // namespace lightbake::test
