#pragma once

#include <chrono>
#include <lightbake/file_watch.hpp>
#include <lightbake/load.hpp>
#include <optional>

namespace lightbake::live {

inline constexpr std::chrono::milliseconds pollInterval{4};

/// Reads a level again whenever one of its files is saved, replaced, made or deleted.
class LevelWatch {
public:
    /// Returns extra files to watch. Empty paths are ignored.
    using OtherFiles = std::function<std::vector<std::filesystem::path>(const Level&)>;

    LevelWatch(std::filesystem::path path, LoadOptions options, OtherFiles otherFiles = {});

    /// Loads the level as it is now, even with errors.
    [[nodiscard]] LoadedLevel load();

    /// The level, if it has changed. One that looks half saved is held back for a moment, in case the rest follows.
    [[nodiscard]] std::optional<LoadedLevel> poll();

private:
    std::filesystem::path m_path;
    LoadOptions m_options;
    OtherFiles m_otherFiles;
    FileWatch m_files;
    std::optional<LoadedLevel> m_heldBack;
    std::chrono::steady_clock::time_point m_heldUntil;
};

/// Detects whether a reloaded level's art has changed.
class ArtWatch {
public:
    /// True the first time. Call it before reading the art, so that a save during the reading shows next time.
    [[nodiscard]] bool hasChanged(const LoadedLevel& loaded);

private:
    struct Identity {
        std::vector<std::filesystem::path> files;
        std::optional<Size> size;
        Point origin;
        std::string mapLevel;
        std::vector<std::string> hiddenLayers;
        std::vector<std::string> unlit;
        NormalGreen normalGreen = NormalGreen::Up;

        bool operator==(const Identity&) const = default;
    };

    std::optional<Identity> m_identity;
    FileWatch m_files;
};

}  // namespace lightbake::live
