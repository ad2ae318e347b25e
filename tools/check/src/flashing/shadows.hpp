#pragma once

#include <array>
#include <lightbake/lighting/shadows.hpp>
#include <map>
#include <optional>
#include <vector>

#include "flashing/work.hpp"

namespace lightbake::check::flashing {

/// Caches shadows by viewpoint and the edges in reach, so that switching a door recasts only the lights near it.
/// Charges the budget for hits and misses.
class DoorShadowCache {
public:
    DoorShadowCache(float wallLightDepth, FlashBudget& work) : m_wallLightDepth(wallLightDepth), m_work(work) {}

    void trim();

private:
    friend class ShadowTracker;

    struct Cast {
        std::vector<geometry::Edge> edges;
        lighting::Shadows shadows;
    };

    [[nodiscard]] lighting::Shadows cast(const geometry::Walls& walls, const lighting::Pose& pose);

    float m_wallLightDepth;
    FlashBudget& m_work;
    std::map<std::array<double, 7>, std::vector<Cast>> m_casts;
    std::size_t m_bytes = 0;
    std::vector<geometry::Edge> m_edges;
};

/// Follows one light's shadows over time, on fixed walls.
class ShadowTracker {
public:
    [[nodiscard]] lighting::Lamp lampOf(const lighting::Pose& pose, const geometry::Walls& walls,
                                        DoorShadowCache& cache);

private:
    std::optional<lighting::Shadows> m_shadows;
    int m_moves = 0;
    std::vector<geometry::Edge> m_edges;
};

}  // namespace lightbake::check::flashing
