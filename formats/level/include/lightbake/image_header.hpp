#pragma once

#include <iosfwd>
#include <lightbake/point.hpp>
#include <string_view>
#include <vector>

/// Reads image headers without decoding, so that a game needs no image library.
namespace lightbake {

/// The width and height that a PNG, JPEG, BMP, WebP or GIF declares. 0,0 for anything else.
[[nodiscard]] Point sizeInHeader(std::istream& stream);
[[nodiscard]] Point sizeInHeader(std::string_view bytes);

/// A PNG's compressed rows.
[[nodiscard]] std::vector<std::string_view> idatChunksOf(std::string_view png);

}  // namespace lightbake
