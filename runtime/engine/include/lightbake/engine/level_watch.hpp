#pragma once

#include <filesystem>
#include <lightbake/file_watch.hpp>
#include <lightbake/load.hpp>
#include <optional>
#include <vector>

namespace lightbake::engine {

/// Reads a level again when one of its files changes. The default one watches nothing.
class LevelWatch {
public:
    LevelWatch() = default;
    LevelWatch(std::filesystem::path path, LoadOptions options, const std::vector<std::filesystem::path>& files);

    /// Nothing if no file has changed, or if one may be only half written.
    [[nodiscard]] std::optional<LoadedLevel> poll();

    /// Takes the files as they are now to be unchanged.
    void restart() { m_files.restart(); }

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    [[nodiscard]] const LoadOptions& options() const { return m_options; }
    [[nodiscard]] std::vector<std::filesystem::path> files() const { return m_files.files(); }

private:
    std::filesystem::path m_path;
    LoadOptions m_options;
    FileWatch m_files;
    bool m_pollsAgain = false;  ///< The last poll may have read a half-written file.
};

}  // namespace lightbake::engine
