#pragma once

#include <functional>
#include <span>
#include <vector>

#include "flashing/context.hpp"
#include "flashing/meter.hpp"

namespace lightbake::check::flashing {

/// The coarse grid may underestimate an area, so any that fills this fraction of the field of view is suspect.
inline constexpr double suspectShare = 0.19;

/// A cheap first pass, with few frames and lenient thresholds, that finds when some lights may flash.
class Draft {
public:
    using Frames = std::function<const lighting::LightRows&(double seconds)>;

    /// Receives a time range and an area that nearly flash. Returns whether to continue.
    using Suspect = std::function<bool(const TimeRange& stretch, const Box& area)>;

    Draft(std::span<const TimedLight* const> lights, SearchContext& context);

    /// Time ranges that cover every phase of each animation.
    [[nodiscard]] std::vector<TimeRange> timeRanges() const { return timeRangesOf(m_animations, m_context.work); }

    /// If several slow animations may hide a fast one throughout `timeRanges`, their longest period. Otherwise 0.
    [[nodiscard]] double conjunctionPeriod() const;

    /// False if `suspect` stopped it.
    bool screen(const TimeRange& range, const Region& grid, std::span<const Probe> probes, const Frames& frameAt,
                const Suspect& suspect) const;

private:
    SearchContext& m_context;
    std::vector<AnimationTiming> m_animations;
    Criterion m_lenient;
    double m_rate = minFrameRate;
};

}  // namespace lightbake::check::flashing
