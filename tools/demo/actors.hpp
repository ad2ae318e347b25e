#pragma once

#include <SFML/System/Vector2.hpp>
#include <lightbake/light_manager.hpp>
#include <vector>

namespace demo {

inline constexpr float throwSpeed = 1000;  ///< Pixels a second.

struct Burglar {
    sf::Vector2f position;
    sf::Vector2f facing{0, -1};
    float walked = 0;  ///< Distance in pixels. Drives the walk cycle.

    /// Slides along the walls that stop the light.
    void walk(sf::Vector2f direction, float seconds, const lightbake::LightManager& lights);
};

struct Boomerang {
    sf::Vector2f position;
    sf::Vector2f velocity;
    float age = 0;
    bool isCaught = false;

    /// Bounces off walls, and curves back to the hand.
    void fly(sf::Vector2f hand, float seconds, const lightbake::LightManager& lights);
};

/// The middle of the zone "spawn", or else the first light.
[[nodiscard]] sf::Vector2f startOf(const lightbake::Level& level);

/// The level's rectangular walls that have ids.
[[nodiscard]] std::vector<lightbake::WallHandle> doorsOf(const lightbake::LightManager& lights);

/// Returns a null handle if no door is within reach.
[[nodiscard]] lightbake::WallHandle doorNear(sf::Vector2f point, const lightbake::LightManager& lights);

}  // namespace demo
