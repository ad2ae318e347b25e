#pragma once

#include <cstddef>
#include <lightbake/fields.hpp>
#include <optional>
#include <vector>

/// Works out what changed between two versions of a level.
namespace lightbake::engine {

/// For each new light or wall, the index of the old one that it continues.
using Matches = std::vector<std::optional<std::size_t>>;

/// Matches equal things, then those with one id, and with `byPlace` then those with no id in one place, and a last one
/// that has only moved.
[[nodiscard]] Matches matchVersions(const std::vector<Light>& old, const std::vector<Light>& now, bool byPlace);
[[nodiscard]] Matches matchVersions(const std::vector<Wall>& old, const std::vector<Wall>& now, bool byPlace);

/// Gives `played` the values that differ from `old` to `now`. All three are of the scope.
void applyChanges(Scope scope, const void* old, const void* now, void* played);

/// The same for a light made from a preset, but what the game has set for that light stays.
[[nodiscard]] Light followingPreset(Light light, const Light& old, const Light& now);

}  // namespace lightbake::engine
