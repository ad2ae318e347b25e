#pragma once

#include <cstdint>
#include <lightbake/box.hpp>
#include <lightbake/hash.hpp>
#include <lightbake/keys.hpp>
#include <span>

/// Generic operations on a key's value. `owner` is of the type that the key's scope names.
namespace lightbake {

[[nodiscard]] bool haveSameValue(const Key& key, const void* left, const void* right);

/// Copying a light's `shape` copies its image too.
void copyValue(const Key& key, const void* from, void* to);

/// False for a NaN.
[[nodiscard]] bool isInRange(const Key& key, double number);

/// Whether every key's value is one that a level file could hold.
[[nodiscard]] bool hasValidValues(Scope scope, const void* owner);

/// Names the first key that `hasValidValues` rejects, and says what it takes. Empty if there is none.
[[nodiscard]] std::string describeInvalidValue(Scope scope, const void* owner);

/// Like `"spread" takes 0 to 360 degrees, and this is 400`.
[[nodiscard]] std::string describeOutOfRange(const Key& key, std::string_view number);

/// Equal for equal values. Not for storing: it may change between versions.
[[nodiscard]] std::uint64_t hashOfValues(std::span<const Key> keys, const void* owner);

/// The same on every machine and in every version, as is `hashOfOutline`.
void addValue(Hash& hash, const Key& key, const void* owner);

/// Its sizes are not negative, it has enough points, and all of it is within the limit on coordinates.
[[nodiscard]] bool isValid(const Outline& outline);

/// Why `isValid` rejects it.
[[nodiscard]] std::string describeInvalid(const Outline& outline);

[[nodiscard]] Box extentOf(const Outline& outline);

/// It is valid, and within the limits on a light's `source`.
[[nodiscard]] bool isValidSource(const Outline& outline);
[[nodiscard]] std::string describeInvalidSource(const Outline& outline);

/// What it counts for in the limit on edges. A circle counts as its minimum number.
[[nodiscard]] std::size_t edgeCountOf(const Outline& outline);

[[nodiscard]] std::uint64_t hashOfOutline(const Outline& outline);

// Checks of the parts of a saved game, which are not in the key table.

[[nodiscard]] bool isValidPixelsPerUnit(float pixels);

/// Its values are in range, and the level has what it refers to.
[[nodiscard]] bool fits(const SavedFlash& flash, const Level& level);
[[nodiscard]] bool fits(const SavedChunk& chunk, const Level& level);
[[nodiscard]] bool fits(const SavedCaster& saved, const Level& level);
[[nodiscard]] bool fits(const ActiveState& state, const Level& level);

}  // namespace lightbake
