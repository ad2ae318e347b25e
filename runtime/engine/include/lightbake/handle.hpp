#pragma once

#include <cstdint>
#include <lightbake/inequality.hpp>

#ifdef __cpp_impl_three_way_comparison
#include <compare>
#endif

namespace lightbake {

struct Area;
struct Caster;
struct Level;
struct Light;
struct Wall;

/// Identifies one object in a `LightManager`, even after the manager is moved. It never aliases another object, whether
/// after a removal or in another manager.
template <typename Thing>
struct Handle {
    std::uint64_t generation = 0;  ///< Unique within the program. 0 in a null handle.
    std::uint32_t index = 0;

    /// False if nothing was made or found. A stale handle is still true.
    explicit operator bool() const { return generation != 0; }
#ifdef __cpp_impl_three_way_comparison
    auto operator<=>(const Handle&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 sees a 0.
#else
    bool operator==(const Handle& other) const {
        return generation == other.generation && index == other.index;
    }
    bool operator<(const Handle& other) const {
        return generation != other.generation ? generation < other.generation : index < other.index;
    }
#endif
};

using LightHandle = Handle<Light>;
using WallHandle = Handle<Wall>;
using AreaHandle = Handle<Area>;
using CasterHandle = Handle<Caster>;
using LevelHandle = Handle<Level>;

}  // namespace lightbake
