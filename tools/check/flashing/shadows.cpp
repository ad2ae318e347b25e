#include "check/flashing/shadows.hpp"

namespace lightbake::check::flashing {
namespace {

double stepsToCast(const geometry::Viewpoint& from, std::size_t edges) {
    return 500 + 40 * static_cast<double>(edges) * (from.softness > 0 ? geometry::Viewpoint::softPoints : 1);
}

}  // namespace

void ShadowCache::trim() {
    constexpr std::size_t maxBytes = 64 << 20;
    if (m_bytes <= maxBytes) return;
    m_casts.clear();
    m_bytes = 0;
}

std::shared_ptr<const geometry::Coverage> ShadowCache::cast(const geometry::Walls& walls,
                                                            const geometry::Viewpoint& from) {
    m_edges.clear();
    walls.edgesIn(from.area(), m_edges);
    std::vector<Cast>& known =
        m_casts[{from.center.x, from.center.y, from.reach, from.softness, from.facing.x, from.facing.y}];
    m_work.spend(200 + static_cast<double>(m_edges.size() * (10 + known.size())));
    for (const Cast& cast : known) {
        // With no edge in reach, the light may be in the open or deep in a door.
        if (cast.edges == m_edges && !m_edges.empty()) return cast.coverage;
    }
    m_work.spend(stepsToCast(from, m_edges.size()));
    auto coverage = std::make_shared<const geometry::Coverage>(walls, from);
    if (!m_edges.empty()) known.push_back({m_edges, coverage});
    m_bytes += coverage->bytes() + m_edges.size() * sizeof(geometry::Edge);
    return coverage;
}

lighting::Lamp Shadows::lampOf(const lighting::Pose& pose, const geometry::Walls& walls, ShadowCache& cache) {
    if (!pose.shadows || walls.empty()) return {pose};
    const geometry::Viewpoint from = lighting::viewpointOf(pose, cache.m_wallLightDepth);
    if (!m_first) {
        m_first = cache.cast(walls, from);
    } else if (from != m_viewpoint) {
        // Counting the edges costs much of a cast, and their number changes slowly.
        if (m_moves++ % 16 == 0) {
            m_edges.clear();
            walls.edgesIn(from.area(), m_edges);
        }
        cache.m_work.spend(stepsToCast(from, m_edges.size()));
        if (m_moved) {
            m_moved->recast(walls, from);
        } else {
            m_moved = std::make_unique<geometry::Coverage>(walls, from);
        }
    }
    m_viewpoint = from;
    return {pose, m_moved ? m_moved.get() : m_first.get()};
}

}  // namespace lightbake::check::flashing
