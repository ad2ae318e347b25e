#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "check/flashing/meter.hpp"
#include "check/flashing/stage.hpp"

namespace lightbake::check::flashing {

/// The coarse grid may miss some of an area, so it passes on any that fills this share of the field of view.
inline constexpr double suspectShare = 0.19;

/// A part of the level, with its groups and doors switched one way.
struct Situation {
    Region grid;                            ///< Coarse.
    std::span<const std::size_t> suspects;  ///< Its cells that may flash.
    std::vector<const TimedLight*> lights;  ///< Those that are on.
    const geometry::Walls& walls;
    std::function<const lighting::Bounce*()> bounce;  ///< Slow to work out, so asked for only for a verdict.
};

struct Verdict {
    Flash flash;
    std::vector<const TimedLight*> causes;  ///< The lights that change much there, the one to blame first.
};

/// Plays the situation in draft, and then exactly wherever the draft comes near to flashing. Gives the first flash.
[[nodiscard]] std::optional<Verdict> watch(const Situation& situation, Stage& stage);

}  // namespace lightbake::check::flashing
