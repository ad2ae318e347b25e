#pragma once

#include <lightbake/lighting/light_image.hpp>
#include <string_view>

namespace lightbake::engine {

/// Reads a bounce tile: a PNG of 8-bit RGB with no row filters. Gives an empty picture for any other bytes. A pan
/// decodes a tile or two each frame, which through SFML or zlib takes three times as long as through libdeflate.
[[nodiscard]] image::Image decodeBounceTile(std::string_view png);

}  // namespace lightbake::engine
