#pragma once

#include <lightbake/conditions.hpp>
#include <lightbake/moment.hpp>
#include <span>
#include <vector>

#include "check/zones/light_bound.hpp"

/// What the rules need to know of a level's day and states.
namespace lightbake::check {

/// Each keyframe in no state, and each state. Every value that the level takes lies between those that these give.
[[nodiscard]] std::vector<Conditions> extremeConditionsOf(const Level& level);

/// The darkest or the brightest that each ambient, the sun and each light is in any of the conditions. The sun stands
/// as in the first, and so do the walls.
struct Bound {
    Level level;       ///< With no day or states.
    float spread = 0;  ///< How far any value of the conditions lies from the bound.
    bool sunMoves = false;
};
[[nodiscard]] Bound boundOver(const Level& level, std::span<const Conditions> conditions, Extreme extreme);

/// The level's own lights and walls, under the darkest or the brightest sky that it ever has.
[[nodiscard]] Level withExtremeSky(const Level& level, Extreme extreme);

/// The level's own values, but with the sun that shines most strongly, from above if any does.
[[nodiscard]] Level withStrongestSun(const Level& level);

/// The start, each keyframe, and each state at the keyframe where its sky is darkest or brightest.
[[nodiscard]] std::vector<Moment> representativeMomentsOf(const Level& level, Extreme extreme);

/// Of what a moment can change in them: each light's intensity, and which walls stand.
[[nodiscard]] std::uint64_t hashOfLightsAndWalls(const Level& level);

/// Of the ambients and the sun.
[[nodiscard]] std::uint64_t hashOfSky(const Level& level);

}  // namespace lightbake::check
