// Hashes of sets are sums, so that neither ids nor order count.
#include <lightbake/bounce/reach.hpp>
#include <lightbake/engine/bounce_inputs.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/lighting/bake_inputs.hpp>
#include <utility>

namespace lightbake::engine {
namespace {

std::uint64_t hashOfSeenValues(Scope scope, const void* owner) {
    Hash hash;
    for (const Key& key : keysOf(scope)) {
        if (key.effect == KeyEffect::Light) hash.add(hashOfValues({&key, 1}, owner));
    }
    return hash.value();
}

}  // namespace

void BounceInputs::setSettings(const Settings& settings, const Box& floor) {
    const Settings bouncing = lighting::bouncingSettingsOf(settings);
    if (bouncing == m_settings && floor == m_floor) return;
    m_settings = bouncing;
    m_floor = floor;
    Hash hash;
    hash.add(lighting::BakeInputs::hashOf(bouncing));
    if (!floor.empty()) hash.addNumber(floor.left).addNumber(floor.top).addNumber(floor.right).addNumber(floor.bottom);
    m_settingsHash = hash.value();
    ++m_lightRevision;
    if (hasBounce()) return;
    for (std::uint32_t id = 0; id < m_lights.size(); ++id) removeLight(id);
    for (std::uint32_t id = 0; id < m_walls.size(); ++id) removeWall(id);
}

void BounceInputs::setLight(std::uint32_t id, const Light& light, const lighting::LightImage* image) {
    std::optional<Light> steady = lighting::bouncingLightOf(light);
    if (!steady || steady->intensity == 0) return removeLight(id);
    Hash hash;
    hash.add(hashOfSeenValues(Scope::Light, &*steady));
    if (image) hash.add(reinterpret_cast<std::uintptr_t>(image)).add(m_imageEpoch);
    if (id >= m_lights.size()) m_lights.resize(std::size_t{id} + 1);
    if (m_lights[id] && m_lights[id]->hash == hash.value()) return;
    removeLight(id);
    const Box bounds = lighting::boundsOf(lighting::poseAtRest(*steady));
    m_lights[id] = std::make_shared<LightEntry>(LightEntry{std::move(*steady), image, bounds, hash.value()});
    m_lightBounds.set(id, bounds);
    m_lightExtent = m_lightExtent.joined(bounds);
    m_entriesHash += hash.value();
    ++m_lightRevision;
}

void BounceInputs::removeLight(std::uint32_t id) {
    if (id >= m_lights.size() || !m_lights[id]) return;
    m_entriesHash -= std::exchange(m_lights[id], nullptr)->hash;
    m_lightBounds.remove(id);
    ++m_lightRevision;
}

void BounceInputs::setWall(std::uint32_t id, const Wall& wall, std::uint64_t rank) {
    removeWall(id);
    if (id >= m_walls.size()) m_walls.resize(std::size_t{id} + 1);
    WallEntry entry{wall, rank};
    entry.wall.enabled = true;
    entry.hash = Hash().add(hashOfOutline(wall.outline)).add(hashOfSeenValues(Scope::Wall, &entry.wall)).value();
    m_entriesHash += entry.hash;
    m_walls[id] = std::make_shared<WallEntry>(std::move(entry));
    m_wallBounds.set(id, extentOf(wall.outline));
    m_wallExtent = m_wallExtent.joined(extentOf(wall.outline));
    ++m_wallRevision;
}

void BounceInputs::removeWall(std::uint32_t id) {
    if (id >= m_walls.size() || !m_walls[id]) return;
    m_entriesHash -= std::exchange(m_walls[id], nullptr)->hash;
    m_wallBounds.remove(id);
    ++m_wallRevision;
}

BounceInputs BounceInputs::withNoEntries() const {
    BounceInputs other;
    other.m_imageEpoch = m_imageEpoch;
    return other;
}

Box BounceInputs::extent() const {
    return m_lightExtent.grown(bounce::spreadOf(m_settings.wallLightDepth))
        .clipped(m_wallExtent.grown(bounce::range + 1));
}

std::uint64_t BounceInputs::hashOf(Square square) {
    constexpr std::size_t maxRemembered = 1 << 17;
    if (m_squares.size() > maxRemembered) m_squares.clear();
    SquareHashes& known = m_squares[square];
    if (std::exchange(known.lightRevision, m_lightRevision) != m_lightRevision) {
        const double spread = bounce::spreadOf(m_settings.wallLightDepth);
        Box reach = square.box().grown(spread);
        m_lightBounds.find(reach, m_found);
        known.lights = 0;
        for (const std::uint32_t id : m_found) {
            const LightEntry& entry = *m_lights[id];
            if (!bounce::spreadsTo(entry.bounds, square.box(), spread)) continue;
            known.lights += entry.hash;
            if (entry.light.shadows)
                reach = reach.joined(lighting::viewpointOf(lighting::poseAtRest(entry.light), 0).area());
        }
        if (std::exchange(known.reach, reach) != reach) known.wallRevision = 0;
    }
    if (known.lights == 0) return 0;
    if (std::exchange(known.wallRevision, m_wallRevision) != m_wallRevision) {
        known.walls = 0;
        m_wallBounds.find(square.box().grown(bounce::range + 1), m_found);
        if (!m_found.empty()) m_wallBounds.find(known.reach.grown(1), m_found);
        for (const std::uint32_t id : m_found) known.walls += m_walls[id]->hash;
    }
    return known.walls == 0 ? 0 : Hash().add(m_settingsHash).add(known.lights).add(known.walls).value() | 1;
}

}  // namespace lightbake::engine
