#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>

/// All that differs between operating systems about files.
namespace lightbake::os {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

enum class OpenMode { Read, Update, CreateNew };

/// Null on failure, with `errno` set. The file is binary, and others may still change, replace or remove it.
[[nodiscard]] File openFile(const std::filesystem::path& path, OpenMode mode);

/// As `std::fseek` from the current position, past 2 GiB too.
void skipBytes(std::FILE* file, std::int64_t count);

/// Renames `from` to `to` in one step, even while `to` is being read.
[[nodiscard]] std::error_code replaceFile(const std::filesystem::path& from, const std::filesystem::path& to);

/// Removes an empty folder too. Safe to call in a signal handler.
void removeFile(const std::filesystem::path::value_type* path);

/// All 0 for a missing file. MinGW's `std::filesystem` gives times in whole seconds, and counts no links.
struct FileStatus {
    std::int64_t writeTime = 0;  ///< In the system's finest unit.
    std::uint64_t size = 0;
    std::uint64_t hardLinks = 0;

    bool operator==(const FileStatus&) const = default;
};

[[nodiscard]] FileStatus statusOf(const std::filesystem::path& path);

/// Absolute, with links resolved as far as it exists. Empty on an error, such as a loop of links.
[[nodiscard]] std::filesystem::path realPath(const std::filesystem::path& path, std::error_code& error);

/// As `absolute` and `lexically_normal`, which with MinGW would make a local folder of a network share.
[[nodiscard]] std::filesystem::path absolutePath(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path normalPath(const std::filesystem::path& path);

/// Whether it starts with two slashes, where the system takes those for a server's name.
[[nodiscard]] bool isNetworkPath(const std::filesystem::path& path);

/// An exclusive lock on a folder. It leaves no file behind, and is released however the program ends.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

    /// False too if the folder cannot be opened, or its file system has no locks.
    [[nodiscard]] bool isHeldElsewhere() const { return m_isHeldElsewhere; }

private:
    std::intptr_t m_handle;
    bool m_isHeldElsewhere;
};

}  // namespace lightbake::os
