#pragma once

#include <lightbake/lighting/shade.hpp>

namespace lightbake::lighting {

void fillPlane(int channel, float value, LightRows& rows);
void clampRows(float top, LightRows& rows);

/// As `clampRows`, but the middle channel keeps its place between the other two.
void clipKeepingHue(float top, LightRows& rows);

/// Turns cover in the first plane into `1 - cover` in all three.
void invertCover(LightRows& rows);

/// Rounds `1 - cover`, from the first plane, into all four channels of 8-bit RGBA.
void packUncovered(const LightRows& rows, std::uint8_t* pixels, std::size_t stride);

}  // namespace lightbake::lighting
