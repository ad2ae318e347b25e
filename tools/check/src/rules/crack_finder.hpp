#pragma once

#include <functional>
#include <lightbake/geometry/walls.hpp>
#include <map>
#include <optional>
#include <vector>

namespace lightbake::check {

/// The narrowest place between two walls always has a corner of one of them at one end. So a corner looks for an edge
/// close by, and then a ray is sent both ways through the opening, to tell a crack from a notch or a sharp inside
/// corner.
class CrackFinder {
public:
    /// An opening of `width` or more is no crack.
    CrackFinder(const geometry::Walls& walls, double width) : m_walls(walls), m_width(width) {}

    /// The far side of a crack that starts at `corner`, among the points that `accepts` allows.
    [[nodiscard]] std::optional<Point> across(Point corner, const std::function<bool(Point)>& accepts);

private:
    [[nodiscard]] bool gatherEdgesNear(Point corner);
    [[nodiscard]] bool isNarrowed(Point middle, double gap);
    [[nodiscard]] bool opensOut(Point from, Point direction) const;

    const geometry::Walls& m_walls;
    double m_width;
    std::vector<geometry::Edge> m_near;
    std::vector<Point> m_facing;
    std::map<std::pair<int, int>, int> m_denseVisits;  ///< For each spot that has very many edges in reach.
};

}  // namespace lightbake::check
