#include <lightbake/decode_image.hpp>
#include <lightbake/engine/image_cache.hpp>
#include <utility>

namespace lightbake::engine {

ImageCache::ImageCache(ImageDecoder decode, const LoadOptions& options, Files files)
    : m_held(std::make_shared<Held>(Held{std::move(files)})), m_images(makeLoader(decode, filesOf(options))) {}

lighting::ImageLoader ImageCache::makeLoader(ImageDecoder decode, FileSource source) const {
    return [decode, held = m_held, source = std::move(source)](const std::filesystem::path& path) {
        const auto known = held->files.find(path);
        const auto bytes =
            known != held->files.end() ? known->second : std::make_shared<const std::string>(source(path).value_or(""));
        image::Image pixels = decodeWithinLimits(decode, *bytes, path, held->bytesLeft);
        held->files.emplace(path, bytes);
        held->decodedBytes[path] = pixels.rgba.size();
        return pixels;
    };
}

bool ImageCache::holdsOtherBytes(const std::filesystem::path& image, const std::string& bytes) const {
    const auto known = m_held->files.find(image);
    return known != m_held->files.end() && *known->second != bytes;
}

bool ImageCache::merge(const ImageCache& other) {
    bool hasChanged = false;
    for (const auto& [path, bytes] : other.m_held->files) {
        if (holdsOtherBytes(path, *bytes)) {
            forget(path);
            hasChanged = true;
        }
        m_faults.erase(path);
        m_held->files.emplace(path, bytes);
    }
    return hasChanged;
}

std::optional<std::filesystem::path> ImageCache::findClash(const ImageCache& other) const {
    for (const auto& [path, bytes] : other.m_held->files) {
        if (holdsOtherBytes(path, *bytes)) return path;
    }
    return std::nullopt;
}

void ImageCache::forget(const std::filesystem::path& image) {
    if (const auto decoded = m_held->decodedBytes.extract(image)) m_held->bytesLeft += decoded.mapped();
    m_held->files.erase(image);
    m_images.forget(image);
}

void ImageCache::keepFileOf(const Light& light, const ImageCache& other) {
    if (light.shape != Shape::Image || imageOf(light)) return;
    m_faults.erase(light.image);
    other.copyFileOf(light, m_held->files);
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
    if (const auto file = m_held->files.find(light.image); file != m_held->files.end()) files.insert(*file);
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
