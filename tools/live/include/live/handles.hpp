#pragma once

#include <lightbake/box.hpp>
#include <span>

#include "authoring/geometry.hpp"

/// What dragging does to lights and outlines, in the level's pixels.
namespace lightbake::live {

struct Handle {
    enum class Role {
        Radius,
        Angle,
        Spread,
        Corner,
        Side,  ///< The middle of an edge. It moves a rectangle's side, and gives other outlines a new corner.
    };

    Role role = Role::Corner;
    std::size_t index = 0;
    Point position;

    bool operator==(const Handle&) const = default;
};

/// A light's handles for angle and spread stay a few times `minArm` from it, so they are easy to reach at any size.
[[nodiscard]] std::vector<Handle> handlesOf(const Geometry& geometry, double minArm);

/// Lengths become whole pixels, and angles multiples of `degreeStep`.
[[nodiscard]] Geometry withHandleAt(Geometry geometry, const Handle& handle, Point to, double degreeStep);

/// Nullopt if that would leave too few, or the outline is a rectangle.
[[nodiscard]] std::optional<Geometry> withoutCorner(Geometry geometry, std::size_t corner);

[[nodiscard]] Geometry movedBy(Geometry geometry, Point offset);

/// Nullopt while the points are too few, or enclose nothing. A rectangle takes two opposite corners, and a circle its
/// centre and a point on it. `like` says which kind to make.
[[nodiscard]] std::optional<Outline> outlineThrough(const Outline& like, std::span<const Point> points);

/// Those of a rectangle, a polygon or a line, or a circle's centre.
[[nodiscard]] std::vector<Point> cornersOfOutline(const Outline& outline);

/// To a light's position, or to the nearest edge of an outline.
[[nodiscard]] double distanceTo(const Geometry& geometry, Point point);
[[nodiscard]] Box extentOfGeometry(const Geometry& geometry);

/// The nearest corner of a wall, an area or a zone within `reach`, or else the nearest multiple of `grid`. Items in
/// `ignored`, which is sorted, do not count.
[[nodiscard]] Point snapped(Point point, const Level& level, std::span<const Item> ignored, double reach, double grid);

}  // namespace lightbake::live
