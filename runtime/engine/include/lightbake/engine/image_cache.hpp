#pragma once

#include <filesystem>
#include <lightbake/lighting/light_image.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/load.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace lightbake::engine {

/// Caches the light images of the level and the game. Each is read once, through `options`.
class ImageCache {
public:
    using Files = std::map<std::filesystem::path, std::shared_ptr<const std::string>>;

    /// `files` take priority over any other source.
    explicit ImageCache(ImageDecoder decode, const LoadOptions& options = {}, Files files = {});

    /// Reads the images of the level's lights and presets, and reports any that cannot be used.
    void preload(LoadedLevel& loaded);

    /// Returns null for a light of another shape, and nullopt if the image cannot be used.
    [[nodiscard]] std::optional<const lighting::LightImage*> imageOf(const Light& light);

    /// Why `imageOf` gave nothing for the light.
    [[nodiscard]] const std::string& faultOf(const Light& light) const { return m_faults.at(light.image); }

    /// Adds the file of the light's image, if it has one.
    void copyFileOf(const Light& light, Files& files) const;

    /// Takes the light's image from `other` if it cannot be read here.
    void keepFileOf(const Light& light, const ImageCache& other);

    /// Takes all of `other`'s images. True if one has changed, and then what `imageOf` gave for it is invalid.
    bool merge(const ImageCache& other);

    /// An image of `other` whose namesake here is another picture.
    [[nodiscard]] std::optional<std::filesystem::path> findClash(const ImageCache& other) const;

    /// What `imageOf` gave for it is then invalid.
    void forget(const std::filesystem::path& image);

private:
    /// Shared with the loader.
    struct Held {
        Files files;
        std::map<std::filesystem::path, std::uint64_t> decodedBytes;
        std::uint64_t bytesLeft = limits::decodedImageBytes;
    };

    [[nodiscard]] lighting::ImageLoader makeLoader(ImageDecoder decode, FileSource source) const;
    [[nodiscard]] bool holdsOtherBytes(const std::filesystem::path& image, const std::string& bytes) const;

    std::shared_ptr<Held> m_held;
    lighting::LightImages m_images;
    std::map<std::filesystem::path, std::string> m_faults;  ///< Of the images that cannot be used.
};

}  // namespace lightbake::engine
