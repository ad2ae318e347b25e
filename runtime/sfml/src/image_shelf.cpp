#include "image_shelf.hpp"

#include <SFML/Graphics/Image.hpp>
#include <lightbake/codes.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/text.hpp>
#include <utility>

#include "image_header.hpp"

namespace lightbake::runtime {
namespace {

/// Takes the decoded size out of `bytesLeft`. Throws a `Failure`.
lighting::Pixels decodeImage(const std::string& bytes, const std::filesystem::path& path, std::uint64_t& bytesLeft) {
    const std::string name = inQuotes(pathToText(path.filename()));
    const std::optional<ImageSize> declared = declaredSizeOf(bytes);
    if (declared && (std::max(declared->width, declared->height) > limits::side ||
                     4 * declared->width * declared->height > bytesLeft)) {
        throw Failure(codes::limitExceeded, path,
                      "the image " + name + " is " + std::to_string(declared->width) + " by " +
                          std::to_string(declared->height) + ", and the limits are " + std::to_string(limits::side) +
                          " a side and " + std::to_string(limits::decodedImageBytes >> 20) +
                          " MiB for all of a level's decoded images",
                      "use a smaller image");
    }
    sf::Image image;
    if (!declared || unpacksPast(*declared, bytes) || !image.loadFromMemory(bytes.data(), bytes.size())) {
        throw Failure(codes::badImage, path, "the game cannot read the image " + name, "save it as a PNG");
    }
    const sf::Vector2u size = image.getSize();
    const std::size_t decodedBytes = std::size_t{4} * size.x * size.y;
    bytesLeft -= decodedBytes;
    const std::uint8_t* pixels = image.getPixelsPtr();
    return {static_cast<int>(size.x), static_cast<int>(size.y), {pixels, pixels + decodedBytes}};
}

}  // namespace

ImageShelf::ImageShelf(const LoadOptions& options, Files files)
    : m_files(std::make_shared<Files>(std::move(files))),
      m_images([held = m_files, source = filesOf(options),
                bytesLeft = limits::decodedImageBytes](const std::filesystem::path& path) mutable {
          const auto known = held->find(path);
          const auto bytes =
              known != held->end() ? known->second : std::make_shared<const std::string>(source(path).value_or(""));
          lighting::Pixels pixels = decodeImage(*bytes, path, bytesLeft);
          held->emplace(path, bytes);
          return pixels;
      }) {}

void ImageShelf::keepFileOf(const Light& light, const ImageShelf& other) {
    if (light.shape != Shape::Image || imageOf(light)) return;
    m_unusable.erase(light.image);
    other.copyFileOf(light, *m_files);
}

void ImageShelf::stock(LoadedLevel& loaded) {
    const auto load = [&](const Light& light, const Origin& origin) {
        if (light.shape != Shape::Image || m_unusable.contains(light.image)) return;
        try {
            static_cast<void>(m_images.get(light.image));
        } catch (const Failure& failure) {
            m_unusable.insert(light.image);
            const Span span = origin.spanOf("shape");
            loaded.diagnostics.emplace_back(failure.diagnostic()).location =
                span ? locate(loaded.sources, span) : Location{loaded.level.path};
        }
    };
    load(loaded.level.defaults, loaded.origins.defaults);
    for (const auto& [name, preset] : loaded.level.presets) load(preset, loaded.origins.presets[name]);
    loaded.origins.lights.resize(loaded.level.lights.size());
    for (std::size_t index = 0; index < loaded.level.lights.size(); ++index) {
        load(loaded.level.lights[index], loaded.origins.lights[index]);
    }
}

void ImageShelf::copyFileOf(const Light& light, Files& files) const {
    if (light.shape != Shape::Image || m_unusable.contains(light.image)) return;
    if (const auto file = m_files->find(light.image); file != m_files->end()) files.insert(*file);
}

std::optional<const lighting::LightImage*> ImageShelf::imageOf(const Light& light) {
    if (light.shape != Shape::Image) return nullptr;
    if (m_unusable.contains(light.image)) return std::nullopt;
    try {
        return m_images.get(light.image);
    } catch (const Failure&) {
        m_unusable.insert(light.image);
        return std::nullopt;
    }
}

}  // namespace lightbake::runtime
