// Finds the worst pixel and moment by branch and bound.
//
// The components of a schedule are independent, so each is searched alone and their bounds are added. A pass bisects
// each component's times down to some resolution, for many blocks of pixels at once so that they share shadow casts. An
// interval is pruned for a block once the zone's threshold holds there whatever the other components do. The remaining
// blocks are split and go on to a finer pass. The cutset is bisected outside the passes.
//
// Only a bound can pass a pixel, and only a rendered sample can fail one. The exception is a moving shadow that no
// bound resolves, such as a penumbra: there, samples a fraction of a pixel apart stand in for the moments between.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "check/zones/open_pixels.hpp"
#include "check/zones/schedule.hpp"

namespace lightbake::check {

/// A zone fails when it misses its threshold by more than this. A miss of up to twice as much may still pass.
inline constexpr float zoneTolerance = 1e-4F;

/// The worst pixel and moment at which a zone misses its `min` or `max`.
struct Breach {
    OpenPixel pixel;
    float brightness = 0;
    std::optional<double> seconds;           ///< The game's time, if all the lights there repeat together.
    std::map<std::uint32_t, Pose> poses;     ///< Of the animated lights, by their index in the level.
    std::map<std::uint32_t, Phases> phases;  ///< Likewise.
};

struct SearchGoal {
    Extreme extreme = Extreme::Darkest;
    float threshold = 0;
    std::uint64_t stepsAfterBreach = 0;  ///< Budget for finding a worse breach after the first.
    const Breach* hint = nullptr;        ///< A known breach of the same lights. The search starts near it.
};

/// `still` holds the light of the schedule's still poses, on all of `pixels`. Throws `OutOfWork` if the budget ends
/// before any breach is found.
[[nodiscard]] std::optional<Breach> findBreach(const Settings& settings, const geometry::Walls& walls,
                                               Schedule schedule, const LightSum& still, std::vector<OpenPixel> pixels,
                                               const SearchGoal& goal, WorkBudget& budget);

[[nodiscard]] Region cellsHolding(std::span<const OpenPixel> pixels, double step);

}  // namespace lightbake::check
