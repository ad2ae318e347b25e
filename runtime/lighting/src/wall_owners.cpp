#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/lighting/wall_owners.hpp>

namespace lightbake::lighting {

WallOwners::WallOwners(std::span<const Wall> walls) {
    for (std::size_t wall = 0; wall < walls.size(); ++wall) {
        if (!walls[wall].enabled || extrusionOf(walls[wall]).solidHeight() == 0) continue;
        obstacleOf(walls[wall].outline).forEachEdge([&](const geometry::Edge& edge) {
            m_index.set(static_cast<std::uint32_t>(m_sides.size()), edge.box());
            m_sides.push_back({edge, wall});
        });
    }
}

void WallOwners::find(Point point, double reach, std::vector<Side>& sides) const {
    thread_local std::vector<std::uint32_t> found;
    m_index.find(Box::around(point, reach), found);
    sides.clear();
    for (const std::uint32_t index : found) {
        if (distanceTo(m_sides[index].edge, point) <= reach) sides.push_back(m_sides[index]);
    }
}

}  // namespace lightbake::lighting
