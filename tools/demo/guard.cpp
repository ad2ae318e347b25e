#include "guard.hpp"

#include <algorithm>
#include <cmath>

#include "vectors.hpp"

namespace demo {
namespace {

constexpr float sightSpread = 70;
constexpr float secondsToCalmDown = 2;

}  // namespace

Guard::Guard(lightbake::LightManager& lights, lightbake::LightHandle carried)
    : torch(carried), body(lights.addCaster({shouldersOutline()})) {
    lights.setOwner(torch, body);
}

void Guard::update(lightbake::LightManager& lights, const Burglar& burglar, float seconds) {
    const auto posed = lights.getPosedLight(torch);
    if (!posed) return;
    facing = headingOf(posed->angle);
    position = placed(lightbake::toSfml(posed->position), facing).transformPoint({-26, -12});  // Behind his hand.
    lights.setTransform(body, position, posed->angle);
    view = lights.visibleArea(position, sightRange, posed->angle, sightSpread);

    const sf::Vector2f way = burglar.position - position;
    const bool isInView =
        lengthOf(way) < sightRange && dot(way, facing) > lengthOf(way) * std::cos(sightSpread / 2 * radiansPerDegree);
    const bool seesHim = isInView && lights.canSee(position, burglar.position) &&
                         lights.brightnessAt(burglar.position, burglar.body) >= hiddenBelow;
    if (seesHim && alarm == 0) {
        const lightbake::Light flare{
            .position = lightbake::fromSfml(position), .color = {1, 0.15F, 0.1F}, .intensity = 1.6F, .radius = 520};
        lights.setOwner(lights.createFlash(flare, sf::seconds(0.9F)), body);
    }
    alarm = seesHim ? 1 : std::max(0.F, alarm - seconds / secondsToCalmDown);
}

}  // namespace demo
