#include "square_inputs.hpp"

#include <lightbake/fields.hpp>
#include <lightbake/hash.hpp>

namespace lightbake::bake {

using lighting::BakeInputs;
using lighting::Square;

SquareInputs::SquareInputs(const engine::Scene& scene, const bounce::Solver* solver, const Region& lightArea,
                           BakeInputs& inputs)
    : m_scene(scene), m_solver(solver), m_lightArea(lightArea) {
    const Level& level = scene.level();
    Settings settings = level.settings;
    if (lightArea.empty()) {
        settings.ambient = {};
        settings.clip = Clip::Channels;
    }
    m_settings = BakeInputs::hashOf(settings);
    if (solver) {
        for (const Light& light : solver->level().lights)
            m_bouncingLights.push_back(inputs.hashOf(light, solver->walls()));
    }
    if (lightArea.empty()) return;
    if (level.settings.mode == Mode::Multiply) {
        for (const Area& area : level.areas) m_areas.push_back(BakeInputs::hashOf(area));
    }
    m_lights.resize(level.lights.size());
    for (std::uint32_t light = 0; light < level.lights.size(); ++light) {
        if (!level.lights[light].enabled) continue;
        m_lights[light] = inputs.hashOf(level.lights[light], scene.walls());
        m_lightIndex.set(light, boundsOf(scene.posed(light).pose));
    }
    for (const Wall& wall : level.walls) {
        if (!wall.enabled) continue;
        const auto id = static_cast<geometry::Walls::Id>(m_walls.size());
        m_wallIndex.set(id, scene.walls().boundsOf(id));
        m_walls.push_back(BakeInputs::hashOf(wall));
    }
}

Region SquareInputs::shownBy(Square square) const {
    const Region pixels = square.blocks(1).clipped(m_lightArea);
    return pixels.coarsened(m_scene.level().settings.pixelSize);
}

std::vector<Square> SquareInputs::bounceReadBy(Square square) const {
    if (!m_solver) return {};
    std::vector<Square> squares{square};
    const Region read = m_solver->squaresReadBy(shownBy(square));
    for (int row = read.y; row < read.bottom(); ++row) {
        for (int column = read.x; column < read.right(); ++column) {
            if (Square{row, column} != square) squares.push_back({row, column});
        }
    }
    return squares;
}

std::uint64_t SquareInputs::wallsShading(const lighting::Pose& pose) const {
    const geometry::Viewpoint view = viewpointOf(pose, m_scene.level().settings.wallLightDepth);
    thread_local std::vector<std::uint32_t> walls;
    m_wallIndex.find(Box::around(view.center, view.reach + view.faceDepth + view.softness + 2), walls);
    Hash hash;
    for (const std::uint32_t wall : walls) hash.add(m_walls[wall]);
    return hash.value();
}

std::uint64_t SquareInputs::directOn(Square square, bool withWalls) const {
    Hash hash;
    hash.add(m_settings);
    const Region pixels = square.blocks(1).clipped(m_lightArea);
    if (pixels.empty()) return hash.value();
    hash.add(pixels.x).add(pixels.y).add(pixels.width).add(pixels.height);
    if (!m_areas.empty()) {
        std::vector<lighting::Sky::AreaId> areas;
        m_scene.sky().findAreas(shownBy(square).box(), areas);
        for (const lighting::Sky::AreaId area : areas) hash.add(m_areas[area]);
    }
    std::vector<std::uint32_t> lights;
    m_lightIndex.find(shownBy(square).box(), lights);
    for (const std::uint32_t light : lights) {
        hash.add(m_lights[light]);
        if (withWalls && m_scene.posed(light).pose.shadows) hash.add(wallsShading(m_scene.posed(light).pose));
    }
    return hash.value();
}

std::uint64_t SquareInputs::cheapHash(Square square) const {
    Hash hash;
    hash.add(directOn(square, false));
    for (const Square read : bounceReadBy(square)) {
        for (const std::uint32_t light : m_solver->lightsNear(read)) hash.add(m_bouncingLights[light]);
    }
    return hash.value();
}

std::uint64_t SquareInputs::fullHash(Square square) const {
    Hash hash;
    hash.add(directOn(square, true));
    for (const Square read : bounceReadBy(square)) hash.add(m_solver->hashOf(read));
    return hash.value();
}

}  // namespace lightbake::bake
