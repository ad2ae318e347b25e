#include <algorithm>
#include <cmath>
#include <cstring>
#include <lightbake/lighting/light_image.hpp>
#include <utility>

#include "image_texels.hpp"

namespace lightbake::lighting {
namespace {

bool isDark(const std::uint8_t* pixel) {
    return pixel[3] == 0 || (pixel[0] | pixel[1] | pixel[2]) == 0;
}

/// Most light images are round, and their corners need no shading.
float reachOf(const image::Image& pixels) {
    double reach = 0;
    for (int y = 0; y < pixels.height; ++y) {
        const std::uint8_t* row = &pixels.rgba[std::size_t{4} * pixels.width * y];
        int margin = 0;
        while (2 * margin < pixels.width && isDark(row + 4 * margin) && isDark(row + 4 * (pixels.width - 1 - margin)))
            ++margin;
        if (2 * margin >= pixels.width) continue;
        // A texel is blended as far as the middles of its neighbours.
        reach = std::max(reach, std::hypot(1 - (2.0 * margin - 1) / pixels.width,
                                           (std::abs(2 * y + 1 - pixels.height) + 2.0) / pixels.height));
    }
    return static_cast<float>(reach);
}

LightImage texelsOf(const image::Image& pixels) {
    if (pixels.width <= 0 || pixels.height <= 0) return {};
    LightImage image{pixels.width, pixels.height, true, reachOf(pixels)};
    const std::uint8_t* rgba = pixels.rgba.data();
    const std::size_t count = pixels.rgba.size() / 4;
    for (std::size_t i = 0; i < 4 * count && image.grey; i += 4)
        image.grey = rgba[i] == rgba[i + 1] && rgba[i] == rgba[i + 2];

    constexpr std::size_t pastAVector = 17;
    std::vector<std::int32_t>& words = image.words;
    words.resize(count + pixels.width + pastAVector);
    if (image.grey) {
        for (std::size_t i = 0; i < count; ++i)
            words[i] = (rgba[4 * i] * rgba[4 * i + 3] * LightImage::greyWhite + 255 * 255 / 2) / (255 * 255);
        for (std::size_t i = 0; i < count; ++i) words[i] |= words[i + 1] << 16;
    } else {
        std::memcpy(words.data(), rgba, 4 * count);
    }
    std::copy_n(&words[count - pixels.width], pixels.width, &words[count]);
    return image;
}

}  // namespace

LightImages::LightImages(ImageLoader loader) : m_loader(std::move(loader)) {}

const LightImage* LightImages::get(const std::filesystem::path& path) {
    std::shared_ptr<const LightImage>& image = m_images[path];
    if (!image) image = std::make_shared<LightImage>(texelsOf(m_loader ? m_loader(path) : image::Image{}));
    return image.get();
}

}  // namespace lightbake::lighting
