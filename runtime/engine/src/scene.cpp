#include <cassert>
#include <lightbake/engine/scene.hpp>
#include <lightbake/lighting/bake_inputs.hpp>
#include <lightbake/lighting/obstacles.hpp>

namespace lightbake::engine {
namespace {

bool haveOneShape(lighting::Pose a, const lighting::Pose& b) {
    a.red = b.red;
    a.green = b.green;
    a.blue = b.blue;
    a.strength = b.strength;
    return a == b;
}

}  // namespace

Scene::Scene(const Level& level, lighting::ImageLoader loader)
    : m_level(level),
      m_settings(level.settings),
      m_images(std::move(loader)),
      m_walls(lighting::wallsOf(level)),
      m_sky(level, m_walls, m_casters) {
    lighting::checkLimits(m_walls, level.path);
    m_entries.reserve(level.lights.size());
    for (std::uint32_t index = 0; index < level.lights.size(); ++index) {
        const Light& light = level.lights[index];
        setLight(index, light, lighting::flickerSeed(light),
                 light.shape == Shape::Image ? m_images.get(light.image) : nullptr);
    }
}

void Scene::setSettings(const Settings& settings) {
    m_walls.setDefaults(settings.wallHeight, settings.wallFront);
    m_sky.setSettings(settings);
    const Settings old = std::exchange(m_settings, settings);
    if (old.wallLightDepth == settings.wallLightDepth && old.wallFront == settings.wallFront) return;
    for (Entry& entry : m_entries) invalidateShadows(entry);
}

void Scene::setLight(std::uint32_t index, const Light& light, std::uint32_t seed, const lighting::LightImage* image) {
    // Each entry counts its revisions in a range of its own.
    for (std::uint64_t next = m_entries.size(); next <= index; ++next)
        m_entries.emplace_back().posed.revision = next << 40;
    PosedLight& posed = m_entries[index].posed;
    posed.light = &light;
    posed.seed = seed;
    m_mayGlow = m_mayGlow || light.glow > 0;
    posed.isAnimated = lighting::isAnimated(light);
    repose(m_entries[index], image);
    const bool shines = light.enabled && light.radius > 0 && light.intensity > 0 && light.spread > 0;
    m_reaches.set(index, !shines ? Box{} : posed.isAnimated ? lighting::boundsOverTime(light) : posed.bounds);
}

void Scene::removeLight(std::uint32_t index) {
    m_reaches.remove(index);
    m_casts.remove(index);
    freeShadows(m_entries[index]);
    m_entries[index].posed.light = nullptr;
    m_entries[index].posed.bounds = {};
    m_entries[index].owner = noCaster;
}

void Scene::setCaster(CasterId id, const Wall& wall, Point position, double degrees) {
    m_casters->set(id, wall.outline, position, degrees, lighting::extrusionOf(wall));
    if (id >= m_casterActivities.size()) m_casterActivities.resize(std::size_t{id} + 1);
    m_casterActivities[id].note(m_draw);
}

lighting::Lamp Scene::withCasters(lighting::Lamp lamp, std::uint32_t index) const {
    if (lamp.pose.shadows && hasCasters()) {
        lamp.walls = &m_walls;
        lamp.casters = m_casters.get();
        lamp.owner = m_entries[index].owner;
    }
    return lamp;
}

lighting::ShadeParams Scene::shadeParams() const {
    lighting::ShadeParams params = lighting::shadeParamsOf(m_settings, &m_sky, m_bounce.get());
    params.viewing = geometry::Viewing::Tops;
    params.bands = m_settings.bands;
    params.dither = m_settings.dither && m_settings.mode == Mode::Multiply;
    return params;
}

void Scene::repose(Entry& entry, const lighting::LightImage* image) const {
    PosedLight& posed = entry.posed;
    const lighting::Pose pose = lighting::poseAt(*posed.light, m_seconds, posed.seed, image);
    entry.posedAt = m_seconds;
    const bool isNew = posed.bounds.empty();
    if (!isNew && pose == posed.pose) return;
    ++posed.revision;
    if (isNew || !haveOneShape(pose, posed.pose)) {
        posed.shapeRevision = posed.revision;
        posed.bounds = lighting::boundsOf(pose);
        posed.reach = lighting::reachOf(pose);
    }
    posed.pose = pose;
}

const PosedLight& Scene::posed(std::uint32_t index) const {
    Entry& entry = m_entries[index];
    assert(entry.posed.light);
    if (entry.posed.isAnimated) {
        const std::scoped_lock lock(m_sync->poses[index % 64]);
        if (entry.posedAt != m_seconds) repose(entry, entry.posed.pose.image);
    }
    return entry.posed;
}

void Scene::lightsOn(const Box& area, std::vector<std::uint32_t>& indices) const {
    m_reaches.find(area, indices);
    std::erase_if(indices, [&](std::uint32_t index) { return !posed(index).bounds.touches(area); });
}

lighting::Lamp Scene::lampOf(std::uint32_t index) const {
    static_cast<void>(posed(index));
    return withCasters(*tryLampOf(index, true), index);
}

void Scene::lampsOn(const Box& area, std::vector<lighting::Lamp>& lamps) const {
    thread_local std::vector<std::uint32_t> found;
    thread_local std::vector<std::size_t> waiting;
    lightsOn(area, found);
    lamps.clear();
    waiting.clear();
    // Threads on neighbouring bands need the same lights, so each first casts those that no other has taken.
    for (const std::uint32_t index : found) {
        std::optional<lighting::Lamp> lamp = tryLampOf(index, false);
        if (!lamp) waiting.push_back(lamps.size());
        lamps.push_back(withCasters(std::move(lamp).value_or(lighting::Lamp{}), index));
    }
    for (const std::size_t at : waiting) lamps[at] = lampOf(found[at]);
}

void Scene::shadeWith(const lighting::ShadeParams& params, const Region& region, lighting::LightRows& rows) const {
    thread_local std::vector<lighting::Lamp> lamps;
    lampsOn(region.box(), lamps);
    lighting::shade(params, lamps, region, rows);
    lamps.clear();  // Or they would keep their shadows from being freed, or cast again in place.
}

void Scene::shade(const Region& region, lighting::LightRows& rows, lighting::LookRows* looks) const {
    lighting::ShadeParams params = shadeParams();
    params.looks = looks;
    shadeWith(params, region, rows);
}

float Scene::brightnessAt(Point point, CasterId leftOut) const {
    lighting::ShadeParams params = lighting::shadeParamsOf(m_settings, &m_sky, m_bounce.get());
    params.clip = Clip::Channels;
    return lighting::brightnessOf(lightAt(point, params, leftOut));
}

Color Scene::lightAt(Point point, lighting::ShadeParams params, CasterId leftOut) const {
    params.viewing = geometry::Viewing::Floor;
    params.leftOut = leftOut;
    thread_local lighting::LightRows rows;
    shadeWith(params, Region::at(point, m_settings.pixelSize), rows);
    return rows.at(0, 0);
}

Color Scene::sunlightAt(Point point, CasterId leftOut) const {
    thread_local lighting::LightRows rows;
    rows.reset(1, 1);
    m_sky.addSun(Region::at(point, m_settings.pixelSize), rows, geometry::Viewing::Floor, leftOut);
    return rows.at(0, 0);
}

std::vector<Scene::Contribution> Scene::contributionsAt(Point point, CasterId leftOut) const {
    const Region cell = Region::at(point, m_settings.pixelSize);
    std::vector<std::uint32_t> found;
    lightsOn(cell.box(), found);
    std::vector<Contribution> contributions;
    for (const std::uint32_t index : found) {
        const Color color = lighting::contributionOf(lampOf(index), m_settings.mode, cell, leftOut);
        if (color.r + color.g + color.b > 0) contributions.push_back({index, color});
    }
    return contributions;
}

std::shared_ptr<bounce::Solver> solveBounce(const Level& level, lighting::ImageLoader loader) {
    struct OwnScene {
        Level level;
        std::optional<Scene> scene;
    };
    const auto own = std::make_shared<OwnScene>();
    own->level = lighting::bouncingPartOf(level);
    own->level.settings.wallLightDepth = 0;
    const Scene& scene = own->scene.emplace(own->level, std::move(loader));
    return std::make_shared<bounce::Solver>(std::shared_ptr<const Scene>(own, &scene), level.settings.wallLightDepth);
}

Size sizeByReach(const Level& level) {
    Box reach = Box::around({1, 1}, 0);
    for (const Light& light : level.lights) reach = reach.joined(lighting::boundsOverTime(light));
    for (const Wall& wall : level.walls) reach = reach.joined(Box::holding(lighting::obstacleOf(wall.outline).points));
    for (const Area& area : level.areas) reach = reach.joined(Box::holding(lighting::obstacleOf(area.outline).points));
    const auto side = [](double end) { return static_cast<int>(std::min(std::ceil(end - 1e-6), 1e9)); };
    return {side(reach.right), side(reach.bottom)};
}

}  // namespace lightbake::engine
