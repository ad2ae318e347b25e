#pragma once

#include <functional>
#include <lightbake/geometry/source_shape.hpp>
#include <span>

namespace lightbake::geometry {

/// What is clockwise of a line.
[[nodiscard]] ConvexPolygon clipped(std::span<const Point> polygon, Point anchor, Point direction);

/// Moves every side in by `margin`. Empty if nothing is left.
[[nodiscard]] ConvexPolygon inset(const ConvexPolygon& polygon, double margin);

[[nodiscard]] ConvexPolygon convexHullOf(std::vector<Point> points);

/// Drops blunt corners, while no new side cuts off this share of the area.
[[nodiscard]] ConvexPolygon simplified(const ConvexPolygon& polygon, double share);

/// Whether more than a point of the edge is over `margin` inside the polygon.
[[nodiscard]] bool runsThrough(const Edge& edge, std::span<const Point> polygon, double margin);

/// A binary space partition of the polygon by the edges of walls. After `maxCuts` the rest is left as it is.
void cutAlongWalls(const ConvexPolygon& polygon, const Walls& walls, std::size_t maxCuts,
                   const std::function<void(ConvexPolygon piece, bool isSolid)>& visit);

/// Cuts it into equal strips of at most `side`, along its longest side and then across that.
void cutToSize(const ConvexPolygon& polygon, double side, const std::function<void(const ConvexPolygon&)>& visit);

/// A unit vector along its longest side.
[[nodiscard]] Point grainOf(std::span<const Point> polygon);

}  // namespace lightbake::geometry
