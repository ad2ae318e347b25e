#pragma once

#include <cstdint>
#include <lightbake/lighting/shade.hpp>
#include <optional>
#include <vector>

#include "check/flashing/shadows.hpp"
#include "check/flashing/timing.hpp"
#include "check/flashing/work.hpp"
#include "check/rules/doors.hpp"

namespace lightbake::check::flashing {

using geometry::Region;

/// One of the level's lights, ready to pose.
struct TimedLight {
    std::uint32_t index = 0;
    const Light* light = nullptr;
    const lighting::LightImage* image = nullptr;
    std::uint32_t seed = 0;
    bool ignored = false;               ///< It is never blamed.
    std::vector<Animation> animations;  ///< With none, it stays as at time 0.

    [[nodiscard]] lighting::Pose poseAt(double seconds) const {
        return lighting::poseAt(*light, animations.empty() ? 0 : seconds, seed, image);
    }
    [[nodiscard]] bool movesOrTurns() const {
        return !animations.empty() && animations.back().kind == Animation::Kind::Motion;
    }
    /// The game switches groups, and must mean to switch on a light that starts off.
    [[nodiscard]] bool isSwitched() const { return !light->group.empty() || !light->enabled; }
};

/// What all parts of the search share.
struct Stage {
    const Level& level;
    Doors doors;
    Work work;
    ShadowCache shadows;
    double coarseStep = 0;  ///< Of the grid that rules places out.
    double fineStep = 0;    ///< Of the grid that gives the verdict.
    std::optional<geometry::BoxIndex> wallIndex;

    Stage(const Level& source, const geometry::Walls& wallsAtStart);

    /// The frames a second that follow the light's motion, given the walls in its reach.
    [[nodiscard]] double motionFrameRateOf(const TimedLight& timed);
};

/// The cells of `grid` that the pose may light.
[[nodiscard]] Region cellsUnder(const lighting::Pose& pose, const Region& grid);

/// The work of shading one lamp on these cells.
[[nodiscard]] double stepsToShade(const Region& cells);

}  // namespace lightbake::check::flashing
