#pragma once

#include <lightbake/load.hpp>
#include <span>
#include <string>
#include <vector>

/// Changes to lights, as edits of their source text. Each follows its file's layout, separator, decimal mark and scale.
/// A function throws a `cannot-write` `Failure` if the text is a map's.
namespace lightbake {

/// A number is written with the fewest decimals that bring it this near, in the level's pixels.
inline constexpr double editTolerance = 0.005;

/// What an editor can drag.
struct Placement {
    Point position;
    float radius = 0;

    bool operator==(const Placement&) const = default;
};

struct NewLight {
    Placement placement;
    std::string preset;  ///< Empty for the level's `defaults`.
};

/// The file that holds `loaded.level.lights[light]`.
[[nodiscard]] const SourceFile& editableSourceOf(const LoadedLevel& loaded, std::size_t light);

/// The level's own file, which takes new lights.
[[nodiscard]] const SourceFile& editableSourceOf(const LoadedLevel& loaded);

/// Replaces only the numbers that differ. One that came from a preset or from defaults is added to the light itself.
[[nodiscard]] std::vector<Edit> editsToPlace(const LoadedLevel& loaded, std::size_t light, const Placement& placement);

/// They follow the last light of the level's own file.
[[nodiscard]] std::vector<Edit> editsToAdd(const LoadedLevel& loaded, std::span<const NewLight> lights);

/// The light that loading it would produce. An unknown preset is ignored.
[[nodiscard]] Light resolveNewLight(const Level& level, const NewLight& light);

}  // namespace lightbake
