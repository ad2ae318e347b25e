// Estimates the work of shading a region, and refuses it if that is past a limit.
#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/engine/scene.hpp>
#include <lightbake/limits.hpp>

namespace lightbake::engine {

void Scene::checkLimits(const Region& region, double times) const {
    std::vector<std::uint32_t> lights;
    lightsOn(region.box(), lights);
    checkLightPixels(region, lights, times);
    checkLightEdgePairs(lights, times);
    if (m_bounce) m_bounce->checkLimits(region);
}

void Scene::checkLightPixels(const Region& region, const std::vector<std::uint32_t>& lights, double times) const {
    std::vector<geometry::CasterShadow> shadows;
    const auto casterPointsOn = [&](std::uint32_t index, const Region& cells) {
        withCasters({posed(index).pose}, index).findCasterShadows(cells.box(), shadows);
        double points = 0;
        for (const geometry::CasterShadow& shadow : shadows)
            points += 1 + static_cast<double>(shadow.caster->points.size());
        return points;
    };
    constexpr auto maxCells = static_cast<double>(limits::lightPixels);
    double cells = m_sky.cellsToPaint(region);
    for (const std::uint32_t index : lights) {
        const Region reached = region.clipped(Region::within(posed(index).bounds, region.step));
        if (!reached.empty()) cells += 1.0 * reached.width * reached.height * (1 + casterPointsOn(index, reached));
        cells += lighting::cellsForSource(posed(index).pose, reached);
        if (cells * times > maxCells) break;
    }
    if (cells * times > maxCells) {
        throw Failure(codes::limitExceeded, m_level.path, "this would shade more than the limit of 2^40 light-pixels",
                      "use fewer or smaller lights and areas, or a part of the map");
    }
}

void Scene::checkLightEdgePairs(const std::vector<std::uint32_t>& lights, double times) const {
    const auto castsOf = [times](const PosedLight& light) {
        if (!light.pose.shadows) return 0.0;
        // Each edge may have a penumbra to fill, whose width grows with the source.
        const double weight = std::min(1 + 4.0 * lighting::viewpointOf(light.pose, 0).softness, 160.0);
        return weight * (lighting::moves(*light.light) ? times : 1);
    };
    constexpr auto maxPairs = static_cast<double>(limits::lightEdgePairs);
    double casts = 0;
    for (const std::uint32_t index : lights) casts += castsOf(posed(index));
    // Most levels would pass even if every light reached every edge.
    if (casts * static_cast<double>(m_walls.pointCount()) <= maxPairs) return;

    double pairs = 0;
    std::vector<geometry::Edge> edges;
    for (const std::uint32_t index : lights) {
        edges.clear();
        if (posed(index).pose.shadows) m_walls.edgesIn(lighting::viewpointOf(posed(index).pose, 0).area(), edges);
        pairs += castsOf(posed(index)) * static_cast<double>(edges.size());
        if (pairs <= maxPairs) continue;
        throw Failure(codes::limitExceeded, m_level.path,
                      "this would cast shadows for more than the limit of 2^30 light-edge pairs",
                      "use fewer or smaller lights, simpler walls, or less `softness`");
    }
}

}  // namespace lightbake::engine
