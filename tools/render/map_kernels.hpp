#pragma once

#include <cstddef>
#include <cstdint>

/// A pixel is its four bytes of RGBA read as one number, and is premultiplied unless a function says otherwise.
namespace lightbake::render {

/// Lays a rectangle over another. Strides are in pixels.
void blendPixels(const std::uint32_t* from, std::ptrdiff_t fromStride, std::uint32_t* to, std::ptrdiff_t toStride,
                 int width, int height);

/// Multiplies each channel by that of `tint`. `from` may be `to`.
void tintPixels(const std::uint32_t* from, std::uint32_t* to, int count, std::uint32_t tint);

void premultiplyPixels(std::uint32_t* pixels, int count);
void unpremultiplyPixels(std::uint32_t* pixels, int count);

}  // namespace lightbake::render
