#pragma once

#include <lightbake/lighting/light_image.hpp>
#include <string_view>

namespace lightbake::engine {

/// Decodes a bounce tile: a PNG of 8-bit RGB with no row filters. Returns an empty image for anything else. Panning
/// decodes a tile or two per frame, and libdeflate is three times as fast as SFML or zlib.
[[nodiscard]] image::Image decodeBounceTile(std::string_view png);

}  // namespace lightbake::engine
