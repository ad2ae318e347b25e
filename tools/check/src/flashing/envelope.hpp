#pragma once

#include <array>
#include <vector>

#include "flashing/footprint.hpp"

namespace lightbake::check::flashing {

/// An upper bound on the strokes per second from flicker, pulse and cycle. A stroke crosses the light's whole range.
[[nodiscard]] float strokesBySpeed(const TimedLight& timed);

/// A tighter bound for a flickering light, from measuring its noise over the time that it is played.
[[nodiscard]] float measuredStrokes(const TimedLight& timed, FlashBudget& work);

/// Bounds each cell's light over all times and switches, to rule out cells that cannot flash.
///
/// A flashing point has seven turns with six transitions between them, so its lights must change by six transitions'
/// worth in a second. One slow light cannot cause all six, so the others must be able to cause one without it.
class Envelope {
public:
    Envelope(const Settings& settings, const lighting::Sky& sky, const Region& grid);

    void add(const TimedLight& timed, const Footprint& footprint, float strokes);

    /// Per cell. Unless `hasAllLights`, the steady lights have not been added yet and could have any value.
    [[nodiscard]] std::vector<bool> mayFlash(bool hasAllLights) const;

private:
    /// Red, green, blue, and the sum of each light's largest channel, which bounds them where `clip` mixes them.
    using Channels = std::array<float, 4>;

    using SkyBounds = lighting::Sky::Summary;

    struct Bounds {
        Channels swing{};      ///< The maximum change from animated lights.
        Channels slowSwing{};  ///< The largest part of that from a single slow light.
        Channels slowSwingWhenClipped{};
        Channels stroke{};  ///< A sixth of their total variation per second.
        Channels high{};
        Channels low{};         ///< The sum of the lights that never change.
        float cover = 1;        ///< The darkness that those leave, in `Mode::Reveal`.
        float redness = 0;      ///< A saturated red is possible only if this is above 0.
        bool darkened = false;  ///< A light subtracts here.
    };

    [[nodiscard]] bool mayClip(const Bounds& bounds, const SkyBounds& sky, bool hasAllLights) const;
    [[nodiscard]] bool allowsTransition(const Bounds& bounds, const SkyBounds& sky, Channels swing,
                                        bool hasAllLights) const;

    const Settings& m_settings;
    const lighting::Sky& m_sky;
    Region m_grid;
    std::vector<Bounds> m_cells;
};

}  // namespace lightbake::check::flashing
