#pragma once

#include <lightbake/load.hpp>
#include <lightbake/maps/art.hpp>
#include <optional>

namespace lightbake::maps {

/// The width and height in the header of a PNG, JPEG, BMP, WebP or GIF image. Nothing if the image is not there, or of
/// another kind. It decodes no pixel, so a game needs no image library for it.
[[nodiscard]] std::optional<Point> readImageSize(const ArtImage& image, const LoadOptions& options);

}  // namespace lightbake::maps
