#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace lightbake::test {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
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

    /// Runs a shell command in the folder, with the built programs first on the PATH.
    Outcome run(const std::string& command) const;

private:
    std::filesystem::path m_path;
};

[[nodiscard]] std::string readFile(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path sourceFolder();
[[nodiscard]] std::filesystem::path programFolder();

/// The public test files that LIGHTBAKE_CORPUS names. Empty without it, and the test should then skip.
[[nodiscard]] std::filesystem::path corpusFolder();

/// The path as one word of a shell command.
[[nodiscard]] std::string shellWord(const std::filesystem::path& path);

}  // namespace lightbake::test
