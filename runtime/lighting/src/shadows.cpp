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
        cast(walls);
    }
    return {.pose = pose,
            .coverage = m_isClear || m_coverage->unobstructed() ? nullptr : m_coverage,
            .relief = m_needsRelief ? m_relief : nullptr,
            .walls = &walls};
}

void Shadows::cast(const geometry::Walls& walls) {
    const geometry::Walls seen = walls.seenFrom(m_viewpoint.height);
    const std::optional<float> front = geometry::Relief::frontInReach(seen, m_viewpoint);
    geometry::Viewpoint viewpoint = m_viewpoint;
    viewpoint.reach += front.value_or(0);
    m_isCast = true;
    m_needsRelief = front.has_value();
    if (front && m_relief.use_count() != 1) m_relief = std::make_shared<geometry::Relief>();
    if (front) m_relief->recast(seen, viewpoint, *front);

    // The look ahead spares the memory of a coverage, so a light that has one skips it.
    m_isClear = walls.empty() || (!m_coverage && !front && seen.isClear(viewpoint.area().grown(1)));
    if (!m_isClear && m_coverage.use_count() == 1) {
        m_coverage->recast(seen, viewpoint);
    } else if (!m_isClear) {
        m_coverage = std::make_shared<geometry::Coverage>(seen, viewpoint);
    }
}

Box Shadows::dependsOn() const {
    return m_isClear ? m_viewpoint.area().grown(1) : m_coverage->dependsOn();
}

}  // namespace lightbake::lighting
