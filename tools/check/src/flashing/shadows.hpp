#pragma once

#include <array>
#include <lightbake/lighting/shadows.hpp>
#include <map>
#include <optional>
#include <vector>

#include "flashing/work.hpp"

namespace lightbake::check::flashing {

/// Casts shadows, and counts the work. It keeps them by the edges in reach, so that switching a door casts again only
/// the lights near it.
class ShadowCache {
public:
    ShadowCache(float wallLightDepth, Work& work) : m_wallLightDepth(wallLightDepth), m_work(work) {}

    /// Forgets them all if they take much memory.
    void trim();

private:
    friend class Shadows;

    struct Cast {
        std::vector<geometry::Edge> edges;
        lighting::Shadows shadows;
    };

    [[nodiscard]] lighting::Shadows cast(const geometry::Walls& walls, const lighting::Pose& pose);

    float m_wallLightDepth;
    Work& m_work;
    std::map<std::array<double, 6>, std::vector<Cast>> m_casts;
    std::size_t m_bytes = 0;
    std::vector<geometry::Edge> m_edges;
};

/// One light's shadows over time, on walls that stay as they are.
class Shadows {
public:
    [[nodiscard]] lighting::Lamp lampOf(const lighting::Pose& pose, const geometry::Walls& walls, ShadowCache& cache);

private:
    std::optional<lighting::Shadows> m_shadows;
    int m_moves = 0;
    std::vector<geometry::Edge> m_edges;
};

}  // namespace lightbake::check::flashing
