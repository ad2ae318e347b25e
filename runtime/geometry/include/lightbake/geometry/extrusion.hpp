#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <tuple>

namespace lightbake::geometry {

/// The shares of red, green and blue that pass.
using Tint = std::array<float, 3>;

inline constexpr float endless = std::numeric_limits<float>::infinity();

/// How an outline stands above the floor. The default is an opaque wall that stops every lamp.
struct Extrusion {
    float base = 0;
    float top = endless;
    float sill = 0;  ///< It has an opening from here to `lintel`, if that is higher.
    float lintel = 0;
    std::optional<Tint> tint;    ///< Of the glass in its opening, or else of all of it.
    std::optional<float> front;  ///< Nullopt for the level's.
    bool isSheet = false;        ///< It is only its top: a roof.

    bool operator==(const Extrusion&) const = default;
    [[nodiscard]] auto sortKey() const { return std::tie(base, top, sill, lintel, tint, front, isSheet); }
    [[nodiscard]] bool hasOpening() const { return sill < lintel; }

    /// With `top` in place of an endless one.
    [[nodiscard]] Extrusion cappedAt(float height) const {
        Extrusion capped = *this;
        if (top == endless) capped.top = height;
        return capped;
    }

    /// The top of its highest opaque part, or 0 if it has none.
    [[nodiscard]] float surface() const {
        const float highest = !hasOpening() ? (tint ? 0 : top) : lintel < top ? top : std::min(sill, top);
        return highest > base && !isSheet ? highest : 0;
    }

    /// How high it is opaque without a gap, from the floor up.
    [[nodiscard]] float solidHeight() const {
        return base > 0 ? 0 : hasOpening() ? std::min(sill, surface()) : surface();
    }

    /// The same if its window were shut. A doorway stays open.
    [[nodiscard]] float shutHeight() const { return solidHeight() > 0 ? surface() : 0; }

    /// Calls `visit(bottom, top, isGlass)` for each part that light does not pass freely.
    template <typename Visit>
    void forEachSlab(const Visit& visit) const {
        if (isSheet) return visit(top, top, false);
        const auto add = [&](float from, float to, bool isGlass) {
            if (std::max(from, base) < std::min(to, top)) visit(std::max(from, base), std::min(to, top), isGlass);
        };
        if (!hasOpening()) return add(base, top, tint.has_value());
        add(base, sill, false);
        if (tint) add(sill, lintel, true);
        add(lintel, top, false);
    }
};

}  // namespace lightbake::geometry
