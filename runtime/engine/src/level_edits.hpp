#pragma once

#include <lightbake/fields.hpp>
#include <lightbake/pairing.hpp>

/// Diffs two versions of a level.
namespace lightbake::engine {

/// For each new light, wall or area, the index of the matching old one.
using Matches = Pairing::Partners;

/// Matches equal items first, then equal ids. With `byPosition` it then matches items without ids by position, and
/// finally a single leftover that has only moved.
template <typename Thing>
[[nodiscard]] Matches matchVersions(const std::vector<Thing>& old, const std::vector<Thing>& now, bool byPosition);

/// Copies into `played` the values that changed from `old` to `now`. All three have the scope's type.
void applyChanges(Scope scope, const void* old, const void* now, void* played);

/// The same for a light made from a preset, but keeps the values that the game has overridden.
[[nodiscard]] Light followingPreset(Light light, const Light& old, const Light& now);

}  // namespace lightbake::engine
