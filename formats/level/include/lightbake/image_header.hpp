#pragma once

#include <cstdint>
#include <iosfwd>
#include <lightbake/point.hpp>
#include <string_view>
#include <vector>

/// Reads image headers without decoding, so that a game needs no image library.
namespace lightbake {

/// Of at most four bytes.
[[nodiscard]] inline std::uint32_t littleEndian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (std::size_t at = bytes.size(); at-- > 0;) value = value << 8 | static_cast<unsigned char>(bytes[at]);
    return value;
}

/// Ask this before the other formats: the file starts with its length, which may spell their signatures.
[[nodiscard]] bool isAseprite(std::string_view start);

/// The width and height that a PNG, JPEG, BMP, WebP, GIF or Aseprite file declares. 0,0 for anything else.
[[nodiscard]] Point sizeInHeader(std::istream& stream);
[[nodiscard]] Point sizeInHeader(std::string_view bytes);

/// A PNG's compressed rows.
[[nodiscard]] std::vector<std::string_view> idatChunksOf(std::string_view png);

}  // namespace lightbake
