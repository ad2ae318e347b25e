#pragma once

// All that differs between SFML 2.5, 2.6 and 3.

#include <SFML/Config.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Graphics/View.hpp>
#include <cstdint>

namespace lightbake::sfml {

#if SFML_VERSION_MAJOR >= 3

template <typename Surface>
[[nodiscard]] bool create(Surface& surface, sf::Vector2u size) {
    return surface.resize(size);
}

inline void upload(sf::Texture& texture, const std::uint8_t* pixels, sf::Vector2u size, sf::Vector2u at) {
    texture.update(pixels, size, at);
}

[[nodiscard]] inline float degreesOf(const sf::View& view) {
    return view.getRotation().asDegrees();
}

inline void setDegrees(sf::View& view, float degrees) {
    view.setRotation(sf::degrees(degrees));
}

[[nodiscard]] inline sf::Vector2i sizeOf(const sf::IntRect& rect) {
    return rect.size;
}

#else

template <typename Surface>
[[nodiscard]] bool create(Surface& surface, sf::Vector2u size) {
    return surface.create(size.x, size.y);
}

inline void upload(sf::Texture& texture, const std::uint8_t* pixels, sf::Vector2u size, sf::Vector2u at) {
    texture.update(pixels, size.x, size.y, at.x, at.y);
}

[[nodiscard]] inline float degreesOf(const sf::View& view) {
    return view.getRotation();
}

inline void setDegrees(sf::View& view, float degrees) {
    view.setRotation(degrees);
}

[[nodiscard]] inline sf::Vector2i sizeOf(const sf::IntRect& rect) {
    return {rect.width, rect.height};
}

#endif

}  // namespace lightbake::sfml
