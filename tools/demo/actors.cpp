#include "actors.hpp"

#include <algorithm>
#include <variant>

#include "vectors.hpp"

namespace demo {
namespace {

constexpr float walkSpeed = 320;
constexpr float longestStep = 4;  ///< Thinner than any wall.

}  // namespace

void Burglar::walk(sf::Vector2f direction, float seconds, Props& props) {
    if (direction == sf::Vector2f()) return;
    facing = direction / lengthOf(direction);
    walked += walkSpeed * seconds;
    const int steps = static_cast<int>(walkSpeed * seconds / longestStep) + 1;
    const sf::Vector2f step = facing * (walkSpeed * seconds / static_cast<float>(steps));
    for (int count = 0; count < steps; ++count) {
        for (const sf::Vector2f move : {sf::Vector2f(step.x, 0), sf::Vector2f(0, step.y)}) {
            if (props.makeWay(position, move)) position += move;
        }
    }
}

bool Boomerang::fly(sf::Vector2f hand, float seconds, const lightbake::LightManager& lights) {
    const int steps = static_cast<int>(throwSpeed * seconds / longestStep) + 1;
    const float tick = seconds / static_cast<float>(steps);
    bool hasHit = false;
    for (int count = 0; count < steps && !isCaught; ++count) {
        age += tick;
        const sf::Vector2f home = hand - position;
        const sf::Vector2f pull = home / (lengthOf(home) + 1) * throwSpeed - velocity;
        const sf::Vector2f swerve(-velocity.y, velocity.x);
        velocity += (pull * (2.5F * age) + swerve * std::max(0.F, 1 - age)) * tick;

        const sf::Vector2f unhindered = velocity;
        // After two seconds it ignores walls, so that it always returns.
        if (age < 2 && lights.isSolidAt(position + sf::Vector2f(velocity.x * tick, 0))) velocity.x *= -1;
        if (age < 2 && lights.isSolidAt(position + velocity * tick)) velocity.y *= -1;
        hasHit |= velocity != unhindered;
        position += velocity * tick;
        isCaught = age > 0.3F && lengthOf(home) < 2 * bodyRadius;
    }
    return hasHit;
}

sf::Vector2f startOf(const lightbake::Level& level) {
    for (const lightbake::Zone& zone : level.zones) {
        const auto* rect = std::get_if<lightbake::Rect>(&zone.outline);
        if (zone.id == "spawn" && rect) return middleOf(*rect);
    }
    return level.lights.empty() ? sf::Vector2f() : lightbake::toSfml(level.lights.front().position);
}

lightbake::Polygon shouldersOutline() {
    lightbake::Polygon outline;
    for (int degrees = 0; degrees < 360; degrees += 30) {
        const sf::Vector2f way = headingOf(static_cast<float>(degrees));
        outline.points.push_back({13 * way.x, 21 * way.y});
    }
    return outline;
}

}  // namespace demo
