#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

/// All that differs between operating systems about files.
namespace lightbake::os {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/// As `std::fopen`: null on failure, with `errno` set.
[[nodiscard]] File openFile(const std::filesystem::path& path, const char* mode);

/// Atomically renames `from` to `to`.
[[nodiscard]] std::error_code replaceFile(const std::filesystem::path& from, const std::filesystem::path& to);

/// Safe to call in a signal handler.
void removeFile(const std::filesystem::path::value_type* path);

[[nodiscard]] bool isTerminal(std::FILE* stream);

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
    int m_descriptor;
    bool m_isHeldElsewhere;
};

}  // namespace lightbake::os
