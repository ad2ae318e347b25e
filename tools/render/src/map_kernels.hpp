#pragma once

#include <cstddef>
#include <cstdint>
#include <lightbake/maps/art.hpp>

/// A pixel is its four bytes of RGBA read as one number.
namespace lightbake::render {

struct BlendParams {
    Color tint;
    LayerBlend blend = LayerBlend::Normal;
};

/// Blends a rectangle of premultiplied pixels over straight-alpha ones, so that faint art keeps its colours and the
/// result is ready for a PNG. Strides are in pixels.
void blendPixels(const std::uint32_t* from, std::ptrdiff_t fromStride, std::uint32_t* to, std::ptrdiff_t toStride,
                 int width, int height, const BlendParams& params);

void premultiplyPixels(std::uint32_t* pixels, int count);

}  // namespace lightbake::render
