#include "art_builder.hpp"

#include <fmt/core.h>
#include <lightbake/normal_maps.hpp>

#include <algorithm>
#include <array>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>

#include "image_size.hpp"

namespace lightbake::maps {
namespace {

/// Formats that map editors open and we do not. Other files are identified by their first bytes on decoding.
bool isForeignImage(const std::filesystem::path& path) {
    constexpr std::array foreign{".gif", ".svg", ".psd", ".tga", ".tif", ".tiff", ".tmx"};
    return std::ranges::count(foreign, lowerCase(pathToText(path.extension()))) > 0;
}

bool isNamedAseprite(const std::filesystem::path& path) {
    const std::string extension = lowerCase(pathToText(path.extension()));
    return extension == ".aseprite" || extension == ".ase";
}

/// Whether `source` starts outside an image of this size, or is larger. A tile may overhang the edge.
bool isBeyond(const Rect& source, Point size) {
    return source.x >= size.x || source.y >= size.y || source.width > size.x || source.height > size.y;
}

constexpr std::size_t maxArtProblems = 100;

}  // namespace

std::string orHide(std::string_view remedy, const MapLayer& layer) {
    return fmt::format(R"({}{}leave the layer out with "hide": [{}] in the level's "map", or use --light-only)", remedy,
                       remedy.empty() ? "" : "; or ", jsonString(layer.name));
}

ImageName ArtBuilder::name(const Node& path, std::optional<Color> colorKey) {
    ImageName named{.span = path.span()};
    named.image.colorKey = colorKey;
    named.image.path = m_loader.resolve(path.text(), path.span(), Need::ForArt, &named.faults).value_or("");
    named.image.normals = admitNormalMap(m_loader, path.text(), path.span(), named.image.path);
    if (m_loader.options().needsArt && isForeignImage(pathFromText(path.text()))) {
        named.faults = {
            {std::string(codes::unsupportedArt), Severity::Error,
             fmt::format("cannot draw {}: it is not a PNG, JPEG, BMP, WebP or Aseprite image", inQuotes(path.text())),
             "export it as a PNG and use that in the map", locate(m_loader.result().sources, path.span())}};
    }
    return named;
}

std::optional<Point> ArtBuilder::sizeOf(const ImageName& image) const {
    if (!std::exchange(image.isMeasured, true)) image.size = readImageSize(image.image, m_loader.options());
    return image.size;
}

std::uint32_t ArtBuilder::addSprite(Sprite sprite, const ImageName& image, const MapLayer& layer) {
    if (!image.index) {
        for (Diagnostic fault : image.faults) {
            fault.help = orHide(fault.help, layer);
            if (m_art.problems.size() < maxArtProblems) m_art.problems.push_back(std::move(fault));
        }
        image.index = static_cast<std::uint32_t>(m_art.images.size());
        if (image.image.embedded.empty()) {
            const std::string key = image.image.colorKey ? toHex(*image.image.colorKey) : "";
            image.index = m_images.try_emplace({image.image.path, key}, *image.index).first->second;
        }
        if (*image.index == m_art.images.size()) m_art.images.push_back(image.image);
    }
    // LDtk lays the later frames out beside and below the first.
    const std::optional<Point> frame = isNamedAseprite(image.image.path) ? sizeOf(image) : std::nullopt;
    if (frame && isBeyond(sprite.source, *frame) && m_pastFirstFrame.insert(*image.index).second) {
        addProblem(image.span,
                   fmt::format("the map shows art from outside the first frame of {}",
                               inQuotes(pathToText(image.image.path.filename()))),
                   orHide("export its frames as a PNG sheet, and use that in the map", layer), codes::unsupportedArt);
    }
    sprite.image = *image.index;
    return addSprite(sprite);
}

std::uint32_t ArtBuilder::addSprite(const Sprite& sprite) {
    m_art.sprites.push_back(sprite);
    return static_cast<std::uint32_t>(m_art.sprites.size() - 1);
}

void ArtBuilder::addProblem(Span span, std::string message, std::string help, std::string_view code) {
    if (m_art.problems.size() >= maxArtProblems) return;
    m_art.problems.push_back({std::string(code), Severity::Error, std::move(message), std::move(help),
                              locate(m_loader.result().sources, span)});
}

}  // namespace lightbake::maps
