#pragma once

#include <span>
#include <vector>

#include "check/cancellation.hpp"
#include "check/cells.hpp"
#include "check/shadow_cache.hpp"

namespace lightbake::check {

using lighting::Pose;

/// Accumulates any number of lights over a region, keeping few shadows in memory. Channels are clipped separately, as
/// they are for brightness.
class LightSum {
public:
    /// `bounce` may be null.
    LightSum(const Settings& settings, const lighting::Sky& sky, ShadowCache& shadows, const Region& region,
             const lighting::Bounce* bounce);

    [[nodiscard]] const Region& region() const { return m_region; }

    /// No cell has less of any channel before lights subtract.
    [[nodiscard]] Color darkestSky() const { return m_darkestSky; }

    void add(std::span<const Pose> poses, const Cancellation& cancellation);

    /// The final light. A `headroom` of 2 clips it at twice the usual maximum.
    [[nodiscard]] lighting::LightRows light(float headroom = 1) const;

    /// The unclipped sums of the sky and the additive lights, and of the subtractive ones. In `Mode::Reveal`, `added`
    /// is the fraction revealed.
    [[nodiscard]] lighting::LightRows added() const;
    [[nodiscard]] lighting::LightRows taken() const;

private:
    [[nodiscard]] lighting::LightRows shaded(const lighting::ShadeParams& params,
                                             std::span<const lighting::Lamp> lamps) const;

    lighting::ShadeParams m_params;
    ShadowCache& m_shadows;
    Region m_region;
    Color m_darkestSky;
    lighting::LightRows m_added;
    std::vector<lighting::Lamp> m_others;  ///< Subtractive or revealing lamps, which cannot be pre-summed.
};

/// The brightness that one light contributes to a cell. Negative if it subtracts.
[[nodiscard]] float shareOf(const Pose& pose, ShadowCache& shadows, Mode mode, const Region& cell);

}  // namespace lightbake::check
