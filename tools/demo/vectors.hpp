#pragma once

#include <SFML/Graphics/Transform.hpp>
#include <SFML/System/Vector2.hpp>
#include <cmath>
#include <lightbake/sfml_conversions.hpp>
#include <lightbake/wall.hpp>
#include <numbers>

namespace demo {

inline constexpr float radiansPerDegree = std::numbers::pi_v<float> / 180;

inline float dot(sf::Vector2f a, sf::Vector2f b) {
    return a.x * b.x + a.y * b.y;
}

inline float lengthOf(sf::Vector2f vector) {
    return std::hypot(vector.x, vector.y);
}

inline sf::Vector2f headingOf(float degrees) {
    return {std::cos(degrees * radiansPerDegree), std::sin(degrees * radiansPerDegree)};
}

inline float degreesOf(sf::Vector2f heading) {
    return std::atan2(heading.y, heading.x) / radiansPerDegree;
}

inline sf::Vector2f middleOf(const lightbake::Rect& rect) {
    return lightbake::toSfml(lightbake::Point{rect.x + rect.width / 2, rect.y + rect.height / 2});
}

/// Puts +x along `heading`.
inline sf::Transform placed(sf::Vector2f position, sf::Vector2f heading) {
    return {heading.x, -heading.y, position.x, heading.y, heading.x, position.y, 0, 0, 1};
}

}  // namespace demo
