#include "actors.hpp"

#include <cmath>
#include <numbers>

namespace demo {
namespace {

constexpr float walkSpeed = 320;
constexpr float bodyRadius = 16;
constexpr float doorReach = 130;
constexpr float longestStep = 4;  ///< Thinner than any wall.

float lengthOf(sf::Vector2f vector) {
    return std::hypot(vector.x, vector.y);
}

sf::Vector2f middleOf(const lightbake::Rect& rect) {
    return lightbake::toSfml(lightbake::Point{rect.x + rect.width / 2, rect.y + rect.height / 2});
}

bool touchesWall(sf::Vector2f center, const lightbake::LightManager& lights) {
    for (int spoke = 0; spoke < 12; ++spoke) {
        const float angle = static_cast<float>(spoke) * std::numbers::pi_v<float> / 6;
        if (lights.isSolidAt(center + sf::Vector2f(std::cos(angle), std::sin(angle)) * bodyRadius)) return true;
    }
    return false;
}

}  // namespace

void Burglar::walk(sf::Vector2f direction, float seconds, const lightbake::LightManager& lights) {
    if (direction == sf::Vector2f()) return;
    facing = direction / lengthOf(direction);
    walked += walkSpeed * seconds;
    const int steps = static_cast<int>(walkSpeed * seconds / longestStep) + 1;
    const sf::Vector2f step = facing * (walkSpeed * seconds / static_cast<float>(steps));
    for (int count = 0; count < steps; ++count) {
        for (const sf::Vector2f move : {sf::Vector2f(step.x, 0), sf::Vector2f(0, step.y)}) {
            // If a door has shut on the burglar, let them walk out of it.
            if (!touchesWall(position + move, lights) || touchesWall(position, lights)) position += move;
        }
    }
}

void Boomerang::fly(sf::Vector2f hand, float seconds, const lightbake::LightManager& lights) {
    const int steps = static_cast<int>(throwSpeed * seconds / longestStep) + 1;
    const float tick = seconds / static_cast<float>(steps);
    for (int count = 0; count < steps && !isCaught; ++count) {
        age += tick;
        const sf::Vector2f home = hand - position;
        const sf::Vector2f pull = home / (lengthOf(home) + 1) * throwSpeed - velocity;
        const sf::Vector2f swerve(-velocity.y, velocity.x);
        velocity += (pull * (2.5F * age) + swerve * std::max(0.F, 1 - age)) * tick;

        // After two seconds it ignores walls, so that it always returns.
        if (age < 2 && lights.isSolidAt(position + sf::Vector2f(velocity.x * tick, 0))) velocity.x *= -1;
        if (age < 2 && lights.isSolidAt(position + velocity * tick)) velocity.y *= -1;
        position += velocity * tick;
        isCaught = age > 0.3F && lengthOf(home) < 2 * bodyRadius;
    }
}

sf::Vector2f startOf(const lightbake::Level& level) {
    for (const lightbake::Zone& zone : level.zones) {
        const auto* rect = std::get_if<lightbake::Rect>(&zone.outline);
        if (zone.id == "spawn" && rect) return middleOf(*rect);
    }
    return level.lights.empty() ? sf::Vector2f() : lightbake::toSfml(level.lights.front().position);
}

std::vector<lightbake::WallHandle> doorsOf(const lightbake::LightManager& lights) {
    std::vector<lightbake::WallHandle> doors;
    for (const lightbake::Wall& wall : lights.getLevel().walls) {
        if (!wall.id.empty() && std::holds_alternative<lightbake::Rect>(wall.outline)) {
            doors.push_back(lights.findWall(wall.id));
        }
    }
    return doors;
}

lightbake::WallHandle doorNear(sf::Vector2f point, const lightbake::LightManager& lights) {
    for (const lightbake::WallHandle door : doorsOf(lights)) {
        const auto rect = std::get<lightbake::Rect>(lights.getWall(door)->outline);
        if (lengthOf(middleOf(rect) - point) < doorReach) return door;
    }
    return {};
}

}  // namespace demo
