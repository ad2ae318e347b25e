// Finds the worst pixel and moment by branch and bound.
//
// The components of a schedule run independently, so each is searched alone, and their bounds are added. A pass bisects
// each component's times down to some resolution, for many blocks of pixels at once so that they share the shadows
// that are cast. An interval is dropped for a block once the promise holds there whatever the other components do.
// The blocks that are left are split, and go on to a finer pass. The cutset is bisected outside the passes.
//
// Only a bound clears a pixel, and only a sample from the renderer condemns one. The exception is a moving shadow that
// no bound settles, such as a penumbra: there, samples a fraction of a pixel apart stand for the moments between them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "check/zones/open_pixels.hpp"
#include "check/zones/schedule.hpp"

namespace lightbake::check {

/// A promise is broken when it is off by more than this. One that is off by up to twice as much may still pass.
inline constexpr float zoneTolerance = 1e-4F;

/// The worst pixel and moment of a broken promise.
struct Breach {
    OpenPixel pixel;
    float brightness = 0;
    std::optional<double> seconds;           ///< The game's time, if all the lights there repeat together.
    std::map<std::uint32_t, Pose> poses;     ///< Of the animated lights, by their index in the level.
    std::map<std::uint32_t, Phases> phases;  ///< Likewise.
};

struct SearchGoal {
    Extreme extreme = Extreme::Darkest;
    float promise = 0;
    std::uint64_t stepsAfterBreach = 0;  ///< To look for a worse one.
    const Breach* hint = nullptr;        ///< A breach among the same lights, near whose moment the search starts.
};

/// `still` holds the light of the schedule's still poses, on all of `pixels`. Throws `OutOfWork` if the budget ends
/// before any breach is found.
[[nodiscard]] std::optional<Breach> findBreach(const Settings& settings, const geometry::Walls& walls,
                                               Schedule schedule, const LightSum& still, std::vector<OpenPixel> pixels,
                                               const SearchGoal& goal, WorkBudget& budget);

[[nodiscard]] Region cellsHolding(std::span<const OpenPixel> pixels, double step);

}  // namespace lightbake::check
