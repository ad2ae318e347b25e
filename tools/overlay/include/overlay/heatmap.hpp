#pragma once

#include <lightbake/lighting/shade.hpp>

#include "overlay/drawing.hpp"

/// Brightness as zones judge it, in ten steps of colour.
namespace lightbake::overlay {

/// Replaces the art in `pixels`, leaving a faint trace for orientation. White art gives the legend's exact colours.
void paintHeat(const lighting::LightRows& light, const image::Rows& pixels);

/// Draws in the bottom right corner, if there is room. Returns the box that it covers.
Box drawHeatLegend(Drawing& drawing, double unit);

}  // namespace lightbake::overlay
