// When to look at animated lights, and how often. Periods choose the moments; they never give the verdict.
#pragma once

#include <cstdint>
#include <lightbake/hash.hpp>
#include <lightbake/light.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "flashing/work.hpp"

namespace lightbake::check::flashing {

inline constexpr double maxFrameRate = 240;

/// Below this, three flashes a second could hide between the frames.
inline constexpr double minFrameRate = 16;

/// Long enough for a second of flashing plus the turns that lead in and out.
inline constexpr double rangeSeconds = 2.5;

/// How fast one of a light's animations runs.
struct AnimationTiming {
    enum class Kind { Flicker, Shimmer, Motion };

    std::string_view key;  ///< The key that sets its speed.
    Kind kind = Kind::Shimmer;
    double period = 0;          ///< Flicker never repeats, so for it this is how long to play.
    double turnsPerSecond = 0;  ///< Peaks and valleys at a point, ignoring walls.
    double speed = 0;           ///< Of motion, in pixels a second.
    double phases = 0;          ///< The samples per period needed to see all of it.
};

[[nodiscard]] std::vector<AnimationTiming> animationsOf(const Light& light);

/// How often flicker, pulse and cycle together can turn in a second.
[[nodiscard]] double shimmerTurnsOf(std::span<const AnimationTiming> animations);

/// The frame rate needed to follow the light's motion past walls at least this thick.
[[nodiscard]] double motionFrameRate(const Light& light, double thinnestWall);

struct TimeRange {
    double start = 0;
    double end = 0;
};

/// Sorted, disjoint time ranges that cover every phase of each animation. Short periods are played whole, and long ones
/// as short ranges spread over the period.
[[nodiscard]] std::vector<TimeRange> timeRangesOf(std::span<const AnimationTiming> animations, FlashBudget& work);

/// Calls `visit` with each frame's time until it returns false. Frame times are jittered so that no period can alias
/// with the frame rate: anything too fast shows as noise, not as steady light.
template <typename Visit>
void forEachFrame(const TimeRange& range, double rate, const Visit& visit) {
    for (std::uint64_t frame = 0; static_cast<double>(frame) <= (range.end - range.start) * rate; ++frame) {
        const double jitter = static_cast<double>(mixBits(frame + 1) >> 11) * 0x1p-53;
        if (!visit(range.start + (static_cast<double>(frame) + jitter) / rate)) return;
    }
}

}  // namespace lightbake::check::flashing
