#pragma once

#include <optional>
#include <span>
#include <vector>

#include "flashing/context.hpp"
#include "flashing/meter.hpp"

namespace lightbake::check::flashing {

/// A part of the level, with its groups and doors switched one way.
struct Situation {
    Region grid;                                         ///< Coarse.
    std::span<const std::size_t> suspects;               ///< Its cells that may flash.
    std::vector<const TimedLight*> lights;               ///< Those that are on.
    const std::optional<std::vector<TimeRange>>& times;  ///< If known, the only times at which it may flash.
    const geometry::Walls& walls;
    const lighting::Bounce* bounce = nullptr;
};

struct FlashVerdict {
    Flash flash;
    std::vector<const TimedLight*> causes;  ///< The lights that change most there, largest first.
};

/// Plays the situation as a draft, then exactly wherever the draft nearly flashes. Returns the first flash.
[[nodiscard]] std::optional<FlashVerdict> watch(const Situation& situation, SearchContext& context);

}  // namespace lightbake::check::flashing
