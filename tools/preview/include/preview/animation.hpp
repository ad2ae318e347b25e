#pragma once

#include "render/render.hpp"

namespace lightbake::preview {

/// The largest picture that is kept from one frame, or one save, to the next.
inline constexpr double maxPixelsHeld = 64 << 20;

/// Throws a `Failure` if `seconds` is out of range, or the frames together exceed a limit.
void checkAnimation(const engine::Scene& scene, const render::Frame& frame, double seconds);

/// Atomically writes a looping animated PNG. `sceneAt` gives the scene of the frame that is so many seconds in.
void writeAnimation(const std::function<const engine::Scene&(double)>& sceneAt, render::Options options, double seconds,
                    const std::filesystem::path& path);

}  // namespace lightbake::preview
