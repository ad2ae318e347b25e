#include "check/flashing/stage.hpp"

#include <algorithm>
#include <limits>

#include "check/flashing/meter.hpp"

namespace lightbake::check::flashing {
namespace {

/// The least width of the shadow that it can cast. A line or a polygon may be seen edge on.
double thicknessOf(const Outline& outline) {
    if (const auto* rect = std::get_if<Rect>(&outline)) return std::min(rect->width, rect->height);
    if (const auto* circle = std::get_if<Circle>(&outline)) return 2 * circle->radius;
    return 0;
}

}  // namespace

Stage::Stage(const Level& source, const geometry::Walls& wallsAtStart) : level(source), doors(source, wallsAtStart) {
    // Large blocks are sampled at their own centres. Otherwise the step is no whole number, which tiles cannot match.
    const int block = level.settings.pixelSize;
    fineStep = block >= 8 ? block : fieldWidth / 24;
    coarseStep = block >= 16 ? block : (block >= 8 ? 3 : 2) * fineStep;
}

double Stage::motionFrameRateOf(const TimedLight& timed) {
    double thinnest = std::numeric_limits<double>::infinity();
    if (timed.light->shadows && lighting::moves(*timed.light)) {
        if (!wallIndex) {
            wallIndex.emplace();
            for (std::uint32_t wall = 0; wall < level.walls.size(); ++wall)
                wallIndex->set(wall, boundsOf(level.walls[wall]));
        }
        std::vector<std::uint32_t> near;
        wallIndex->find(lighting::boundsOverTime(*timed.light), near);
        work.spend(20 * static_cast<double>(near.size()));
        for (const std::uint32_t wall : near) thinnest = std::min(thinnest, thicknessOf(level.walls[wall].outline));
    }
    return motionFrameRate(*timed.light, thinnest);
}

lighting::Lamp ShadowCache::lampOf(const lighting::Pose& pose, const geometry::Walls& walls, Stage& stage) {
    if (!pose.shadows || walls.empty()) return {pose};
    const geometry::Viewpoint viewpoint = lighting::viewpointOf(pose, stage.level.settings.wallLightDepth);
    if (!m_coverage || viewpoint != m_viewpoint) {
        // Counting the edges costs much of a cast, and their number changes slowly.
        if (m_casts++ % 16 == 0) {
            std::vector<geometry::Edge> edges;
            walls.edgesIn(viewpoint.area(), edges);
            m_edges = static_cast<double>(edges.size());
        }
        stage.work.spend(500 + 40 * m_edges * (pose.softness > 0 ? geometry::Viewpoint::softPoints / 2 : 1));
        m_viewpoint = viewpoint;
        if (m_coverage) {
            m_coverage->recast(walls, viewpoint);
        } else {
            m_coverage = std::make_unique<geometry::Coverage>(walls, viewpoint);
        }
    }
    return {pose, m_coverage.get()};
}

Region cellsUnder(const lighting::Pose& pose, const Region& grid) {
    return Region::within(lighting::boundsOf(pose), grid.step).clipped(grid);
}

double stepsToShade(const Region& cells) {
    return cells.empty() ? 50 : 200 + (cells.width + 20.0) * cells.height;
}

}  // namespace lightbake::check::flashing
