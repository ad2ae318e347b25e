#pragma once

#include <lightbake/geometry/coverage.hpp>
#include <span>
#include <vector>

namespace lightbake::geometry {

/// The walls' edges for side view, where a solid that touches a side of the floor goes on beyond it.
[[nodiscard]] std::vector<Edge> edgesInSideView(const Walls& walls);

/// Where parallel rays in the plane first meet a wall: a visibility polygon from infinity.
class Skyline {
public:
    /// The rays run along the unit vector `way`, and reach `faceDepth` into a solid.
    Skyline(std::span<const Edge> edges, Point way, double faceDepth);

    /// Whether the rays reach the cells. Only for `Part` does it replace `runs`, with those that they reach.
    Cover fill(const Region& region, Runs& runs) const;

private:
    /// How far along the rays an edge is, by how far across them.
    struct Depth {
        double base = HUGE_VAL;
        double slope = 0;

        [[nodiscard]] double at(double across) const { return base + across * slope; }
    };

    /// The rays from where the last strip ended, which all meet the same edges.
    struct Strip {
        double end = 0;
        Depth entry;
        Depth exit;
        bool hasFace = false;
    };

    void fillStrip(const Strip& strip, double begin, const Region& region, Runs& runs) const;

    Point m_way;
    double m_faceDepth;
    std::vector<Strip> m_strips;
};

}  // namespace lightbake::geometry
