#pragma once

#include <array>
#include <vector>

#include "flashing/footprint.hpp"

namespace lightbake::check::flashing {

/// How many times in a second, at most, flicker, pulse and cycle take the light through its whole range.
[[nodiscard]] float strokesBySpeed(const TimedLight& timed);

/// The same, but tighter for a flame, whose noise is measured over the time that it is watched.
[[nodiscard]] float measuredStrokes(const TimedLight& timed, Work& work);

/// Bounds on the light of each cell over all times and switches, which show where nothing can flash. Between the seven
/// turns of a flashing point lie six transitions. So its lights must change by six transitions' worth in a second. And
/// one slow light cannot make all six, so the others must be able to make one without it.
class Envelope {
public:
    Envelope(const Settings& settings, const Region& grid);

    void add(const TimedLight& timed, const Footprint& footprint, float strokes);

    /// For each cell. Unless `hasAllLights`, the steady ones are yet to come and may be anything.
    [[nodiscard]] std::vector<bool> mayFlash(bool hasAllLights) const;

private:
    /// Red, green, blue, and the sum of each light's largest channel, which bounds them where `clip` mixes them.
    using Channels = std::array<float, 4>;

    struct Bounds {
        Channels swing{};      ///< The most that the animated lights change by.
        Channels slowSwing{};  ///< The largest part of that which one slow light makes.
        Channels slowSwingWhenClipped{};
        Channels stroke{};  ///< A sixth of all their ups and downs in a second.
        Channels high{};
        Channels low{};         ///< What the lights that never change add.
        float cover = 1;        ///< What those leave of the darkness, in `Mode::Reveal`.
        float redness = 0;      ///< Light is no saturated red unless this is above 0.
        bool darkened = false;  ///< A light subtracts here.
    };

    [[nodiscard]] bool mayClip(const Bounds& bounds, bool hasAllLights) const;
    [[nodiscard]] bool allowsTransition(const Bounds& bounds, Channels swing, bool hasAllLights) const;

    const Settings& m_settings;
    Region m_grid;
    std::vector<Bounds> m_cells;
};

}  // namespace lightbake::check::flashing
