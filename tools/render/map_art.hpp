#pragma once

#include <lightbake/level.hpp>
#include <memory>

#include "image/read.hpp"

namespace lightbake::render {

/// Draws `level.art`, which must not be null, with its top left at the world's origin. The level and the budget must
/// outlive the source.
[[nodiscard]] std::unique_ptr<image::RowSource> openMapArt(const Level& level, image::Budget& budget);

}  // namespace lightbake::render
