#pragma once

#include <array>
#include <lightbake/lighting/shadows.hpp>
#include <map>
#include <mutex>

namespace lightbake::check {

/// Caches shadows by viewpoint for one fixed set of walls, so that the same lights can be shaded on many regions.
/// Thread-safe. Cleared when it reaches 128 MiB.
class ShadowCache {
public:
    ShadowCache(const geometry::Walls& walls, float wallLightDepth)
        : m_walls(walls), m_wallLightDepth(wallLightDepth) {}

    [[nodiscard]] lighting::Lamp lampOf(const lighting::Pose& pose);

private:
    const geometry::Walls& m_walls;
    float m_wallLightDepth;
    std::mutex m_mutex;
    std::map<std::array<double, 5>, lighting::Shadows> m_entries;  ///< Keyed by what decides a cast.
    std::size_t m_bytes = 0;
};

}  // namespace lightbake::check
