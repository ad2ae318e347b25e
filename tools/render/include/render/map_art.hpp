#pragma once

#include <lightbake/level.hpp>
#include <memory>

#include "image/read.hpp"

namespace lightbake::render {

/// Draws `level.art`, which must not be null. The source has the level's size, and its pixel 0,0 is at the level's
/// origin. Throws a `Failure` for art that cannot be drawn. The level and the budget must outlive the source.
[[nodiscard]] std::unique_ptr<image::RowSource> openMapArt(const Level& level, image::Budget& budget);

}  // namespace lightbake::render
