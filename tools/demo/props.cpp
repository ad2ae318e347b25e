#include "props.hpp"

#include <algorithm>
#include <cmath>
#include <variant>

#include "vectors.hpp"

namespace demo {
namespace {

constexpr float doorReach = 130;
constexpr float swingsPerSecond = 1.6F;

bool isWithinSquare(sf::Vector2f offset, float halfSide) {
    return std::abs(offset.x) < halfSide && std::abs(offset.y) < halfSide;
}

bool touches(const Door& door, sf::Vector2f center, float radius) {
    return std::ranges::any_of(door.leaves, [&](const Door::Leaf& leaf) {
        const sf::Vector2f heading = headingOf(leaf.angle);
        const float nearest = std::clamp(dot(center - leaf.hinge, heading), 0.F, door.leafLength);
        return lengthOf(leaf.hinge + heading * nearest - center) < radius + leafThickness / 2;
    });
}

}  // namespace

void Props::hangDoors() {
    for (const Door& door : m_doors) {
        for (const Door::Leaf& leaf : door.leaves) m_lights.removeCaster(leaf.caster);
    }
    m_doors.clear();
    for (const lightbake::Wall& wall : m_lights.getLevel().walls) {
        const auto* rect = std::get_if<lightbake::Rect>(&wall.outline);
        if (wall.id.empty() || !rect) continue;
        Door& door = m_doors.emplace_back();
        door.wall = m_lights.findWall(wall.id);
        door.middle = middleOf(*rect);
        door.along = rect->width > rect->height ? sf::Vector2f(1, 0) : sf::Vector2f(0, 1);
        door.leafLength = static_cast<float>(std::max(rect->width, rect->height) / 2);
        door.color = lightbake::toSfml(wall.color);
        door.swing = door.target = m_lights.getWall(door.wall)->enabled ? 0.F : -1.F;
        for (Door::Leaf& leaf : door.leaves) {
            leaf.caster = m_lights.addCaster({lightbake::Rect{0, -leafThickness / 2, door.leafLength, leafThickness}});
        }
        place(door);
    }
}

void Props::addCrate(sf::Vector2f position) {
    if (!hasRoomFor({}, position)) return;
    const lightbake::Rect outline{-crateSide / 2, -crateSide / 2, crateSide, crateSide};
    m_crates.push_back({m_lights.addCaster({outline}, position), position});
}

void Props::useDoor(sf::Vector2f hand) {
    for (Door& door : m_doors) {
        if (lengthOf(door.middle - hand) > doorReach) continue;
        const float away = dot(door.middle - hand, {-door.along.y, door.along.x}) > 0 ? 1.F : -1.F;
        door.target = door.target == 0 ? away : 0;
    }
}

void Props::swingDoors(float seconds) {
    const float step = swingsPerSecond * seconds;
    for (Door& door : m_doors) {
        if (door.swing == door.target) continue;
        door.swing = std::clamp(door.target, door.swing - step, door.swing + step);
        place(door);
    }
}

void Props::place(Door& door) {
    const float turn = 90 * door.swing;
    const sf::Vector2f toHinge = door.along * door.leafLength;
    door.leaves[0] = {door.leaves[0].caster, door.middle - toHinge, degreesOf(door.along) + turn};
    door.leaves[1] = {door.leaves[1].caster, door.middle + toHinge, degreesOf(-door.along) - turn};

    const bool isShut = door.swing == 0;
    m_lights.setWallEnabled(door.wall, isShut);
    for (const Door::Leaf& leaf : door.leaves) {
        m_lights.setTransform(leaf.caster, leaf.hinge, leaf.angle);
        m_lights.setEnabled(leaf.caster, !isShut);
    }
}

bool Props::makeWay(sf::Vector2f body, sf::Vector2f step) {
    // If a door has shut on the body, let it walk out.
    if (isBlocked(body + step, bodyRadius) && !isBlocked(body, bodyRadius)) return false;
    for (Crate& crate : m_crates) {
        if (!isWithinSquare(body + step - crate.position, crateSide / 2 + bodyRadius)) continue;
        if (!hasRoomFor(crate, crate.position + step)) return false;
        crate.position += step;
        m_lights.setTransform(crate.caster, crate.position);
    }
    return true;
}

bool Props::isBlocked(sf::Vector2f center, float radius) const {
    for (int degrees = 0; degrees < 360; degrees += 15) {
        if (m_lights.isSolidAt(center + headingOf(static_cast<float>(degrees)) * radius)) return true;
    }
    return std::ranges::any_of(m_doors, [&](const Door& door) { return touches(door, center, radius); });
}

bool Props::hasRoomFor(const Crate& crate, sf::Vector2f position) const {
    return !isBlocked(position, crateSide * 0.6F) && std::ranges::none_of(m_crates, [&](const Crate& other) {
        return &other != &crate && isWithinSquare(other.position - position, crateSide);
    });
}

}  // namespace demo
