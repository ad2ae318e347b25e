#include <lightbake/decode_image.hpp>
#include <lightbake/engine/image_cache.hpp>
#include <lightbake/limits.hpp>
#include <utility>

namespace lightbake::engine {

ImageCache::ImageCache(ImageDecoder decode, const LoadOptions& options, Files files)
    : m_decode(decode),
      m_source(filesOf(options)),
      m_files(std::make_shared<Files>(std::move(files))),
      m_images(makeLoader()) {}

lighting::ImageLoader ImageCache::makeLoader() const {
    return [decode = m_decode, held = m_files, source = m_source,
            bytesLeft = limits::decodedImageBytes](const std::filesystem::path& path) mutable {
        const auto known = held->find(path);
        const auto bytes =
            known != held->end() ? known->second : std::make_shared<const std::string>(source(path).value_or(""));
        image::Image pixels = decodeWithinLimits(decode, *bytes, path, bytesLeft);
        held->emplace(path, bytes);
        return pixels;
    };
}

bool ImageCache::merge(const ImageCache& other) {
    bool hasChanged = false;
    for (const auto& [path, bytes] : *other.m_files) {
        m_faults.erase(path);
        const auto old = std::exchange((*m_files)[path], bytes);
        hasChanged = hasChanged || (old && *old != *bytes);
    }
    if (hasChanged) m_images = lighting::LightImages(makeLoader());
    return hasChanged;
}

void ImageCache::keepFileOf(const Light& light, const ImageCache& other) {
    if (light.shape != Shape::Image || imageOf(light)) return;
    m_faults.erase(light.image);
    other.copyFileOf(light, *m_files);
}

void ImageCache::preload(LoadedLevel& loaded) {
    const auto load = [&](const Light& light, const Origin& origin) {
        if (light.shape != Shape::Image || m_faults.contains(light.image)) return;
        try {
            static_cast<void>(m_images.get(light.image));
        } catch (const Failure& failure) {
            m_faults.emplace(light.image, failure.what());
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

void ImageCache::copyFileOf(const Light& light, Files& files) const {
    if (light.shape != Shape::Image || m_faults.contains(light.image)) return;
    if (const auto file = m_files->find(light.image); file != m_files->end()) files.insert(*file);
}

std::optional<const lighting::LightImage*> ImageCache::imageOf(const Light& light) {
    if (light.shape != Shape::Image) return nullptr;
    if (m_faults.contains(light.image)) return std::nullopt;
    try {
        return m_images.get(light.image);
    } catch (const Failure& failure) {
        m_faults.emplace(light.image, failure.what());
        return std::nullopt;
    }
}

}  // namespace lightbake::engine
