// Shadows in three dimensions.
//
// A ray leaves a point on a level surface, and rises towards a lamp or the sun. It meets a prism through a side that
// faces the point, or through its underside. Each of those is a convex polygon, so the rays that meet it are those on
// the inner side of up to five planes: its shadow volume. A plane's test is linear in the ray's direction, and for a
// given direction it is linear in the point. So a hard shadow is a convex polygon to fill, and a soft one is a convex
// part of the source at each point. Volumes are joined by "or", so no light leaks where two meet or overlap.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <lightbake/geometry/walls.hpp>
#include <span>
#include <vector>

#include "prism.hpp"
#include "source_grid.hpp"

namespace lightbake::geometry {

/// A function of a point that is 0 along a line.
struct Linear {
    Point slope;
    double offset = 0;

    [[nodiscard]] double at(Point point) const { return dot(slope, point) + offset; }
};

struct Direction {
    Point flat;
    double up = 0;
};

/// What gives light, as one surface sees it. The ray from a point `p` to its centre is `center - convergence * p`.
struct RayBundle {
    /// From a surface that is below the lamp, or level with it. `grid` is only read if there is a `radius`.
    [[nodiscard]] static RayBundle toLamp(Point position, double height, double radius, double surface,
                                          const SourceGrid& grid);

    /// Angles are in radians. `toward` is a unit vector, and `grid` is null for a point source.
    [[nodiscard]] static RayBundle toSun(Point toward, double elevation, double radius, double surface,
                                         const SourceGrid* grid);

    /// Holds the rays from the box until they have risen to the height `top`.
    [[nodiscard]] Box sweep(const Box& box, double top) const;

    [[nodiscard]] Point toCenterFrom(Point point) const { return center.flat - point * convergence; }

    Direction center;
    double convergence = 0;  ///< 1 for a lamp, where the rays end, and 0 for the sun.
    double surface = 0;      ///< The height that they start at.
    bool isLevel = false;    ///< They stay at that height, though `center` rises by 1.

    const SourceGrid* grid = nullptr;  ///< Null for a point source, which needs none of the rest.
    Direction u;                       ///< Across the source, as is `v`.
    Direction v;
    double centerWeight = 1;  ///< The rays to the source's rim mix the centre and the two axes in these amounts.
    double rimWeight = 0;
    double spread = 0;  ///< The farthest that a ray is from the central one, after each has risen by `center.up`.
};

/// A ray passes this test if `center * a + u * b + v * c` is at least 0, where a, b and c are its parts.
struct VolumePlane {
    Linear center;
    Linear u;
    Linear v;
};

struct ShadowVolume {
    enum class Role : std::uint8_t {
        United,  ///< Of a wall that the lamp's coverage has already dealt with.
        Opaque,
        Glass,
    };

    Role role = Role::Opaque;
    std::uint32_t glass = 0;  ///< The volumes of one glass tint a ray once.
    Tint tint{};
    Box bounds;  ///< Of a hard shadow.
    std::array<VolumePlane, 5> planes;
    std::size_t count = 0;

    [[nodiscard]] std::span<const VolumePlane> usedPlanes() const { return {planes.data(), count}; }

    /// `None` only if it holds no ray from the box, and `Whole` only if it holds all.
    [[nodiscard]] Cover coverOf(const Box& box, const RayBundle& rays) const;
};

using Volumes = std::span<const ShadowVolume* const>;

/// Removes the first of the sorted volumes that share a role and a glass, and returns them.
[[nodiscard]] inline Volumes takeGroup(Volumes& volumes) {
    const auto end = std::ranges::find_if(volumes, [&](const ShadowVolume* volume) {
        return volume->role != volumes[0]->role || volume->glass != volumes[0]->glass;
    });
    const Volumes group(volumes.begin(), end);
    volumes = volumes.subspan(group.size());
    return group;
}

/// Gathers the volumes that may hold a part of a box.
class VolumeFinder {
public:
    /// Keeps its memory.
    void start(const RayBundle& rays, const Box& box);

    /// Adds the prisms that `roleOf(extrusion)` gives a role to. Their opaque parts take that role.
    template <typename RoleOf>
    void addWalls(const Walls& walls, float endlessTop, const RoleOf& roleOf) {
        m_prisms.clear();
        walls.findPrisms(m_rays.sweep(m_box, m_rays.convergence > 0 ? endless : walls.tallest()), m_prisms);
        for (const Prism* prism : m_prisms) {
            if (const std::optional<ShadowVolume::Role> role = roleOf(prism->extrusion))
                addPrism(*prism, endlessTop, *role);
        }
    }

    /// Adds the sides of an outline that stands on the floor, as one glass.
    void addOutline(std::span<const Point> chain, bool isSolid, double top, const Tint& tint);

    [[nodiscard]] const RayBundle& rays() const { return m_rays; }

    /// In the order of their roles, and then of their glasses.
    [[nodiscard]] Volumes sorted();

private:
    /// How far the rays have risen at the bottom and the top of a slab.
    struct Rise {
        double low;
        double high;
    };

    [[nodiscard]] std::optional<Rise> riseThrough(double bottom, double top, bool isSheet) const;
    void addPrism(const Prism& prism, float endlessTop, ShadowVolume::Role role);
    void addSide(Point from, Point to, Rise rise);
    void addUnderside(const Trapezoid& piece, double rise);

    /// Null if its shadow, which is that of the corners at both rises, misses the box.
    ShadowVolume* newVolume(Point one, Point other, Rise rise);

    /// The rays that pass `corner` on one side. With a `sign` of 1 they pass clockwise of it.
    void cutAtCorner(ShadowVolume& volume, Point corner, double sign) const;

    /// The rays that are beyond a line, on the side of `normal`, when they have risen by `rise`.
    void cutAtLine(ShadowVolume& volume, Point anchor, Point normal, double rise) const;

    RayBundle m_rays;
    Box m_box;
    ShadowVolume::Role m_role = ShadowVolume::Role::Opaque;  ///< Of the volumes being added, as are the next two.
    std::uint32_t m_glass = 0;
    Tint m_tint{};
    std::vector<const Prism*> m_prisms;
    std::vector<Edge> m_edges;
    std::vector<ShadowVolume> m_volumes;  ///< Any past `m_count` are kept for their memory.
    std::size_t m_count = 0;
    std::vector<const ShadowVolume*> m_sorted;
};

}  // namespace lightbake::geometry
