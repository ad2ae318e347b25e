#pragma once

#include <optional>
#include <span>
#include <vector>

#include "flashing/meter.hpp"
#include "flashing/stage.hpp"

namespace lightbake::check::flashing {

/// A part of the level, with its groups and doors switched one way.
struct Situation {
    Region grid;                                    ///< Coarse.
    std::span<const std::size_t> suspects;          ///< Its cells that may flash.
    std::vector<const TimedLight*> lights;          ///< Those that are on.
    const std::optional<std::vector<Clip>>& times;  ///< If they are known, the only ones at which it may flash.
    const geometry::Walls& walls;
    const lighting::Bounce* bounce = nullptr;
};

struct Verdict {
    Flash flash;
    std::vector<const TimedLight*> causes;  ///< The lights that change much there, the one to blame first.
};

/// Plays the situation in draft, and then exactly wherever the draft comes near to flashing. Gives the first flash.
[[nodiscard]] std::optional<Verdict> watch(const Situation& situation, Stage& stage);

}  // namespace lightbake::check::flashing
