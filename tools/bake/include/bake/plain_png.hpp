#pragma once

#include <lightbake/lighting/light_image.hpp>
#include <string>

namespace lightbake::bake {

/// An RGB file with no row filters and thorough matching. It is slower to write than a preview, but bounce is mostly
/// runs of one colour, so it comes out smaller, and a game's decoder has little to do but copy.
[[nodiscard]] std::string encodePlainPng(const image::Image& pixels);

}  // namespace lightbake::bake
