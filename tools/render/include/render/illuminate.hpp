#pragma once

#include <lightbake/engine/scene.hpp>

#include "render/light_tally.hpp"
#include "render/render.hpp"

namespace lightbake::render {

/// The light of each pixel of `area`, as the game shows it. Thread-safe.
void shadePixels(const engine::Scene& scene, const Region& area, lighting::LightRows& light);

/// Lights `pixels`, which hold the art of `area`, in tiles that fit the processor's cache. Thread-safe.
void illuminate(const engine::Scene& scene, const Options& options, const Region& area, const image::Rows& pixels,
                LightTally* tally = nullptr);

}  // namespace lightbake::render
