#include "flashing/context.hpp"

#include <algorithm>
#include <limits>

#include "flashing/meter.hpp"

namespace lightbake::check::flashing {
namespace {

/// The narrowest shadow that it can cast. A line or a polygon may be seen edge on.
double thicknessOf(const Outline& outline) {
    if (const auto* rect = std::get_if<Rect>(&outline)) return std::min(rect->width, rect->height);
    if (const auto* circle = std::get_if<Circle>(&outline)) return 2 * circle->radius;
    return 0;
}

}  // namespace

SearchContext::SearchContext(const Level& source, const lighting::Sky& levelSky, const geometry::Walls& wallsAtStart,
                             std::function<bool()> shouldStop)
    : level(source),
      sky(levelSky),
      doors(source, wallsAtStart),
      work(std::move(shouldStop)),
      shadows(source.settings.wallLightDepth, work) {
    // Large blocks are sampled at their own centres. Otherwise the step is fractional, so it cannot alias with tiles.
    const int block = level.settings.pixelSize;
    fineStep = block >= 8 ? block : fieldWidth / 24;
    coarseStep = block >= 16 ? block : (block >= 8 ? 3 : 2) * fineStep;
}

double SearchContext::motionFrameRateOf(const TimedLight& timed) {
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

Region cellsUnder(const lighting::Pose& pose, const Region& grid) {
    return Region::within(lighting::boundsOf(pose), grid.step).clipped(grid);
}

double stepsToShade(const Region& cells) {
    return cells.empty() ? 50 : 200 + (cells.width + 20.0) * cells.height;
}

}  // namespace lightbake::check::flashing
