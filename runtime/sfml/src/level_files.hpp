#pragma once

#include <cstdint>
#include <filesystem>
#include <lightbake/lighting/light_image.hpp>
#include <lightbake/load.hpp>
#include <memory>
#include <vector>

namespace lightbake::runtime {

/// Reads light images from where `options` say, with SFML's decoders. One that cannot be read is empty, and its path
/// is added to `unreadable` while that lives.
[[nodiscard]] lighting::ImageLoader imageLoaderFor(const LoadOptions& options,
                                                   std::weak_ptr<std::vector<std::filesystem::path>> unreadable = {});

/// Loads the images of the level's lights and presets, and reports those that cannot be read.
[[nodiscard]] lighting::LightImages loadImages(LoadedLevel& loaded, const LoadOptions& options);

/// Notices when any of a set of files is saved, replaced, made or deleted.
class FileWatch {
public:
    /// Takes the files as they are now.
    void restart();

    /// Files that were watched already stay as they were last seen.
    void setFiles(const std::vector<std::filesystem::path>& files);

    [[nodiscard]] bool hasChanged() const;
    [[nodiscard]] std::vector<std::filesystem::path> files() const;

private:
    struct Sighting {
        std::filesystem::file_time_type time;
        std::uintmax_t size = 0;

        bool operator==(const Sighting&) const = default;
    };

    static Sighting look(const std::filesystem::path& file);

    std::map<std::filesystem::path, Sighting> m_files;
};

}  // namespace lightbake::runtime
