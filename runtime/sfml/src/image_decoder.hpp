#pragma once

#include <lightbake/image.hpp>
#include <string_view>

namespace lightbake::runtime {

/// Whether a PNG may inflate to far more than a picture of its size can use. SFML would keep all of it in memory.
[[nodiscard]] bool isZipBomb(Point size, std::string_view bytes);

/// An `ImageDecoder`: SFML for a PNG, a JPEG or a BMP, and ours for an Aseprite file. Anything else is empty.
[[nodiscard]] image::Image decodeWithSfml(std::string_view bytes);

}  // namespace lightbake::runtime
