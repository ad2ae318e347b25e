#pragma once

#include <cstdint>
#include <filesystem>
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
    struct FileStamp {
        std::filesystem::file_time_type time;
        std::uintmax_t size = 0;

        bool operator==(const FileStamp&) const = default;
    };

    static FileStamp stampOf(const std::filesystem::path& file);

    std::map<std::filesystem::path, FileStamp> m_files;
};

}  // namespace lightbake
