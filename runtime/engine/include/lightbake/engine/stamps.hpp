#pragma once

#include <lightbake/engine/frame.hpp>
#include <lightbake/lighting/light_image.hpp>
#include <lightbake/lighting/shade.hpp>

// A stamp is the one sprite that all shadowless lights of a shape share, scaled and turned by the GPU. Only the smooth
// shapes have one: scaling would blur the edge of a cone, a laser or a picture.
namespace lightbake::engine {

inline constexpr int stampSheetSide = 1024;

[[nodiscard]] bool hasStamp(const lighting::Lamp& lamp);

/// Every stamp, with its strength in all four channels.
[[nodiscard]] image::Image paintStampSheet();

void addStamp(Batch& batch, const lighting::Pose& pose, const Region& view, Rgba8 color);

}  // namespace lightbake::engine
