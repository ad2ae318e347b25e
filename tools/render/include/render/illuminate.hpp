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

/// What takes the light of one area.
struct LitArt {
    std::vector<image::Rows> sheets;
    std::optional<image::Rows> normals;  ///< Of them all.
};

/// Lights the art of `area`, in tiles that fit the processor's cache. Thread-safe.
void illuminate(const engine::Scene& scene, const Options& options, const Region& area, const LitArt& art,
                LightTally* tally = nullptr);

/// As if no light fell on it.
void blacken(const LitArt& art);

}  // namespace lightbake::render
