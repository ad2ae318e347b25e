#pragma once

#include <lightbake/level.hpp>
#include <lightbake/maps/art.hpp>
#include <memory>
#include <vector>

#include "image/read.hpp"

/// Each draws `level.art`, which must not be null. A source has the level's size, and its pixel 0,0 is at the level's
/// origin. They throw a `Failure` for art that cannot be drawn. The level and the budget must outlive the sources.
namespace lightbake::render {

[[nodiscard]] std::unique_ptr<image::RowSource> openMapArt(const Level& level, image::Budget& budget);

/// Layers that follow each other, and are all lit or all unlit.
struct MapRun {
    std::unique_ptr<image::RowSource> source;
    bool isUnlit = false;
    LayerBlend blend = LayerBlend::Normal;  ///< Onto the runs before it.
};

/// From the back to the front. There is at least one.
[[nodiscard]] std::vector<MapRun> openMapRuns(const Level& level, image::Budget& budget);

/// The normals of the lit layers, turned with their tiles. They have the alpha of their art.
[[nodiscard]] std::unique_ptr<image::RowSource> openMapNormals(const Level& level, image::Budget& budget);

/// Throws a `bad-image` `Failure` unless a normal map has the size of its art.
void checkNormalMapSize(const std::filesystem::path& normals, Size size, Size ofArt);

}  // namespace lightbake::render
