#pragma once

#include <lightbake/lighting/shade.hpp>
#include <mutex>
#include <vector>

#include "check/zones/light_bound.hpp"
#include "check/zones/work_budget.hpp"

namespace lightbake::check {

/// The least or the most of the sun that each cell sees, as it goes from one place to another. It is sampled so
/// closely that no shadow moves more than half a pixel in between, or the sun more than 0.05 degrees.
class SunSweep {
public:
    /// The level gives the roofs. `work` must outlive this object.
    SunSweep(const Level& level, const geometry::Walls& walls, const Sun& from, const Sun& to, Extreme extreme,
             WorkBudget& work);

    /// Adds `light` times that share. Thread-safe.
    void addTo(Color light, const Region& region, lighting::LightRows& rows);

private:
    [[nodiscard]] lighting::LightRows sweep(const Region& region);
    [[nodiscard]] Sun sunAt(double share) const;

    Settings m_settings;
    lighting::Sky m_sky;
    double m_tallest;
    Sun m_from;
    Sun m_to;
    Extreme m_extreme;
    WorkBudget& m_work;
    std::mutex m_mutex;
    std::vector<std::pair<Region, lighting::LightRows>> m_swept;
};

}  // namespace lightbake::check
