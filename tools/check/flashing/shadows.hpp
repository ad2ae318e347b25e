#pragma once

#include <array>
#include <lightbake/lighting/shade.hpp>
#include <map>
#include <memory>
#include <vector>

#include "check/flashing/work.hpp"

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
        std::shared_ptr<const geometry::Coverage> coverage;
    };

    [[nodiscard]] std::shared_ptr<const geometry::Coverage> cast(const geometry::Walls& walls,
                                                                 const geometry::Viewpoint& from);

    float m_wallLightDepth;
    Work& m_work;
    std::map<std::array<double, 6>, std::vector<Cast>> m_casts;
    std::size_t m_bytes = 0;
    std::vector<geometry::Edge> m_edges;
};

/// One light's shadows over time, on walls that stay as they are.
class Shadows {
public:
    /// Valid until the next call.
    [[nodiscard]] lighting::Lamp lampOf(const lighting::Pose& pose, const geometry::Walls& walls, ShadowCache& cache);

private:
    std::shared_ptr<const geometry::Coverage> m_first;
    std::unique_ptr<geometry::Coverage> m_moved;
    geometry::Viewpoint m_viewpoint;
    int m_moves = 0;
    std::vector<geometry::Edge> m_edges;
};

}  // namespace lightbake::check::flashing
