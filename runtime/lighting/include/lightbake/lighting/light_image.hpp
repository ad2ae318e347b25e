#pragma once

#include <filesystem>
#include <functional>
#include <lightbake/image.hpp>
#include <map>
#include <memory>

namespace lightbake::lighting {

/// Decodes a light's image or a lightmap tile. On failure it may throw, or return an empty image, which gives no light.
using ImageLoader = std::function<image::Image(const std::filesystem::path&)>;

/// A light's picture, ready to sample.
struct LightImage;

/// Loads each light image once.
class LightImages {
public:
    explicit LightImages(ImageLoader loader);

    /// Lives until it is forgotten.
    [[nodiscard]] const LightImage* get(const std::filesystem::path& path);

    void forget(const std::filesystem::path& path) { m_images.erase(path); }

private:
    ImageLoader m_loader;
    std::map<std::filesystem::path, std::shared_ptr<const LightImage>> m_images;
};

}  // namespace lightbake::lighting
