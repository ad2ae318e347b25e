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

}  // namespace lightbake::lighting
