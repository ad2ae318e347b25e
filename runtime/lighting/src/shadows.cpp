#include <lightbake/geometry/lattice.hpp>
#include <lightbake/geometry/source_shape.hpp>
#include <lightbake/lighting/shadows.hpp>

namespace lightbake::lighting {

bool Shadows::holdFor(const Pose& pose, float wallLightDepth) const {
    if (!m_isCast || pose.source != m_outline) return false;
    geometry::Viewpoint viewpoint = viewpointOf(pose, wallLightDepth);
    if (pose.source) return viewpoint == m_viewpoint && pose.angle == m_angle;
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
        m_outline = pose.source;
        m_source.reset();
        m_sourceBytes = 0;
        pose.source ? castSource(pose, walls) : cast(walls);
    }
    return lastLampOf(pose, walls);
}

Lamp Shadows::lastLampOf(const Pose& pose, const geometry::Walls& walls) const {
    if (m_source) return {.pose = pose, .walls = &walls, .source = m_source};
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

    // `isClear` only saves allocating a coverage, so a light that already has one skips the test.
    m_isClear = walls.empty() || (!m_coverage && !front && seen.isClear(viewpoint.area().grown(1)));
    if (!m_isClear && m_coverage.use_count() == 1) {
        m_coverage->recast(seen, viewpoint);
    } else if (!m_isClear) {
        m_coverage = std::make_shared<geometry::Coverage>(seen, viewpoint);
    }
}

void Shadows::castSource(const Pose& pose, const geometry::Walls& walls) {
    const double fadeLength = fadeLengthOf(pose);
    geometry::SourceShape::Emitters cut = geometry::SourceShape::of(pose.source)
                                              .emitters(pose.center, headingOf(pose.angle), fadeLength,
                                                        walls.seenFrom(pose.height, geometry::Walls::Windows::Shut));
    auto source = std::make_shared<SourceShadows>();
    source->isWhole = cut.areWhole;
    m_sourceDependsOn = m_viewpoint.area().grown(1);
    for (geometry::ConvexPolygon& corners : cut.polygons) {
        const Box reached = Box::holding(corners).grown(fadeLength + 1);
        const Point center = geometry::snapped(geometry::meanOf(corners));
        double radius = 0;
        for (Point& corner : corners) {
            corner = corner - center;
            radius = std::max(radius, length(corner));
        }
        Shadows part;
        part.m_viewpoint = {center, radius + fadeLength + 1, radius, m_viewpoint.faceDepth, pose.facing, pose.height,
                            corners};
        part.cast(walls);
        const Pose asLamp{.center = center,
                          .radius = static_cast<float>(part.m_viewpoint.reach),
                          .softness = static_cast<float>(radius),
                          .height = pose.height};
        source->reaches.set(static_cast<std::uint32_t>(source->emitters.size()), reached);
        source->emitters.push_back({part.lastLampOf(asLamp, walls), corners, geometry::FloatPolygon(corners)});
        source->front = std::max(source->front, source->emitters.back().lamp.front());
        m_sourceDependsOn = m_sourceDependsOn.joined(part.dependsOn());
        m_sourceBytes += sizeof(Emitter) + part.bytes();
    }
    for (geometry::ConvexPolygon& corners : cut.buried) {
        const Box reached = Box::holding(corners).grown(fadeLength + 1);
        const Point center = geometry::snapped(geometry::meanOf(corners));
        for (Point& corner : corners) corner = corner - center;
        source->buried.push_back({center, geometry::FloatPolygon(corners), reached});
        m_sourceBytes += sizeof(BuriedPart);
    }
    m_source = std::move(source);
    m_angle = pose.angle;
    m_isCast = true;
}

Box Shadows::dependsOn() const {
    if (m_source) return m_sourceDependsOn;
    return m_isClear ? m_viewpoint.area().grown(1) : m_coverage->dependsOn();
}

}  // namespace lightbake::lighting
