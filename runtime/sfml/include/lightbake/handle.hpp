#pragma once

#include <compare>
#include <cstdint>

namespace lightbake {

struct Light;
struct Wall;

/// Names one thing in a `LightManager`. Once that is removed the handle is stale, and never names another.
template <typename Thing>
struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;  ///< 0 in a handle that never named anything.

    /// False if nothing was made or found. A stale handle is still true.
    explicit operator bool() const { return generation != 0; }
    auto operator<=>(const Handle&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 sees a 0.
};

using LightHandle = Handle<Light>;
using WallHandle = Handle<Wall>;

}  // namespace lightbake
