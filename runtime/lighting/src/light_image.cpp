#include <algorithm>
#include <lightbake/lighting/light_image.hpp>
#include <utility>

#include "image_texels.hpp"

namespace lightbake::lighting {
namespace {

LightImage texelsOf(const Pixels& pixels) {
    LightImage image{pixels.width, pixels.height};
    if (pixels.width <= 0 || pixels.height <= 0) return {};
    for (std::size_t i = 0; i < pixels.rgba.size(); i += 4) {
        image.grey &= pixels.rgba[i] == pixels.rgba[i + 1] && pixels.rgba[i] == pixels.rgba[i + 2];
    }
    for (int channel = 0; channel < (image.grey ? 1 : 3); ++channel) {
        std::vector<std::int32_t>& plane = image.planes[channel];
        const std::size_t size = pixels.width * (pixels.height + std::size_t{1}) + 16;
        plane.reserve(size);
        for (int y = 0; y <= pixels.height; ++y) {
            const std::uint8_t* row = &pixels.rgba[std::size_t{4} * pixels.width * std::min(y, pixels.height - 1)];
            const auto texelAt = [&](int x) {
                const std::uint8_t* pixel = row + 4 * std::min(x, pixels.width - 1);
                return (pixel[channel] * pixel[3] * LightImage::white + 255 * 255 / 2) / (255 * 255);
            };
            for (int x = 0; x < pixels.width; ++x) plane.push_back(texelAt(x) | texelAt(x + 1) << 16);
        }
        plane.resize(size);
    }
    return image;
}

}  // namespace

LightImages::LightImages(ImageLoader loader) : m_loader(std::move(loader)) {}

const LightImage* LightImages::get(const std::filesystem::path& path) {
    std::shared_ptr<const LightImage>& image = m_images[path];
    if (!image) image = std::make_shared<LightImage>(texelsOf(m_loader ? m_loader(path) : Pixels{}));
    return image.get();
}

}  // namespace lightbake::lighting
