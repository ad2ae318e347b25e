#pragma once

#include <functional>
#include <span>
#include <vector>

#include "flashing/meter.hpp"
#include "flashing/stage.hpp"

namespace lightbake::check::flashing {

/// The coarse grid may miss some of an area, so it passes on any that fills this share of the field of view.
inline constexpr double suspectShare = 0.19;

/// How to play some lights with few frames and lenient thresholds, to learn when they may flash.
class Draft {
public:
    using Frames = std::function<const lighting::LightRows&(double seconds)>;

    /// Gets a stretch of time and an area that come near to flashing, and says whether to go on.
    using Suspect = std::function<bool(const Clip& stretch, const Box& area)>;

    Draft(std::span<const TimedLight* const> lights, Stage& stage);

    /// They show every phase of each animation.
    [[nodiscard]] std::vector<Clip> clips() const { return clipsOf(m_animations, m_stage.work); }

    /// The longest period of several slow animations that may hide a fast one all through `clips`, or else 0.
    [[nodiscard]] double conjunctionPeriod() const;

    /// False if `suspect` stopped it.
    bool screen(const Clip& clip, const Region& grid, std::span<const Probe> probes, const Frames& frameAt,
                const Suspect& suspect) const;

private:
    Stage& m_stage;
    std::vector<Animation> m_animations;
    Criterion m_nearly;
    double m_rate = minFrameRate;
};

}  // namespace lightbake::check::flashing
