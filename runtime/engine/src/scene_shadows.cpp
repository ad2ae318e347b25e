// The scene's cache of shadows.
#include <lightbake/engine/scene.hpp>
#include <lightbake/lighting/obstacles.hpp>

namespace lightbake::engine {

geometry::Walls& Scene::editWalls() {
    if (std::exchange(m_areWallsEdited, true)) return m_walls;
    // Until now nothing has recorded which walls a light depends on.
    for (std::uint32_t index = 0; index < m_entries.size(); ++index) {
        const PosedLight& posed = m_entries[index].posed;
        if (!m_walls.empty()) invalidateShadows(m_entries[index]);
        if (posed.light && posed.pose.shadows) m_casts.set(index, lighting::viewpointOf(posed.pose, 0).area().grown(1));
    }
    return m_walls;
}

geometry::Walls::Id Scene::addWall(const Wall& wall) {
    const geometry::Walls::Id id = editWalls().add(lighting::obstacleOf(wall));
    wallsChangedIn(m_walls.influenceOf(id));
    return id;
}

void Scene::removeWall(geometry::Walls::Id id) {
    const Box bounds = m_walls.influenceOf(id);
    editWalls().remove(id);
    wallsChangedIn(bounds);
}

void Scene::wallsChangedIn(const Box& area) {
    thread_local std::vector<std::uint32_t> touched;
    m_casts.find(area, touched);
    for (const std::uint32_t index : touched) invalidateShadows(m_entries[index]);
}

void Scene::setFloor(const Box& floor) {
    if (floor == m_walls.floor()) return;
    m_walls.setFloor(floor);
    for (Entry& entry : m_entries) invalidateShadows(entry);
}

void Scene::invalidateShadows(Entry& entry) {
    entry.shadows.invalidate();
    entry.posed.shapeRevision = ++entry.posed.revision;
}

std::optional<lighting::Lamp> Scene::tryLampOf(std::uint32_t index, bool wait) const {
    Entry& entry = m_entries[index];
    const lighting::Pose& pose = entry.posed.pose;
    // Casters need a source's emitters, even with no walls.
    if (!pose.shadows || (m_walls.empty() && !m_areWallsEdited && !(pose.source && hasCasters())))
        return lighting::Lamp{pose};
    std::unique_lock lock(mutexOf(index), std::try_to_lock);
    if (!lock && !wait) return std::nullopt;
    if (!lock) lock.lock();
    if (entry.usedAt != m_draw) entry.usedAt = m_draw;
    if (!entry.shadows.holdFor(pose, m_settings.wallLightDepth)) return cast(index);
    return entry.shadows.lampOf(pose, m_walls, m_settings.wallLightDepth);
}

lighting::Lamp Scene::cast(std::uint32_t index) const {
    lighting::Shadows& shadows = m_entries[index].shadows;
    const std::size_t bytesBefore = shadows.bytes();
    if (bytesBefore == 0 && m_areWallsEdited) {
        const std::scoped_lock lock(m_sync->cache);
        if (!m_spareShadows.empty()) {
            shadows = std::move(m_spareShadows.back());
            m_spareShadows.pop_back();
        }
    }
    lighting::Lamp lamp = shadows.lampOf(m_entries[index].posed.pose, m_walls, m_settings.wallLightDepth);
    if (shadows.bytes() == 0 && !m_areWallsEdited) return lamp;

    const std::scoped_lock lock(m_sync->cache);
    m_shadowBytes += shadows.bytes() - bytesBefore;
    ++m_castCount;
    if (m_areWallsEdited) {
        m_casts.set(index, shadows.dependsOn());
    } else if (m_endings.size() < 2 * m_entries.size()) {  // Work that never releases would only pile them up.
        m_endings.emplace(m_entries[index].posed.bounds.bottom, index);
    }
    return lamp;
}

void Scene::freeShadows(Entry& entry) {
    constexpr std::size_t maxSpares = 128;
    constexpr std::size_t largestSpare = 16 << 10;
    const std::size_t bytes = entry.shadows.bytes();
    m_shadowBytes -= bytes;
    entry.shadows.invalidate();
    if (bytes > 0 && bytes <= largestSpare && m_spareShadows.size() < maxSpares)
        m_spareShadows.push_back(entry.shadows);
    entry.shadows = {};
}

void Scene::releaseAbove(double y) const {
    for (;;) {
        std::unique_lock cacheLock(m_sync->cache);
        if (m_endings.empty() || m_endings.top().first >= y) return;
        const std::uint32_t index = m_endings.top().second;
        m_endings.pop();
        cacheLock.unlock();
        const std::scoped_lock lock(mutexOf(index));
        const lighting::Shadows released = std::exchange(m_entries[index].shadows, {});
        const std::scoped_lock countLock(m_sync->cache);
        m_shadowBytes -= released.bytes();
    }
}

void Scene::castAhead(std::chrono::milliseconds time, std::size_t bytes) {
    const auto end = std::chrono::steady_clock::now() + time;
    for (std::uint32_t index = 0; index < m_entries.size() && !m_walls.empty(); ++index) {
        if (m_shadowBytes >= bytes || std::chrono::steady_clock::now() >= end) return;
        const PosedLight& posed = m_entries[index].posed;
        if (posed.light && posed.light->enabled && !posed.bounds.empty()) static_cast<void>(lampOf(index));
    }
}

void Scene::trimShadows(std::size_t bytes) {
    m_shadowBytesAfterTrim = std::min(m_shadowBytesAfterTrim, m_shadowBytes);
    // When the view itself needs more than the budget, look again only once that has grown.
    if (m_shadowBytes <= std::max(bytes, m_shadowBytesAfterTrim + m_shadowBytesAfterTrim / 4)) return;
    for (Entry& entry : m_entries) {
        const bool isInView = m_draw > 0 && entry.usedAt + 1 >= m_draw;
        if (!isInView) freeShadows(entry);
    }
    m_shadowBytesAfterTrim = m_shadowBytes;
}

}  // namespace lightbake::engine
