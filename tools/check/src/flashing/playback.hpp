#pragma once

#include <span>
#include <vector>

#include "flashing/context.hpp"

namespace lightbake::check::flashing {

/// Renders frames of some lights on a grid, matching `lighting::shade`. Stationary additive lights are shaded once and
/// passed back to it as the base, so a frame costs only what moves.
class Playback {
public:
    enum class Quality {
        Draft,  ///< Moving lights cast hard shadows.
        Exact,
    };

    /// All but `lights`, `grid` and `bounce` must outlive it. `bounce` may be null.
    Playback(std::span<const TimedLight* const> lights, const geometry::Walls& walls, const lighting::Bounce* bounce,
             const Region& grid, Quality quality, SearchContext& context);

    /// Valid until the next call.
    [[nodiscard]] const lighting::LightRows& frameAt(double seconds);

private:
    /// A stationary light shaded in white, to be scaled by its current colour.
    struct Sprite {
        const TimedLight* timed = nullptr;
        Region region;
        lighting::LightRows rows;
        std::array<float, 3> color{};
    };

    struct LiveLight {
        const TimedLight* timed = nullptr;
        ShadowTracker shadows;
    };

    void sumSprites();

    const geometry::Walls& m_walls;
    Region m_grid;
    Quality m_quality;
    SearchContext& m_context;
    std::vector<Sprite> m_sprites;  ///< The first is the sum of the steady lights.
    std::vector<LiveLight> m_live;
    std::vector<lighting::Lamp> m_lamps;
    lighting::LightRows m_base;
    lighting::LightRows m_frame;
};

}  // namespace lightbake::check::flashing
