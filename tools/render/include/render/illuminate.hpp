#pragma once

#include <lightbake/engine/scene.hpp>
#include <optional>
#include <vector>

#include "render/light_tally.hpp"
#include "render/render.hpp"

namespace lightbake::render {

/// The side of a block of `Settings::pixelSize`, in whole cells of `area`.
[[nodiscard]] int blockSizeIn(const Region& area, const Settings& settings);

/// The light of each pixel of `area`, as the game shows it. Thread-safe.
void shadePixels(const engine::Scene& scene, const Region& area, lighting::LightRows& light,
                 lighting::LookRows* looks = nullptr);

/// The sheets of one area that are multiplied by the light.
struct LitArt {
    std::vector<image::Rows> sheets;
    std::optional<image::Rows> normals;  ///< One map for all the sheets.
};

/// Lights the art of `area`, in tiles that fit the processor's cache. Thread-safe.
void illuminate(const engine::Scene& scene, const Options& options, const Region& area, const LitArt& art,
                LightTally* tally = nullptr);

/// Sets the colour of every pixel to black, and keeps its alpha.
void blacken(const LitArt& art);

}  // namespace lightbake::render
