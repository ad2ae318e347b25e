#pragma once

#include <lightbake/lighting/scene.hpp>

#include "render/light_tally.hpp"
#include "render/render.hpp"

namespace lightbake::render {

[[nodiscard]] inline lighting::Region pixelsOf(const image::Area& area) {
    return {area.x, area.y, area.width, area.height};
}

/// The blocks of the level's pixel size that `area` touches.
[[nodiscard]] lighting::Region blocksUnder(const image::Area& area, int pixelSize);

/// The light of each pixel of `area`, as the game shows it. Thread-safe.
void shadePixels(const lighting::Scene& scene, const image::Area& area, lighting::LightRows& light);

/// Lights `pixels`, which hold the art of `area`, in tiles that fit the processor's cache. Thread-safe.
void illuminate(const lighting::Scene& scene, const Options& options, const image::Area& area,
                const image::Rows& pixels, LightTally* tally = nullptr);

}  // namespace lightbake::render
