#pragma once

#include <array>
#include <cstdint>
#include <lightbake/affine.hpp>
#include <lightbake/level.hpp>

/// Work on one row. Rows of floats have `floatPadding` spare ones at their end; rows of pixels need none.
namespace lightbake::render {

inline constexpr int floatPadding = 64;

/// A row each of red, green and blue.
using RowPlanes = std::array<const float*, 3>;

/// Multiplies RGBA pixels by the light, and adds the glow unless that is null. In `Mode::Reveal` it lays the darkness
/// over them.
void applyLight(const Settings& settings, const RowPlanes& light, const RowPlanes& glow, int width,
                std::uint8_t* pixels);

/// Multiplies the light by the relief of RGBA normals, up to 2.
void applyRelief(const Settings& settings, const std::array<RowPlanes, 2>& direction, const std::uint8_t* normals,
                 int width, const std::array<float*, 3>& light);

/// `turn` is from `turnOfNormals`, and the pixels are premultiplied.
void turnNormals(const Affine& turn, std::uint32_t* pixels, int count);

/// Gives each of `width` floats the value of its block. The first lies `phase` into the first block.
void expandBlocks(const float* blocks, int blockSize, int phase, int width, float* out);

/// Adds pixels, times `weight` and premultiplied, to four floats each. With `first` the sums start from zero.
void addPixels(const std::uint8_t* pixels, int width, float weight, bool first, float* sums);

/// Rounds such sums, whose weights came to 1, back to pixels.
void roundSums(const float* sums, int width, std::uint8_t* pixels);

}  // namespace lightbake::render
