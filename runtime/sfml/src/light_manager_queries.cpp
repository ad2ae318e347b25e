// Questions about light and sight.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/engine/sight.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/limits.hpp>

#include "light_manager_impl.hpp"

namespace lightbake {
namespace {

/// A point that is not finite gets the ambient, as one that is far from every light does.
Point pointToQuery(Point point) {
    return std::isfinite(point.x + point.y) ? point : Point{1e9, 1e9};
}

}  // namespace

Color LightManager::lightAt(sf::Vector2f point, CasterHandle leftOut) const {
    return impl().sceneForQuery().lightAt(pointToQuery(impl().toPixels(point)), impl().casters.sceneIdOf(leftOut));
}

float LightManager::brightnessAt(sf::Vector2f point, CasterHandle leftOut) const {
    return impl().sceneForQuery().brightnessAt(pointToQuery(impl().toPixels(point)), impl().casters.sceneIdOf(leftOut));
}

Color LightManager::sunlightAt(sf::Vector2f point, CasterHandle leftOut) const {
    return impl().scene.sunlightAt(pointToQuery(impl().toPixels(point)), impl().casters.sceneIdOf(leftOut));
}

bool LightManager::isSolidAt(sf::Vector2f point) const {
    const Point at = impl().toPixels(point);
    return isWithinLimits(at) && impl().scene.walls().isSolid(at);
}

std::vector<LightSample> LightManager::lightsAt(sf::Vector2f point, CasterHandle leftOut) const {
    const Point at = pointToQuery(impl().toPixels(point));
    const engine::Scene& scene = impl().sceneForQuery();
    std::vector<LightSample> samples;
    for (const auto& [light, color] : scene.contributionsAt(at, impl().casters.sceneIdOf(leftOut))) {
        const auto index = static_cast<std::uint32_t>(light);
        const lighting::Pose& pose = scene.posed(index).pose;
        if (pose.blend == Blend::Subtract) continue;
        const Point way =
            lighting::offsetFromSource(pose, at, lighting::fadeLengthOf(pose) + scene.settings().pixelSize) * -1;
        samples.push_back(
            {impl().lights.handleAt(index), color, toSfml(length(way) > 0 ? way * (1 / length(way)) : way)});
    }
    std::ranges::stable_sort(samples, std::greater(),
                             [](const LightSample& sample) { return lighting::lumaOf(sample.color); });
    return samples;
}

bool LightManager::canSee(sf::Vector2f from, sf::Vector2f to) const {
    const Point eye = impl().toPixels(from);
    const Point target = impl().toPixels(to);
    return impl().accepts(eye, "from") && impl().accepts(target, "to") &&
           !engine::castRay(impl().scene.walls(), eye, target);
}

std::optional<RayHit> LightManager::castRay(sf::Vector2f from, sf::Vector2f to) const {
    const Point eye = impl().toPixels(from);
    const Point target = impl().toPixels(to);
    if (!impl().accepts(eye, "from") || !impl().accepts(target, "to")) return std::nullopt;
    const auto hit = engine::castRay(impl().scene.walls(), eye, target);
    if (!hit) return std::nullopt;
    return RayHit{impl().toUnits(hit->point), toSfml(hit->normal), impl().walls.ownerOf(hit->point)};
}

std::vector<sf::Vector2f> LightManager::visibleArea(sf::Vector2f eye, float range, float direction,
                                                    float spread) const {
    Impl& self = impl();
    const engine::FieldOfView view{self.toPixels(eye), self.toPixels()(range), engine::unwound(direction), spread};
    const auto isIn = [&self](const Key& key, std::string_view name, double number) {
        if (isInRange(key, number)) return true;
        Key argument = key;
        argument.name = name;
        return self.refuse(describeOutOfRange(argument, fmt::format("{}", number)));
    };
    if (!self.accepts(view.eye, "eye") || !isIn(lightKey("radius"), "range", view.range) ||
        !isIn(lightKey("angle"), "direction", view.direction) || !isIn(lightKey("spread"), "spread", view.spread)) {
        return {};
    }
    thread_local std::vector<Point> fan;
    engine::findVisibleArea(self.scene.walls(), view, fan);
    std::vector<sf::Vector2f> points(fan.size());
    std::ranges::transform(fan, points.begin(), [&self](Point point) { return self.toUnits(point); });
    return points;
}

}  // namespace lightbake
