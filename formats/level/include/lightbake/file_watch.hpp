#pragma once

#include <filesystem>
#include <lightbake/os/files.hpp>
#include <map>
#include <vector>

namespace lightbake {

/// Notices when any of a set of files is saved, replaced, made or deleted.
class FileWatch {
public:
    /// Takes the files' current state as the baseline.
    void restart();

    /// Files that were already watched keep their baseline.
    void setFiles(const std::vector<std::filesystem::path>& files);

    [[nodiscard]] bool hasChanged() const;
    [[nodiscard]] std::vector<std::filesystem::path> files() const;

private:
    std::map<std::filesystem::path, os::FileStatus> m_files;
};

}  // namespace lightbake
