#pragma once

#include <array>
#include <lightbake/lighting/shape_bounds.hpp>

namespace lightbake::check {

using lighting::Interval;

/// A light's animations. Each has a phase, in turns. Flicker's phase is its noise value, from 0 to 1.
enum Clock { RouteClock, OrbitClock, SpinClock, CycleClock, PulseClock, FlickerClock, ClockCount };

using Phases = std::array<Interval, ClockCount>;

struct Disc {
    Point center;
    double radius = 0;
};

/// Bounds every pose that a light takes over some phase intervals.
struct PoseRange {
    lighting::Pose first;  ///< At the low end of each interval.

    /// The centre stays within `margin` of the parallelogram that has this corner and these sides.
    Point corner;
    std::array<Point, 2> sides;
    double margin = 0;
    Disc centers;  ///< A second bound on the centre.

    Interval angle;                ///< In radians.
    Interval strength;             ///< Intensity times alpha, dimmed by flicker and pulse.
    std::array<Interval, 8> luma;  ///< Luma of the colour, indexed by a bit mask of channels.

    /// From any centre to any point of `target`.
    [[nodiscard]] Interval distanceTo(const Disc& target) const;

    /// In radians from the light's angle.
    [[nodiscard]] Interval bearingOf(const Disc& target) const;
};

/// A light that is posed by phase rather than by time, so that each clock can be set independently.
class PhasedLight {
public:
    PhasedLight(const Light& light, const lighting::LightImage* image);

    /// In seconds, and 0 for a clock that changes nothing.
    [[nodiscard]] double periodOf(Clock clock) const { return m_periods[clock]; }

    /// How much one turn changes the light, as an equivalent distance moved in pixels.
    [[nodiscard]] double changeOf(Clock clock) const { return m_changes[clock]; }

    [[nodiscard]] bool cycles() const { return !m_alone[CycleClock].cycle.colors.empty(); }

    /// The pose at the low end of each interval.
    [[nodiscard]] lighting::Pose poseAt(const Phases& phases) const;
    [[nodiscard]] PoseRange rangeOver(const Phases& phases) const;

    /// The cost of `poseAt` or `rangeOver`, in work steps.
    [[nodiscard]] std::size_t cost() const;

private:
    [[nodiscard]] lighting::Pose aloneAt(Clock clock, double phase) const;
    void boundCenter(const Phases& phases, PoseRange& range) const;
    void boundColor(const Phases& phases, PoseRange& range) const;

    lighting::Pose m_rest;
    std::array<Light, FlickerClock> m_alone;  ///< A plain light at 0,0 that has only that clock.
    float m_flicker = 0;
    float m_intensity = 0;
    std::array<double, ClockCount> m_periods{};
    std::array<double, ClockCount> m_changes{};
    std::array<double, 2> m_pathLengths{};  ///< Route and orbit, like `m_pathDiscs`.
    std::array<Disc, 2> m_pathDiscs;
};

}  // namespace lightbake::check
