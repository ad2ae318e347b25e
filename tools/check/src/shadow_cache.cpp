#include "check/shadow_cache.hpp"

namespace lightbake::check {

lighting::Lamp ShadowCache::lampOf(const lighting::Pose& pose) {
    constexpr std::size_t maxBytes = 128 << 20;
    if (!pose.shadows || m_walls.empty()) return {pose};
    const std::array<double, 5> key{pose.center.x, pose.center.y, lighting::reachOf(pose),
                                    pose.source ? pose.angle : pose.softness, pose.height};
    {
        const std::scoped_lock lock(m_mutex);
        const auto found = m_entries.find(key);
        if (found != m_entries.end() && found->second.holdFor(pose, m_wallLightDepth)) {
            return found->second.lampOf(pose, m_walls, m_wallLightDepth);
        }
    }
    lighting::Shadows shadows;
    lighting::Lamp lamp = shadows.lampOf(pose, m_walls, m_wallLightDepth);
    const std::scoped_lock lock(m_mutex);
    if (m_bytes > maxBytes) {
        m_entries.clear();
        m_bytes = 0;
    }
    m_bytes += sizeof(shadows) + shadows.bytes();
    m_entries[key] = std::move(shadows);
    return lamp;
}

}  // namespace lightbake::check
