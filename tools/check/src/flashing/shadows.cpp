#include "flashing/shadows.hpp"

namespace lightbake::check::flashing {
namespace {

double stepsToCast(const geometry::Viewpoint& from, std::size_t edges) {
    return 500 + 40 * static_cast<double>(edges) * (from.softness > 0 ? geometry::Viewpoint::softCastCost : 1);
}

}  // namespace

void DoorShadowCache::trim() {
    constexpr std::size_t maxBytes = 64 << 20;
    if (m_bytes <= maxBytes) return;
    m_casts.clear();
    m_bytes = 0;
}

lighting::Shadows DoorShadowCache::cast(const geometry::Walls& walls, const lighting::Pose& pose) {
    const geometry::Viewpoint from = lighting::viewpointOf(pose, m_wallLightDepth);
    m_edges.clear();
    const geometry::Walls seen = walls.seenFrom(from.height);
    seen.edgesIn(from.area(), m_edges);
    // The edges tell two casts apart only where heights do not matter.
    const bool isKnownByEdges = !m_edges.empty() && !geometry::Relief::frontInReach(seen, from);
    std::vector<Cast>& known =
        m_casts[{from.center.x, from.center.y, from.reach, from.softness, from.facing.x, from.facing.y, from.height}];
    m_work.spend(200 + static_cast<double>(m_edges.size() * (10 + known.size())));
    for (const Cast& cast : known) {
        // With no edge in reach, the light may be in the open or deep in a door.
        if (isKnownByEdges && cast.edges == m_edges) return cast.shadows;
    }
    m_work.spend(stepsToCast(from, m_edges.size()));
    lighting::Shadows shadows;
    static_cast<void>(shadows.lampOf(pose, walls, m_wallLightDepth));
    if (isKnownByEdges) known.push_back({m_edges, shadows});
    m_bytes += shadows.bytes() + m_edges.size() * sizeof(geometry::Edge);
    return shadows;
}

lighting::Lamp ShadowTracker::lampOf(const lighting::Pose& pose, const geometry::Walls& walls, DoorShadowCache& cache) {
    if (!pose.shadows || walls.empty()) return {pose};
    const geometry::Viewpoint from = lighting::viewpointOf(pose, cache.m_wallLightDepth);
    if (!m_shadows) {
        m_shadows = cache.cast(walls, pose);
    } else if (!m_shadows->holdFor(pose, cache.m_wallLightDepth)) {
        // Counting the edges costs much of a cast, and their number changes slowly.
        if (m_moves++ % 16 == 0) {
            m_edges.clear();
            walls.edgesIn(from.area(), m_edges);
        }
        cache.m_work.spend(stepsToCast(from, m_edges.size()));
    }
    return m_shadows->lampOf(pose, walls, cache.m_wallLightDepth);
}

}  // namespace lightbake::check::flashing
