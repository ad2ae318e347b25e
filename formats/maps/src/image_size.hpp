#pragma once

#include <lightbake/load.hpp>
#include <lightbake/maps/art.hpp>
#include <optional>

namespace lightbake::maps {

/// The size in the header of an image, or nullopt if the image is missing or in another format. It
/// decodes no pixels, so a game needs no image library.
[[nodiscard]] std::optional<Point> readImageSize(const ArtImage& image, const LoadOptions& options);

}  // namespace lightbake::maps
