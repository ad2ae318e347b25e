#pragma once

#include <lightbake/lighting/shade.hpp>

namespace lightbake::lighting {

/// How a light's strength goes into the rows.
enum class Mixing {
    Add,      ///< Times its colour, which is negative for a light that subtracts.
    Max,      ///< Times its colour, where that is more than the rows hold.
    Uncover,  ///< The first plane is multiplied by one minus it.
};

/// What lights are painted on.
struct Canvas {
    Mixing mixing = Mixing::Add;
    Region region;  ///< What the rows cover.
    LightRows* rows = nullptr;
    LookRows* looks = nullptr;  ///< Takes the glow, and the light times the unit vector to it.
};

/// Shades the part of each run that the light's shape reaches. The runs lie in the canvas.
void shadeRuns(const Pose& pose, const geometry::Runs& runs, const Canvas& canvas);

}  // namespace lightbake::lighting
