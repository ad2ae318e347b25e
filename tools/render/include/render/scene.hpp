#pragma once

#include <lightbake/engine/scene.hpp>
#include <lightbake/level.hpp>

#include "image/read.hpp"

namespace lightbake::render {

/// The level's or its map's size, else the background's, else from 0,0 to the farthest reach. Throws a `Failure` if it
/// needs a background that cannot be read.
[[nodiscard]] Size sizeOf(const Level& level);

/// The background's, else as `sizeOf`.
[[nodiscard]] Size sizeOfArt(const Level& level);

/// The world pixels of the level's whole picture.
[[nodiscard]] Region areaOf(const Level& level);

/// A copy of the level with only its art and its size.
[[nodiscard]] Level artOf(const Level& level);

/// Some of its art is drawn in its own colours.
[[nodiscard]] bool hasUnlitArt(const Level& level);

/// It has normal maps, in a mode that uses them.
[[nodiscard]] bool hasRelief(const Level& level);

/// Decodes from disk, and throws a `Failure` for a bad image. `budget` must outlive its last call.
[[nodiscard]] lighting::ImageLoader imageLoader(image::Budget& budget);

/// The level's light as every command sees it. The level must outlive the scene. Throws a `Failure`.
[[nodiscard]] engine::Scene makeScene(const Level& level, image::Budget& budget, double seconds = 0);

/// For bakes and checks, which are about the level, and not about where a saved game's bodies stood.
[[nodiscard]] engine::Scene makeSceneWithoutCasters(const Level& level, image::Budget& budget, double seconds = 0);

}  // namespace lightbake::render
