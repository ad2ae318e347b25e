#pragma once

#include <SFML/System/Vector2.hpp>
#include <lightbake/light_manager.hpp>

#include "props.hpp"

namespace demo {

inline constexpr float throwSpeed = 1000;  ///< Pixels a second.

struct Burglar {
    lightbake::CasterHandle body;
    sf::Vector2f position;
    sf::Vector2f facing{0, -1};
    float walked = 0;  ///< Distance in pixels. Drives the walk cycle.

    /// Slides along walls and doors, and pushes crates.
    void walk(sf::Vector2f direction, float seconds, Props& props);
};

struct Boomerang {
    sf::Vector2f position;
    sf::Vector2f velocity;
    float age = 0;
    bool isCaught = false;

    /// Bounces off walls, and curves back to the hand. Returns whether it hit one.
    bool fly(sf::Vector2f hand, float seconds, const lightbake::LightManager& lights);
};

/// The middle of the zone "spawn", or else the first light.
[[nodiscard]] sf::Vector2f startOf(const lightbake::Level& level);

/// A person from above, facing +x.
[[nodiscard]] lightbake::Polygon shouldersOutline();

}  // namespace demo
