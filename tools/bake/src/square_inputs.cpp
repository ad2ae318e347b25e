#include "square_inputs.hpp"

#include <lightbake/fields.hpp>
#include <lightbake/hash.hpp>

namespace lightbake::bake {

using lighting::BakeInputs;
using lighting::Square;

namespace {

std::uint64_t hashOfThoseIn(const Box& area, const geometry::BoxIndex& index,
                            const std::vector<std::uint64_t>& hashes) {
    thread_local std::vector<std::uint32_t> found;
    index.find(area, found);
    Hash hash;
    for (const std::uint32_t id : found) hash.add(hashes[id]);
    return hash.value();
}

}  // namespace

SquareInputs::SquareInputs(const engine::Scene& scene, const bounce::Solver* solver, const Region& lightArea,
                           BakeInputs& inputs)
    : m_scene(scene), m_solver(solver), m_lightArea(lightArea) {
    const Level& level = scene.level();
    Settings settings = level.settings;
    if (lightArea.empty()) {
        settings = withoutLooks(settings);
        settings.ambient = {};
        settings.sun = Settings().sun;
        settings.clip = Clip::Channels;
    }
    m_settings = BakeInputs::hashOf(settings);
    if (solver) {
        for (const Light& light : solver->level().lights)
            m_bouncingLights.push_back(inputs.hashOf(light, solver->walls()));
    }
    if (lightArea.empty()) return;
    if (level.settings.mode == Mode::Multiply) {
        for (const Area& area : level.areas) {
            const auto id = static_cast<lighting::Sky::AreaId>(m_areas.size());
            if (area.roof) m_roofIndex.set(id, scene.sky().boundsOf(id));
            m_areas.push_back(BakeInputs::hashOf(area));
        }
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
        m_wallIndex.set(id, scene.walls().influenceOf(id));
        m_maxFront = std::max(m_maxFront, wall.front.value_or(settings.wallFront));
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
    const Region read = lighting::squaresReadBy(shownBy(square), m_solver->pixelSize());
    for (int row = read.y; row < read.bottom(); ++row) {
        for (int column = read.x; column < read.right(); ++column) {
            if (Square{row, column} != square) squares.push_back({row, column});
        }
    }
    return squares;
}

std::uint64_t SquareInputs::wallsShading(const lighting::Pose& pose) const {
    const geometry::Viewpoint view = viewpointOf(pose, m_scene.level().settings.wallLightDepth);
    return hashOfThoseIn(Box::around(view.center, view.reach + view.faceDepth + view.softness + m_maxFront + 2),
                         m_wallIndex, m_walls);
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
    if (const geometry::SunShadows* sun = m_scene.sky().sunShadows()) {
        const Box swept = sun->sweep(shownBy(square).box());
        hash.add(hashOfThoseIn(swept, m_roofIndex, m_areas));
        if (withWalls) hash.add(hashOfThoseIn(swept, m_wallIndex, m_walls));
        if (m_scene.settings().sun.elevation == 0)
            hash.add(m_lightArea.width).add(m_lightArea.height).add(m_lightArea.x).add(m_lightArea.y);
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
