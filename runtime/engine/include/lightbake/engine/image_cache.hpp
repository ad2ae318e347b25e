#pragma once

#include <filesystem>
#include <lightbake/lighting/light_image.hpp>
#include <lightbake/load.hpp>
#include <map>
#include <memory>
#include <optional>
#include <set>

namespace lightbake::engine {

/// Returns an empty image for bytes that it cannot decode. The caller has checked their declared size.
using ImageDecoder = image::Image (*)(std::string_view bytes);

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

    /// Adds the file of the light's image, if it has one.
    void copyFileOf(const Light& light, Files& files) const;

    /// Takes the light's image from `other` if it cannot be read here.
    void keepFileOf(const Light& light, const ImageCache& other);

private:
    std::shared_ptr<Files> m_files;  ///< Shared with the loader.
    lighting::LightImages m_images;
    std::set<std::filesystem::path> m_unusable;
};

}  // namespace lightbake::engine
