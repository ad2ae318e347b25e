#pragma once

#include <variant>

#include "authoring/item_values.hpp"

namespace lightbake {

/// A number is written with the fewest decimals that bring it this near, in the level's pixels.
inline constexpr double editTolerance = 0.005;

/// Where a light is and where it shines.
struct LightGeometry {
    Point position;
    float radius = 0;
    float angle = 0;
    float spread = 360;

    bool operator==(const LightGeometry&) const = default;
};

/// What an editor can drag, in the level's pixels.
using Geometry = std::variant<LightGeometry, Outline>;

/// Nullopt for an item that has no place, such as a preset.
[[nodiscard]] std::optional<Geometry> geometryOf(const Level& level, Item item);
void setGeometry(Level& level, Item item, const Geometry& geometry);

/// The item's values, with the numbers that differ changed in its file's units. What a light inherited is added to it.
/// Throws a `cannot-write` `Failure` for a map's item, or a wall that is traced from a mask.
[[nodiscard]] Values valuesWith(const LoadedLevel& loaded, Item item, const Geometry& geometry);

/// For a new item in the level's own file.
[[nodiscard]] Values valuesAt(Point position);
[[nodiscard]] Values valuesAt(const Outline& outline);

}  // namespace lightbake
