#pragma once

#include <SFML/Graphics/Color.hpp>
#include <SFML/System/Vector2.hpp>
#include <array>
#include <lightbake/light_manager.hpp>
#include <vector>

namespace demo {

inline constexpr float bodyRadius = 16;
inline constexpr float crateSide = 52;
inline constexpr float leafThickness = 10;

/// A double door. Shut, it is the level's wall, which stops sight as well as light. Ajar or open, its leaves are
/// casters, which are cheap to turn. Bounce follows the wall, and not the leaves.
struct Door {
    struct Leaf {
        lightbake::CasterHandle caster;
        sf::Vector2f hinge;
        float angle = 0;
    };

    lightbake::WallHandle wall;
    sf::Vector2f middle;
    sf::Vector2f along;  ///< A unit vector from the first hinge to the second.
    float leafLength = 0;
    sf::Color color;
    std::array<Leaf, 2> leaves;
    float swing = 0;   ///< From -1 to 1, and 0 when it is shut.
    float target = 0;  ///< Where it swings to.
};

struct Crate {
    lightbake::CasterHandle caster;
    sf::Vector2f position;
};

/// The doors and the crates, and what they let a body do.
class Props {
public:
    explicit Props(lightbake::LightManager& lights) : m_lights(lights) {}

    /// Makes a door of each rectangular wall that has an id. Call it again after a reload.
    void hangDoors();

    /// Does nothing where there is no room.
    void addCrate(sf::Vector2f position);

    /// Shuts the door within reach, or opens it away from the hand.
    void useDoor(sf::Vector2f hand);
    void swingDoors(float seconds);

    /// Whether a body can take this step. It pushes a crate that is in its way, if that has room.
    bool makeWay(sf::Vector2f body, sf::Vector2f step);

    [[nodiscard]] const std::vector<Door>& doors() const { return m_doors; }
    [[nodiscard]] const std::vector<Crate>& crates() const { return m_crates; }

private:
    void place(Door& door);

    /// By a wall or a door.
    [[nodiscard]] bool isBlocked(sf::Vector2f center, float radius) const;
    [[nodiscard]] bool hasRoomFor(const Crate& crate, sf::Vector2f position) const;

    lightbake::LightManager& m_lights;
    std::vector<Door> m_doors;
    std::vector<Crate> m_crates;
};

}  // namespace demo
