#pragma once

#include <cstdint>
#include <vector>

#include "sprite.hpp"

namespace lightbake::aseprite {

/// A cel to draw, or a group that is flattened alone.
struct DrawStep {
    const Layer* layer = nullptr;
    Region area;                   ///< What it covers of the canvas. Never empty.
    std::vector<DrawStep> inside;  ///< Of a group.
};

struct DrawOrder {
    std::vector<DrawStep> steps;  ///< From the back.
    std::uint64_t workingBytes = 0;
};

/// Throws if drawing it would pass a limit, or needs a tileset that the file lacks.
[[nodiscard]] DrawOrder drawOrderOf(const Sprite& sprite);

}  // namespace lightbake::aseprite
