#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <lightbake/lighting/shade.hpp>
#include <optional>
#include <vector>

#include "flashing/shadows.hpp"
#include "flashing/timing.hpp"
#include "flashing/work.hpp"
#include "rules/doors.hpp"

namespace lightbake::check::flashing {

/// One of the level's lights, ready to pose.
struct TimedLight {
    std::uint32_t index = 0;
    const Light* light = nullptr;
    const lighting::LightImage* image = nullptr;
    std::uint32_t seed = 0;
    bool ignored = false;                     ///< Never reported as a cause.
    std::vector<AnimationTiming> animations;  ///< If empty, it stays as at time 0.

    [[nodiscard]] lighting::Pose poseAt(double seconds) const {
        return lighting::poseAt(*light, animations.empty() ? 0 : seconds, seed, image);
    }
    [[nodiscard]] std::array<float, 3> colorAt(double seconds) const {
        const lighting::Pose pose = poseAt(seconds);
        return {pose.red * pose.strength, pose.green * pose.strength, pose.blue * pose.strength};
    }
    [[nodiscard]] double stepsToPose() const { return 50 + 4 * static_cast<double>(light->route.points.size()); }
    [[nodiscard]] bool movesOrTurns() const {
        return !animations.empty() && animations.back().kind == AnimationTiming::Kind::Motion;
    }
    [[nodiscard]] bool canBeBlamed() const { return !animations.empty() && !ignored; }
    /// The game switches groups, and presumably switches on a light that starts off.
    [[nodiscard]] bool isSwitched() const { return !light->group.empty() || !light->enabled; }
};

/// What all parts of the search share.
struct SearchContext {
    const Level& level;
    const lighting::Sky& sky;
    Doors doors;
    FlashBudget work;
    DoorShadowCache shadows;
    double coarseStep = 0;  ///< Of the grid that rules places out.
    double fineStep = 0;    ///< Of the grid that gives the verdict.
    std::optional<geometry::BoxIndex> wallIndex;

    SearchContext(const Level& source, const lighting::Sky& levelSky, const geometry::Walls& wallsAtStart,
                  std::function<bool()> shouldStop);

    /// The frame rate needed to follow the light's motion, given the walls in its reach.
    [[nodiscard]] double motionFrameRateOf(const TimedLight& timed);
};

/// The row-major index of a cell of `grid`.
[[nodiscard]] inline std::size_t cellIndexIn(const Region& grid, int x, int y) {
    assert(x >= grid.x && x < grid.right() && y >= grid.y && y < grid.bottom());
    return static_cast<std::size_t>(y - grid.y) * grid.width + (x - grid.x);
}

/// The cells of `grid` that the pose may light.
[[nodiscard]] Region cellsUnder(const lighting::Pose& pose, const Region& grid);

[[nodiscard]] double stepsToShade(const Region& cells);

}  // namespace lightbake::check::flashing
