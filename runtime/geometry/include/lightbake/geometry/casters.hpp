// Casters are bodies that move. Each hides its own share of a light, and the shares multiply, so they need no union
// and nothing is cast ahead: a shadow is worked out for the cells that it may fall on, as they are shaded.
#pragma once

#include <array>
#include <cstdint>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/geometry/coverage.hpp>
#include <lightbake/wall.hpp>
#include <optional>
#include <span>
#include <vector>

namespace lightbake::geometry {

/// An outline, where it is in the world.
struct Caster {
    std::vector<Point> points;  ///< A solid's end with its first. A circle has none.
    Circle circle;
    bool isSolid = true;
    double fadeDistance = 0;     ///< Its shadow fades away as a light's centre comes this near.
    std::uint64_t revision = 0;  ///< Changes when it does. No two casters share one.
    Box bounds;
    float top = endless;
    std::optional<Tint> tint;  ///< Nullopt if it is opaque.
    bool isConvex = true;

    /// It hides all that is behind it from a lamp at this height.
    [[nodiscard]] bool towersOver(float height) const { return top >= height && !tint; }

    /// `points`, or a ring for a circle, which lasts until the thread's next call.
    [[nodiscard]] std::span<const Point> chain() const;
};

/// The shadow of one caster from one light.
struct CasterShadow {
    /// The points `p` with `dot(normal, p - source) >= offset`.
    struct HalfPlane {
        Point normal;
        double offset = 0;
    };

    const Caster* caster = nullptr;
    std::uint32_t id = 0;
    Point source;
    double softness = 0;  ///< The light's, or less, so that the source stays clear of the caster.
    float strength = 1;
    std::array<HalfPlane, 3> hull;

    /// A quick test that errs towards true.
    [[nodiscard]] bool mayFallOn(const Box& box) const;

    /// Holds the part of the hull that is in the box.
    [[nodiscard]] Box boundsIn(Box box) const;
};

/// Const functions are thread-safe.
class Casters {
public:
    using Id = std::uint32_t;
    static constexpr Id none = UINT32_MAX;

    /// The light that shadows are wanted from.
    struct Source {
        Point center;  ///< A caster that holds it casts nothing.
        Circle disc;   ///< What gives the light. No wall may cut it, or a caster behind that would hide a part.
        double reach = 0;
        std::array<Id, 2> leftOut{none, none};
    };

    /// Adds or moves a caster: `outline` is turned about 0,0 and then moved. Ids should be small, as an array's indices
    /// are. Moving allocates nothing.
    void set(Id id, const Outline& outline, Point position, double degrees, const Extrusion& extrusion = {});
    void remove(Id id);

    [[nodiscard]] bool empty() const { return m_count == 0; }
    [[nodiscard]] bool hasGlass() const { return m_glassCount > 0; }

    /// Replaces `shadows` with those that may fall on `area`, in the order of the ids. They last until a caster
    /// changes.
    void findShadows(const Source& source, const Box& area, std::vector<CasterShadow>& shadows) const;

    /// Replaces `ids` with those of the casters whose bounds touch `area`, in ascending order.
    void find(const Box& area, std::vector<Id>& ids) const { m_index.find(area, ids); }
    [[nodiscard]] const Caster& operator[](Id id) const { return m_casters[id]; }

    /// No caster that has a height is taller.
    [[nodiscard]] float tallest() const { return m_tallest; }

private:
    float m_tallest = 0;
    std::vector<Caster> m_casters;
    BoxIndex m_index{128};
    std::size_t m_count = 0;
    std::size_t m_glassCount = 0;
    std::uint64_t m_lastRevision = 0;
};

/// Multiplies the shares of the runs, which lie in `region`, by what the shadow lets through.
void applyShadow(const CasterShadow& shadow, const Region& region, Runs& runs);

}  // namespace lightbake::geometry
