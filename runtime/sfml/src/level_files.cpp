#include "level_files.hpp"

#include <SFML/Graphics/Image.hpp>
#include <lightbake/codes.hpp>
#include <lightbake/manifest.hpp>
#include <lightbake/text.hpp>
#include <utility>

namespace lightbake::runtime {

lighting::ImageLoader imageLoaderFor(const LoadOptions& options,
                                     std::weak_ptr<std::vector<std::filesystem::path>> unreadable) {
    return [files = filesOf(options),
            unreadable = std::move(unreadable)](const std::filesystem::path& path) -> lighting::Pixels {
        const std::string bytes = files(path).value_or("");
        sf::Image image;
        if (bytes.empty() || !image.loadFromMemory(bytes.data(), bytes.size())) {
            if (const auto paths = unreadable.lock()) paths->push_back(path);
            return {};
        }
        const sf::Vector2u size = image.getSize();
        const std::uint8_t* pixels = image.getPixelsPtr();
        return {
            static_cast<int>(size.x), static_cast<int>(size.y), {pixels, pixels + std::size_t{4} * size.x * size.y}};
    };
}

lighting::LightImages loadImages(LoadedLevel& loaded, const LoadOptions& options) {
    const auto unreadable = std::make_shared<std::vector<std::filesystem::path>>();
    lighting::LightImages images(imageLoaderFor(options, unreadable));
    const auto load = [&](const Light& light, const Origin& origin) {
        if (light.shape != Shape::Image) return;
        static_cast<void>(images.get(light.image));
        if (unreadable->empty()) return;
        unreadable->clear();
        const Span span = origin.spanOf("shape");
        loaded.diagnostics.push_back({std::string(codes::badImage), Severity::Error,
                                      "the game cannot read the image " + inQuotes(pathToText(light.image)),
                                      "save it as a PNG",
                                      span ? locate(loaded.sources, span) : Location{loaded.level.path}});
    };
    load(loaded.level.defaults, loaded.origins.defaults);
    for (const auto& [name, preset] : loaded.level.presets) load(preset, loaded.origins.presets[name]);
    loaded.origins.lights.resize(loaded.level.lights.size());
    for (std::size_t index = 0; index < loaded.level.lights.size(); ++index) {
        load(loaded.level.lights[index], loaded.origins.lights[index]);
    }
    return images;
}

}  // namespace lightbake::runtime
