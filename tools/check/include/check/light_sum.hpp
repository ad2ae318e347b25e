#pragma once

#include <span>
#include <vector>

#include "check/cancellation.hpp"
#include "check/cells.hpp"
#include "check/shadow_cache.hpp"

namespace lightbake::check {

using lighting::Pose;

/// Gathers any number of lights over a region, holding few shadows at a time. Channels are clipped alone, as for
/// brightness.
class LightSum {
public:
    /// `bounce` may be null.
    LightSum(const Settings& settings, ShadowCache& shadows, const Region& region, const lighting::Bounce* bounce);

    [[nodiscard]] const Region& region() const { return m_region; }

    void add(std::span<const Pose> poses, const Cancellation& cancellation);

    /// The level's light. With `headroom` 2 it is clipped at twice the usual top.
    [[nodiscard]] lighting::LightRows light(float headroom = 1) const;

    /// What the lights add, and what they take away, unclipped. In `Mode::Reveal` they add the share that they uncover.
    [[nodiscard]] lighting::LightRows added() const;
    [[nodiscard]] lighting::LightRows taken() const;

private:
    [[nodiscard]] lighting::LightRows shaded(const lighting::ShadeParams& params,
                                             std::span<const lighting::Lamp> lamps) const;

    lighting::ShadeParams m_params;
    ShadowCache& m_shadows;
    Region m_region;
    lighting::LightRows m_added;
    std::vector<lighting::Lamp> m_others;  ///< Those that cannot be summed ahead: they subtract, or uncover.
};

/// The brightness that the lamp alone gives a cell, below 0 if it takes light away.
[[nodiscard]] float shareOf(const Pose& pose, ShadowCache& shadows, Mode mode, const Region& cell);

}  // namespace lightbake::check
