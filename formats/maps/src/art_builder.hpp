#pragma once

#include <map>
#include <set>
#include <string>

#include "map_model.hpp"
#include "map_node.hpp"

namespace lightbake::maps {

/// An image that a map names. It must exist only if it is drawn.
struct ImageName {
    ArtImage image;
    Span span;
    Diagnostics faults;
    mutable std::optional<std::uint32_t> index;  ///< In the art, once it is drawn.
    mutable bool isMeasured = false;
    mutable std::optional<Point> size;
};

class ArtBuilder {
public:
    explicit ArtBuilder(Loader& loader) : m_loader(loader) {}

    [[nodiscard]] MapArt& art() { return m_art; }

    /// Makes the image one of the level's inputs, whether it is drawn or not.
    [[nodiscard]] ImageName name(const Node& path, std::optional<Color> colorKey = {});

    /// Reads the image's header once. Returns nullopt if it cannot, as in a game that ships no art.
    [[nodiscard]] std::optional<Point> sizeOf(const ImageName& image) const;

    /// Returns the sprite's index. `layer` is named in the help, if the image cannot be drawn.
    std::uint32_t addSprite(Sprite sprite, const ImageName& image, const MapLayer& layer);

    /// Adds a sprite of a flat colour.
    std::uint32_t addSprite(const Sprite& sprite);

    void addProblem(Span span, std::string message, std::string help, std::string_view code = codes::unsupportedArt);

private:
    Loader& m_loader;
    MapArt m_art;
    std::map<std::pair<std::filesystem::path, std::string>, std::uint32_t> m_images;  ///< By path and colour key.
    std::set<std::uint32_t> m_pastFirstFrame;  ///< The images that this was reported for.
};

/// The help for art that cannot be drawn.
[[nodiscard]] std::string orHide(std::string_view remedy, const MapLayer& layer);

}  // namespace lightbake::maps
