#include "stage.hpp"

#include <SFML/Graphics/RectangleShape.hpp>
#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/lighting/pose.hpp>
#include <lightbake/sfml_versions.hpp>
#include <utility>

#include "render/parallel.hpp"
#include "render/scene.hpp"

namespace lightbake::viewer {

Stage::Stage(Moment moment) : m_moment(std::move(moment)) {
    // The whole map is often in view.
    m_lights.setBounceBudget(sf::milliseconds(12), std::min(render::threadsFor(0), 16));
}

void Stage::showMoment() {
    if (m_moment.state && !m_lights.setState(*m_moment.state)) m_moment.state.reset();
    if (m_moment.hour) m_lights.setHour(*m_moment.hour);
}

void Stage::stepState(int step) {
    const std::vector<State>& states = m_lights.getLevel().states;
    const State* now = findState(states, m_lights.getState());
    const std::ptrdiff_t count = std::ssize(states) + 1;
    const std::ptrdiff_t next = ((now ? now - states.data() + 1 : 0) + step + count) % count;
    setState(next == 0 ? std::string(noState) : states[next - 1].name);
}

void Stage::setState(std::string state) {
    m_moment.state = std::move(state);
    showMoment();
}

void Stage::setHour(float hour) {
    m_lights.setHour(hour);
    m_moment.hour = m_lights.getHour();
}

void Stage::showLighting(const Level& level) {
    m_faults = m_lights.loadFromLevel(level).diagnostics;
    m_lights.setPixelsPerUnit(1);  // A saved game brings its own unit.
    if (m_moment.state && !findState(level.states, *m_moment.state) && !meansNoState(*m_moment.state))
        m_moment.state.reset();
    showMoment();
    m_isAnimated = std::ranges::any_of(level.lights, [&level](const Light& light) {
        return (light.enabled || hasMoments(level)) && lighting::isAnimated(light);
    });
}

void Stage::show(const LoadedLevel& loaded) {
    const Level& level = loaded.level;
    showLighting(level);
    try {
        m_area = render::areaOf(level);
        m_hasArt = !level.background.empty() || level.art || !level.unlit.empty();
        const bool hadRelief = std::exchange(m_hasRelief, render::hasRelief(level));
        if (m_artWatch.hasChanged(loaded) || hadRelief != m_hasRelief) {
            m_art.setLevel(level, m_hasArt ? m_area : Region{});
            m_unlit.setLevel(level, render::hasUnlitArt(level) ? m_area : Region{});
            m_normals.setLevel(level, m_hasRelief ? m_area : Region{});
        }
        if (!m_lights.setNormals(m_hasRelief ? &m_normalBuffer.getTexture() : nullptr)) {
            m_faults.push_back(
                {std::string(codes::noEffect), Severity::Warning, m_lights.getLastError(), {}, {level.path}});
            m_hasRelief = false;
        }
    } catch (const Failure& failure) {
        m_faults.push_back(failure.diagnostic());
    }
}

void Stage::showLight(const Level& level, std::size_t light) {
    // If the manager refused the level, it still shows an older level with different indices.
    if (m_lights.getLevel().lights.size() != level.lights.size()) return;
    const LightHandle handle = m_lights.findLevelLight(light);
    Light moved = level.lights[light];
    // It is an edit of the level, and not a game's own move or switch.
    moved.bounces = moved.bounces.value_or(true);
    moved.enabled = m_lights.getLight(handle).value_or(moved).enabled;
    m_lights.setLight(handle, moved);
}

bool Stage::update(const Camera& camera, std::optional<sf::Time> elapsed) {
    if (elapsed) m_lights.update(*elapsed);
    bool hasChanged = (elapsed && m_isAnimated) || (m_isLit && m_lights.getStatistics().bounceSquaresLeft > 0);
    for (ArtTiles* tiles : {&m_art, &m_unlit, &m_normals}) hasChanged |= tiles->update(camera.sight(), camera.zoom());
    return hasChanged;
}

void Stage::drawNormals(sf::Vector2u size, const overlay::Viewport& viewport) {
    if (m_normalBuffer.getSize() != size && !sfml::create(m_normalBuffer, size)) return;
    m_normalBuffer.clear(flatNormal);
    m_normals.draw(m_normalBuffer, viewport);
    m_normalBuffer.display();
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
    m_isLit = isLit;
    if (isLit) {
        if (m_hasRelief) drawNormals(target.getSize(), viewport);
        target.setView({toSfml(viewport.toWorld(camera.size() * 0.5)), toSfml(camera.size() * (1 / viewport.zoom))});
        target.draw(m_lights);
        target.setView(pixels);
    }
    m_unlit.draw(target, viewport);
}

Diagnostics Stage::faults() const {
    Diagnostics faults = m_faults;
    for (const ArtTiles* tiles : {&m_art, &m_normals}) {
        if (tiles->fault()) faults.push_back(*tiles->fault());
    }
    return faults;
}

}  // namespace lightbake::viewer
