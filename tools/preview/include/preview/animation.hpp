#pragma once

#include "render/render.hpp"

namespace lightbake::preview {

/// The largest picture that is kept from one frame, or one save, to the next.
inline constexpr double maxPixelsHeld = 64 << 20;

/// In seconds.
struct Interval {
    double start = 0;
    double length = 0;
};

/// Throws a `Failure` if `seconds` is out of range, or the frames together exceed a limit.
void checkAnimation(const engine::Scene& scene, const render::Frame& frame, double seconds);

/// Atomically writes a looping animated PNG. Calls `beforeFrame` with each frame's time.
void writeAnimation(engine::Scene& scene, render::Options options, Interval interval, const std::filesystem::path& path,
                    const std::function<void(double)>& beforeFrame);

}  // namespace lightbake::preview
