#pragma once

#include <SFML/System/Vector2.hpp>
#include <lightbake/light_manager.hpp>
#include <vector>

#include "actors.hpp"

namespace demo {

inline constexpr float hiddenBelow = 0.3F;  ///< The brightness that it takes to be seen.
inline constexpr float sightRange = 460;

/// Walks where the level's animation takes his torch, and looks out for the burglar.
struct Guard {
    Guard(lightbake::LightManager& lights, lightbake::LightHandle carried);

    void update(lightbake::LightManager& lights, const Burglar& burglar, float seconds);

    lightbake::LightHandle torch;
    lightbake::CasterHandle body;
    sf::Vector2f position;
    sf::Vector2f facing;
    std::vector<sf::Vector2f> view;  ///< A triangle fan.
    float alarm = 0;                 ///< 1 while he sees the burglar, and then it dies away.
};

}  // namespace demo
