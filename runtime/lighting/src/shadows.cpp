#include <lightbake/geometry/lattice.hpp>
#include <lightbake/lighting/shadows.hpp>

namespace lightbake::lighting {

bool Shadows::holdFor(const Pose& pose, float wallLightDepth) const {
    if (!m_isCast) return false;
    geometry::Viewpoint viewpoint = viewpointOf(pose, wallLightDepth);
    // Turning a light moves its shadows only if it is in a wall.
    if (viewpoint.facing != m_viewpoint.facing &&
        (m_isClear || m_coverage->origin() == geometry::snapped(viewpoint.center))) {
        viewpoint.facing = m_viewpoint.facing;
    }
    return viewpoint == m_viewpoint;
}

Lamp Shadows::lampOf(const Pose& pose, const geometry::Walls& walls, float wallLightDepth) {
    if (!pose.shadows) return {pose};
    if (!holdFor(pose, wallLightDepth)) {
        m_viewpoint = viewpointOf(pose, wallLightDepth);
        // The look ahead spares the memory of a coverage, so a light that has one skips it.
        m_isClear = walls.empty() || (!m_coverage && walls.isClear(m_viewpoint.area().grown(1)));
        if (!m_isClear && m_coverage.use_count() == 1) {
            m_coverage->recast(walls, m_viewpoint);
        } else if (!m_isClear) {
            m_coverage = std::make_shared<geometry::Coverage>(walls, m_viewpoint);
        }
        m_isCast = true;
    }
    return {pose, m_isClear || m_coverage->unobstructed() ? nullptr : m_coverage};
}

}  // namespace lightbake::lighting
