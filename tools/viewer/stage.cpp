#include "stage.hpp"

#include <SFML/Graphics/RectangleShape.hpp>
#include <algorithm>
#include <lightbake/lighting/pose.hpp>

#include "render/scene.hpp"

namespace lightbake::viewer {

void Stage::show(const live::Draft& draft) {
    const Level& level = draft.level();
    m_faults = m_lights.loadFromLevel(level).diagnostics;
    m_lights.setPixelsPerUnit(1);  // A saved game brings its own unit.
    m_isAnimated = std::ranges::any_of(level.lights,
                                       [](const Light& light) { return light.enabled && lighting::isAnimated(light); });
    try {
        m_area = render::areaOf(draft.base().level);
        m_hasArt = !level.background.empty() || level.art;
        if (m_artWatch.hasChanged(draft.base())) m_art.setLevel(level, m_hasArt ? m_area : Region{});
    } catch (const Failure& failure) {
        m_faults.push_back(failure.diagnostic());
    }
}

void Stage::showLight(const live::Draft& draft, std::size_t light) {
    // If the manager refused the draft, it still shows an older level with different indices.
    if (m_lights.getLevel().lights.size() != draft.level().lights.size()) return;
    m_lights.setLight(m_lights.findLevelLight(light), draft.level().lights[light]);
}

bool Stage::update(const Camera& camera, std::optional<sf::Time> elapsed) {
    if (elapsed) m_lights.update(*elapsed);
    return m_art.update(camera.sight(), camera.zoom()) || (elapsed && m_isAnimated);
}

void Stage::draw(sf::RenderTarget& target, const Camera& camera, bool isLit) {
    const sf::View pixels(toSfml(camera.size() * 0.5), toSfml(camera.size()));
    const overlay::Viewport viewport = camera.viewport();
    target.setView(pixels);
    target.clear({40, 42, 50});
    if (!m_hasArt) {
        sf::RectangleShape white(toSfml(Point{1.0 * m_area.width, 1.0 * m_area.height} * viewport.zoom));
        white.setPosition(toSfml(viewport.toPicture(Point{1.0 * m_area.x, 1.0 * m_area.y})));
        target.draw(white);
    }
    m_art.draw(target, viewport);
    if (!isLit) return;
    target.setView({toSfml(viewport.toWorld(camera.size() * 0.5)), toSfml(camera.size() * (1 / viewport.zoom))});
    target.draw(m_lights);
    target.setView(pixels);
}

Diagnostics Stage::faults() const {
    Diagnostics faults = m_faults;
    if (m_art.fault()) faults.push_back(*m_art.fault());
    return faults;
}

}  // namespace lightbake::viewer
