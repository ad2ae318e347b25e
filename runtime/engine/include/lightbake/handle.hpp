#pragma once

#include <compare>
#include <cstdint>

namespace lightbake {

struct Light;
struct Wall;

/// Names one thing in a `LightManager`, and follows it if the manager is moved. It never names another thing, once
/// that one is removed or in another manager.
template <typename Thing>
struct Handle {
    std::uint64_t generation = 0;  ///< No two things in the program share one. 0 in a handle that never named anything.
    std::uint32_t index = 0;

    /// False if nothing was made or found. A stale handle is still true.
    explicit operator bool() const { return generation != 0; }
    auto operator<=>(const Handle&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 sees a 0.
};

using LightHandle = Handle<Light>;
using WallHandle = Handle<Wall>;

}  // namespace lightbake
