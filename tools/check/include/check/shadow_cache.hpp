#pragma once

#include <array>
#include <lightbake/lighting/shadows.hpp>
#include <map>
#include <mutex>

namespace lightbake::check {

/// Casts the shadows of each viewpoint once, for work that shades the same lights on many regions. Thread-safe. It
/// starts afresh when it holds 128 MiB.
class ShadowCache {
public:
    ShadowCache(const geometry::Walls& walls, float wallLightDepth)
        : m_walls(walls), m_wallLightDepth(wallLightDepth) {}

    [[nodiscard]] lighting::Lamp lampOf(const lighting::Pose& pose);

private:
    const geometry::Walls& m_walls;
    float m_wallLightDepth;
    std::mutex m_mutex;
    std::map<std::array<double, 4>, lighting::Shadows> m_entries;  ///< By centre, reach and softness.
    std::size_t m_bytes = 0;
};

}  // namespace lightbake::check
