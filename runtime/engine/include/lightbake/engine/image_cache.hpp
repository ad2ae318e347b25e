#pragma once

#include <filesystem>
#include <lightbake/lighting/light_image.hpp>
#include <lightbake/load.hpp>
#include <map>
#include <memory>
#include <optional>
#include <set>

namespace lightbake::engine {

/// Gives an empty image for bytes that it cannot decode. Their declared size is within the limits.
using ImageDecoder = image::Image (*)(std::string_view bytes);

/// The images of a level's lights and of the game's, each read once from where `options` say.
class ImageCache {
public:
    using Files = std::map<std::filesystem::path, std::shared_ptr<const std::string>>;

    /// What is among `files` is not looked for elsewhere.
    explicit ImageCache(ImageDecoder decode, const LoadOptions& options = {}, Files files = {});

    /// Reads those of the level's lights and presets, and reports any that cannot be used.
    void preload(LoadedLevel& loaded);

    /// Null for a light of another shape, and nothing if the image cannot be used.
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
