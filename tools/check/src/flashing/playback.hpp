#pragma once

#include <span>
#include <vector>

#include "flashing/stage.hpp"

namespace lightbake::check::flashing {

/// Frames of some lights on a grid, as `lighting::shade` gives them. Lights that add and stay in place are shaded once,
/// and handed back to it as its base, so a frame costs only what moves.
class Playback {
public:
    enum class Quality {
        Draft,  ///< Moving lights cast hard shadows.
        Exact,
    };

    /// All but `lights`, `grid` and `bounce` must outlive it. `bounce` may be null.
    Playback(std::span<const TimedLight* const> lights, const geometry::Walls& walls, const lighting::Bounce* bounce,
             const Region& grid, Quality quality, Stage& stage);

    /// Valid until the next call.
    [[nodiscard]] const lighting::LightRows& frameAt(double seconds);

private:
    /// A still light in white, to be scaled by its colour of the moment.
    struct Sprite {
        const TimedLight* timed = nullptr;
        Region region;
        lighting::LightRows rows;
        std::array<float, 3> color{};
    };

    struct LiveLight {
        const TimedLight* timed = nullptr;
        Shadows shadows;
    };

    void sumSprites();

    const geometry::Walls& m_walls;
    Region m_grid;
    Quality m_quality;
    Stage& m_stage;
    std::vector<Sprite> m_sprites;  ///< The first is the sum of the steady lights.
    std::vector<LiveLight> m_live;
    std::vector<lighting::Lamp> m_lamps;
    lighting::LightRows m_base;
    lighting::LightRows m_frame;
};

}  // namespace lightbake::check::flashing
