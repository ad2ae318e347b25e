#pragma once

#include <optional>
#include <span>
#include <vector>

#include "flashing/footprint.hpp"

namespace lightbake::check::flashing {

/// The only times at which these cells may flash, however groups and doors are switched. A place may have too many
/// combinations to try, but each cell has only a few switchable lights, so one draft plays every subset of those per
/// cell. Returns nullopt if that does not apply, for example when a light moves or subtracts.
[[nodiscard]] std::optional<std::vector<TimeRange>> timesWithAnySwitches(std::span<const PlacedLight* const> lights,
                                                                         const Region& grid,
                                                                         std::span<const std::size_t> cells,
                                                                         const lighting::Bounce* bounce,
                                                                         SearchContext& context);

}  // namespace lightbake::check::flashing
