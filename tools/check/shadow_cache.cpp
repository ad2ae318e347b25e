#include "check/shadow_cache.hpp"

namespace lightbake::check {

std::shared_ptr<const geometry::Coverage> ShadowCache::get(const geometry::Viewpoint& viewpoint) {
    constexpr std::size_t maxBytes = 128 << 20;
    const std::array key{viewpoint.center.x, viewpoint.center.y, viewpoint.reach, viewpoint.softness};
    {
        const std::scoped_lock lock(m_mutex);
        const auto found = m_entries.find(key);
        if (found != m_entries.end() && found->second.viewpoint == viewpoint) return found->second.coverage;
    }
    auto coverage = std::make_shared<const geometry::Coverage>(m_walls, viewpoint);
    const std::scoped_lock lock(m_mutex);
    if (m_bytes > maxBytes) {
        m_entries.clear();
        m_bytes = 0;
    }
    m_bytes += coverage->bytes();
    m_entries[key] = {viewpoint, coverage};
    return coverage;
}

}  // namespace lightbake::check
