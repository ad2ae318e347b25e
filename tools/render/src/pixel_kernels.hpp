#pragma once

#include <array>
#include <cstdint>
#include <lightbake/level.hpp>

/// Work on one row. Rows of floats have `floatPadding` spare ones at their end; rows of pixels need none.
namespace lightbake::render {

inline constexpr int floatPadding = 64;

/// Multiplies RGBA pixels by red, green and blue rows of light, or in `Mode::Reveal` lays the darkness over them.
void applyLight(const Settings& settings, const std::array<const float*, 3>& light, int width, std::uint8_t* pixels);

/// Gives each of `width` floats the value of its block. The first lies `phase` into the first block.
void expandBlocks(const float* blocks, int blockSize, int phase, int width, float* out);

/// Adds pixels, times `weight` and premultiplied, to four floats each. With `first` the sums start from zero.
void addPixels(const std::uint8_t* pixels, int width, float weight, bool first, float* sums);

/// Rounds such sums, whose weights came to 1, back to pixels.
void roundSums(const float* sums, int width, std::uint8_t* pixels);

}  // namespace lightbake::render
