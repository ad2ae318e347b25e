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

/// Holds a second of flashing, with the turns that lead in and out.
inline constexpr double clipSeconds = 2.5;

/// One of a light's animations.
struct Animation {
    enum class Kind { Flicker, Shimmer, Motion };

    std::string_view key;  ///< That sets its speed.
    Kind kind = Kind::Shimmer;
    double period = 0;          ///< For flicker, which never repeats, how long it is watched.
    double turnsPerSecond = 0;  ///< Of the light at a point, walls aside.
    double speed = 0;           ///< Of motion, in pixels a second.
    double phases = 0;          ///< How many moments of a period show all that it does.
};

[[nodiscard]] std::vector<Animation> animationsOf(const Light& light);

/// How often flicker, pulse and cycle together can turn in a second.
[[nodiscard]] double shimmerTurnsOf(std::span<const Animation> animations);

/// The frames a second that follow the light's motion, past walls that are at least this thick.
[[nodiscard]] double motionFrameRate(const Light& light, double thinnestWall);

struct Clip {
    double start = 0;
    double end = 0;
};

/// Stretches of time, in order and apart, that show every phase of each animation. Periods that are short against a
/// clip are played whole, and long ones as clips spread over them.
[[nodiscard]] std::vector<Clip> clipsOf(std::span<const Animation> animations, Work& work);

/// Calls `visit` with the time of each frame until it returns false. Each frame falls at a pseudo-random moment of its
/// slot, so no period can stay in step with the frames: what is too fast for them shows as noise, not as a steady
/// light.
template <typename Visit>
void forEachFrame(const Clip& clip, double rate, const Visit& visit) {
    for (std::uint64_t frame = 0; static_cast<double>(frame) <= (clip.end - clip.start) * rate; ++frame) {
        const double jitter = static_cast<double>(scrambled(frame + 1) >> 11) * 0x1p-53;
        if (!visit(clip.start + (static_cast<double>(frame) + jitter) / rate)) return;
    }
}

}  // namespace lightbake::check::flashing
