#pragma once

#include <lightbake/lighting/shade.hpp>

#include "overlay/drawing.hpp"

/// Brightness as zones judge it, in ten steps of colour.
namespace lightbake::overlay {

/// Replaces the art in `pixels`. A trace of it stays, to find the way by; white art gives the legend's own colours.
void paintHeat(const lighting::LightRows& light, const image::Rows& pixels);

/// In the bottom right corner, if the picture has room. Gives the box that it covers.
Box drawHeatLegend(Drawing& drawing, double unit);

}  // namespace lightbake::overlay
