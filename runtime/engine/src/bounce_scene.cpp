#include <lightbake/engine/bounce_scene.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <utility>

namespace lightbake::engine {

void BounceScene::clear() {
    m_solver.reset();
    m_scene.reset();
    m_colors = {};
    m_lights.clear();
    m_walls.clear();
    m_revision = 0;
}

bool BounceScene::catchUpWith(const BounceInputs& inputs) {
    // These bound its memory on a walk across a large world.
    constexpr std::size_t maxSquares = 1024;
    constexpr std::size_t maxShadowBytes = 8 << 20;
    if (m_solver && m_solver->squaresSeen() > maxSquares) m_solver.reset();
    if (m_solver && m_revision == inputs.revision()) return false;
    if (!m_scene || m_settings != inputs.settings() || m_scene->walls().floor() != inputs.floor()) {
        clear();
        m_level.settings = m_settings = inputs.settings();
        m_level.settings.wallLightDepth = 0;
        m_scene.emplace(m_level, lighting::ImageLoader()).setFloor(inputs.floor());
    }
    m_revision = inputs.revision();
    if (copyWalls(inputs)) m_solver.reset();
    if (copyLights(inputs) && m_solver) m_solver->forgetLight();
    if (!m_solver) m_solver.emplace(*m_scene, m_colors, m_settings.wallLightDepth);
    m_scene->countDraw();
    m_scene->trimShadows(maxShadowBytes);
    return true;
}

bool BounceScene::copyLights(const BounceInputs& inputs) {
    bool hasChanged = false;
    m_lights.resize(inputs.lights().size());
    for (std::uint32_t id = 0; id < m_lights.size(); ++id) {
        const auto& entry = inputs.lights()[id];
        if (m_lights[id] == entry) continue;
        hasChanged = true;
        // A light that is only switched off keeps its shadows for when it is on again.
        static const Light off{.enabled = false};
        m_scene->setLight(id, entry ? entry->light : off, 0, entry ? entry->image : nullptr);
        m_lights[id] = entry;
    }
    return hasChanged;
}

bool BounceScene::copyWalls(const BounceInputs& inputs) {
    bool hasChanged = false;
    m_walls.resize(inputs.walls().size());
    for (std::uint32_t id = 0; id < m_walls.size(); ++id) {
        const auto& entry = inputs.walls()[id];
        KnownWall& known = m_walls[id];
        if (known.entry == entry) continue;
        hasChanged = true;
        if (known.entry) m_scene->removeWall(known.obstacle);
        if (entry) known.obstacle = m_scene->addWall(entry->wall);
        m_colors.set(id, entry ? &entry->wall : nullptr, entry ? entry->rank : 0);
        known.entry = entry;
    }
    return hasChanged;
}

}  // namespace lightbake::engine
