#pragma once

#include <span>

#include "check/zones/light_bound.hpp"
#include "check/zones/schedule.hpp"
#include "zones/shadow_bounds.hpp"

namespace lightbake::check {

/// Bounds and samples one animated light, on blocks of cells.
class LightProbe {
public:
    struct Target {
        Region cells;
        Disc disc;                 ///< Holds the centres of the cells.
        LightBound light;          ///< Each call adds to this.
        double sampleSpacing = 0;  ///< The minimum over lights with uncertain shadows. Each call may lower it.
        BrightnessModel::Channels greatest{};  ///< What `max` lights give, in place of adding to `light`.
    };

    LightProbe(const Schedule::Member& member, const geometry::Walls& walls, const Settings& settings,
               const BrightnessModel& model, WorkBudget& budget);

    /// Adds the worst that the light may do anywhere in each target during `times`. `area` holds them all.
    void addBounds(const Schedule::Times& times, const Region& area, std::span<Target> targets);

    /// Adds what the renderer gives at the low end of `times`. Each target is one cell.
    void addSamples(const Schedule::Times& times, const Region& area, std::span<Target> targets);

    void forgetCells() { m_shadows.forgetCells(); }

private:
    /// Bounds the shape for a light with a source, and lowers the target's spacing where that may not converge.
    [[nodiscard]] lighting::ChannelIntervals shapeRoundSource(const PoseRange& range, Target& target) const;
    void add(const BrightnessModel::Channels& light, Target& target) const;

    const Schedule::Member& m_member;
    const BrightnessModel& m_model;
    WorkBudget& m_budget;
    ShadowBounds m_shadows;
};

}  // namespace lightbake::check
