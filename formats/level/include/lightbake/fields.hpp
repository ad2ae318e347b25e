#pragma once

#include <cstdint>
#include <lightbake/hash.hpp>
#include <lightbake/keys.hpp>

/// What can be done with any key's value in a `Light`, `Level`, `Wall` or `Zone`. The owner is of the key's scope.
namespace lightbake {

[[nodiscard]] bool haveSameValue(const Key& key, const void* left, const void* right);

/// A light's `shape` takes its image along.
void copyValue(const Key& key, const void* from, void* to);

/// False for a NaN.
[[nodiscard]] bool isInRange(const Key& key, double number);

/// A file could hold the value of every key.
[[nodiscard]] bool hasValidValues(Scope scope, const void* owner);

/// Equal for equal values. Not for storing: it may change between versions.
[[nodiscard]] std::uint64_t hashOfValues(std::span<const Key> keys, const void* owner);

/// The same on every machine and in every version, as is `hashOfOutline`.
void addValue(Hash& hash, const Key& key, const void* owner);

/// Its sizes are not negative, it has enough points, and all of it is within the limit on coordinates.
[[nodiscard]] bool isValid(const Outline& outline);

[[nodiscard]] std::uint64_t hashOfOutline(const Outline& outline);

}  // namespace lightbake
