// Drawing, and preparing to.
#include <fmt/core.h>

#include <cmath>
#include <lightbake/sfml_versions.hpp>

#include "light_manager_impl.hpp"

namespace lightbake {
namespace {

sf::RenderStates inUnits(sf::RenderStates states, float pixelsPerUnit) {
    states.transform.scale({1 / pixelsPerUnit, 1 / pixelsPerUnit});
    return states;
}

constexpr const char* noShaders = "normal maps need shaders, and this graphics driver has none, so the art is lit flat";

}  // namespace

bool LightManager::setNormals(const sf::Texture* normals) {
    if (normals && !impl().renderer.normalShaders()) return impl().refuse(noShaders);
    impl().renderer.setNormals(normals);
    return true;
}

bool LightManager::drawNormals(sf::RenderTarget& target, const sf::Sprite& sprite, const sf::Texture* normalMap,
                               const sf::RenderStates& states) const {
    runtime::NormalShaders* const shaders = impl().renderer.normalShaders();
    if (!shaders) return impl().refuse(noShaders);
    shaders->drawNormals(target, sprite, normalMap, impl().scene.settings().normalGreen, states);
    return true;
}

bool LightManager::prepare(const sf::FloatRect& area, float zoom) {
    const Point corner = impl().toPixels(sfml::positionOf(area));
    const Point opposite = corner + impl().toPixels(sfml::sizeOf(area));
    if (!impl().accepts(corner, "area") || !impl().accepts(opposite, "area")) return false;
    if (!(zoom > 0 && zoom <= limits::coordinate))
        return impl().refuse(
            fmt::format("`zoom` takes a number above 0, up to {}, and this is {}", limits::coordinate, zoom));
    impl().renderer.prepare(Box::between(corner, opposite), zoom);
    return true;
}

const sf::Texture* LightManager::getLightTexture(const sf::View& view, sf::Vector2u size) const {
    const Point extent = impl().toPixels(view.getSize());
    const Point texels =
        size == sf::Vector2u() ? Point{std::abs(extent.x), std::abs(extent.y)} : fromSfml(sf::Vector2f(size));
    const sf::Texture* texture = impl().renderer.drawLight(view, texels, inUnits({}, getPixelsPerUnit()));
    if (!texture) impl().refuse(fmt::format("a texture of {} by {} pixels cannot be made", texels.x, texels.y));
    return texture;
}

void LightManager::setMemoryBudget(std::size_t bytes) {
    impl().renderer.setMemoryBudget(bytes);
}

void LightManager::setMaximumTextureSize(unsigned pixels) {
    impl().renderer.setMaximumTextureSize(pixels);
}

const DrawStatistics& LightManager::getStatistics() const {
    return impl().renderer.statistics();
}

void LightManager::draw(sf::RenderTarget& target, sf::RenderStates states) const {
    impl().renderer.draw(target, inUnits(states, getPixelsPerUnit()));
}

}  // namespace lightbake
