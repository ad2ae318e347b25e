// Bounds the share of the sun that each cell sees, over a stretch of the day.
//
// A hard shadow of a thin post, or of a wall's corner, can cross a cell in any short time, so a hard sun is tried at
// every place that it is given. The share of a soft sun changes gradually, so over a long stretch it is tried in steps
// of an eighth of its radius, and the bound is widened by what a step can miss. Over a short stretch it is exact.
#pragma once

#include <lightbake/geometry/box_index.hpp>
#include <lightbake/lighting/shade.hpp>
#include <mutex>
#include <span>
#include <vector>

#include "check/zones/light_bound.hpp"
#include "check/zones/work_budget.hpp"

namespace lightbake::check {

class SunSweep {
public:
    /// `path` has the sun at each hour, in order, and is not empty. The level gives the roofs. `work` must
    /// outlive this object.
    SunSweep(const Level& level, const geometry::Walls& walls, std::span<const Sun> path, Extreme extreme,
             WorkBudget& work);

    /// Adds `light` times the bound. Thread-safe.
    void addTo(Color light, const Region& region, lighting::LightRows& rows);

private:
    [[nodiscard]] lighting::LightRows sweep(const Region& region);

    /// False only if no wall or roof lies towards the sun, where it now stands.
    [[nodiscard]] bool mayBeShaded(const Region& region);

    Settings m_settings;
    lighting::Sky m_sky;
    geometry::Walls m_walls;
    geometry::BoxIndex m_roofs;
    std::vector<Sun> m_suns;  ///< Those of the path that are tried, white and of intensity 1.
    float m_slack = 0;        ///< How much worse a share may be at the others.
    Extreme m_extreme;
    WorkBudget& m_work;
    std::mutex m_mutex;  ///< Guards `m_settings`, `m_sky` and the rest.
    std::vector<const geometry::Prism*> m_prisms;
    std::vector<std::pair<Region, lighting::LightRows>> m_swept;
};

}  // namespace lightbake::check
