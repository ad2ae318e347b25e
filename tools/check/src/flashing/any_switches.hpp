#pragma once

#include <optional>
#include <span>
#include <vector>

#include "flashing/footprint.hpp"

namespace lightbake::check::flashing {

/// The only times at which these cells may flash, however groups and doors are switched. A place may have too many
/// switches to try every way, but each cell has only a few lights that they can take from it, so one draft plays each
/// cell with every subset of those. Gives nothing if that does not apply, as when a light moves or subtracts.
[[nodiscard]] std::optional<std::vector<Clip>> timesWithAnySwitches(std::span<const PlacedLight* const> lights,
                                                                    const Region& grid,
                                                                    std::span<const std::size_t> cells,
                                                                    const lighting::Bounce* bounce, Stage& stage);

}  // namespace lightbake::check::flashing
