#pragma once

#include <filesystem>

namespace lightbake {

/// Call it from `main`, so that a fatal signal such as Ctrl-C leaves no temporary `OutputFile` or `TempFolder` behind.
void removeTempFilesOnTermination();

/// A new private folder among the system's temporary files. It is removed with this object.
class TempFolder {
public:
    /// Throws a `cannot-write` `Failure`.
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }

    /// The full path for a file that is to be made in it. A signal handler cannot list a folder, so it removes only
    /// the files that were named here.
    [[nodiscard]] std::filesystem::path pathForFile(const std::filesystem::path& name) const;

private:
    std::filesystem::path m_path;
};

}  // namespace lightbake
