#pragma once

#include <SFML/Graphics/Color.hpp>
#include <SFML/System/Vector2.hpp>
#include <cstdint>
#include <lightbake/color.hpp>
#include <lightbake/point.hpp>

namespace lightbake {

[[nodiscard]] inline Point fromSfml(sf::Vector2f point) {
    return {point.x, point.y};
}

[[nodiscard]] inline Color fromSfml(sf::Color color) {
    const auto share = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    return {share(color.r), share(color.g), share(color.b), share(color.a)};
}

[[nodiscard]] inline sf::Vector2f toSfml(Point point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

/// Channels above 1 become 255.
[[nodiscard]] inline sf::Color toSfml(Color color) {
    const auto [red, green, blue, alpha] = toRgba8(color);
    return {red, green, blue, alpha};
}

}  // namespace lightbake
