#pragma once

#include <lightbake/lighting/shade.hpp>

namespace lightbake::lighting {

void fillPlane(int channel, float value, LightRows& rows);
void addRows(const LightRows& from, LightRows& to);
void clampRows(float top, LightRows& rows);

/// Adds the colour times the runs' shares to `rows`, which cover `region`.
void addRuns(const std::array<float, 3>& color, const geometry::Runs& runs, const Region& region, LightRows& rows);

/// Adds `count` 8-bit RGBA texels to a row, from its cell `x` on. `picks` says which, or with null they are in order.
void addTexels(const std::uint8_t* texels, const std::int32_t* picks, int count, int x, int y, LightRows& rows);

/// As `clampRows`, but the middle channel keeps its place between the other two.
void clipKeepingHue(float top, LightRows& rows);

/// Rounds the largest channel of each cell to a multiple of `1 / bands`, and scales the others with it.
void bandRows(int bands, bool dither, const Region& region, LightRows& rows);

/// Divides the sums of directions by the light.
void normalizeDirection(const LightRows& light, std::array<LightRows, 2>& direction);

/// Adds `weights` times `shares` to `sums`. Either may be null, for ones. All can be read a vector past their ends.
void addProducts(const float* weights, const float* shares, int count, float* sums);

/// Writes `1 - shadowStrength * (1 - sums / totals)`, and up to a vector more. `totals` may be null, for ones.
void finishShares(const float* sums, const float* totals, float shadowStrength, int count, float* shares);

/// Turns cover in the first plane into `1 - cover` in all three.
void invertCover(LightRows& rows);

/// Rounds `1 - cover`, from the first plane, into all four channels of 8-bit RGBA.
void packUncovered(const LightRows& rows, std::uint8_t* pixels, std::size_t stride);

}  // namespace lightbake::lighting
