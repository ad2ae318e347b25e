#pragma once

#include <lightbake/lighting/shade.hpp>

namespace lightbake::lighting {

/// How a light's strength goes into the rows.
enum class Mixing {
    Add,      ///< Times its colour, which is negative for a light that subtracts.
    Uncover,  ///< The first plane is multiplied by one minus it.
};

/// Shades the part of each run that the light's shape reaches. The runs lie in `region`, which `rows` cover.
void shadeRuns(const Pose& pose, Mixing mixing, const geometry::Runs& runs, const Region& region, LightRows& rows);

void fillPlane(int channel, float value, LightRows& rows);
void clampRows(float top, LightRows& rows);

/// As `clampRows`, but the middle channel keeps its place between the other two.
void clipKeepingHue(float top, LightRows& rows);

/// Turns cover in the first plane into `1 - cover` in all three.
void invertCover(LightRows& rows);

/// Rounds `1 - cover`, from the first plane, into all four channels of 8-bit RGBA.
void packUncovered(const LightRows& rows, std::uint8_t* pixels, std::size_t stride);

}  // namespace lightbake::lighting
