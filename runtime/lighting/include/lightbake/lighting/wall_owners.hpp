#pragma once

#include <cstddef>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/geometry/edge.hpp>
#include <lightbake/wall.hpp>
#include <span>
#include <vector>

namespace lightbake::lighting {

/// Finds which wall an outline point belongs to, which the walls' union does not record.
class WallOwners {
public:
    struct Side {
        geometry::Edge edge;
        std::size_t wall = 0;  ///< An index into the walls.
    };

    /// Leaves out those that are not enabled, or not opaque at the floor.
    explicit WallOwners(std::span<const Wall> walls);

    /// Replaces `sides` with those that come within `reach` of the point, in the order of the walls. Thread-safe.
    void find(Point point, double reach, std::vector<Side>& sides) const;

private:
    std::vector<Side> m_sides;
    geometry::BoxIndex m_index{1};
};

}  // namespace lightbake::lighting
