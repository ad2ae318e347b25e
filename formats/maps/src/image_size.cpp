#include "image_size.hpp"

#include <fstream>
#include <lightbake/image_header.hpp>
#include <lightbake/limits.hpp>

namespace lightbake::maps {

std::optional<Point> readImageSize(const ArtImage& image, const LoadOptions& options) {
    if (image.path.empty()) return std::nullopt;
    std::optional<std::string> bytes = image.embedded;
    if (image.embedded.empty()) bytes = options.files ? options.files(image.path) : std::nullopt;
    Point size;
    if (bytes) {
        size = sizeInHeader(*bytes);
    } else if (options.useDisk) {
        std::ifstream stream(image.path, std::ios::binary);
        size = sizeInHeader(stream);
    }
    if (size.x < 1 || size.y < 1 || size.x > limits::side || size.y > limits::side) return std::nullopt;
    return size;
}

}  // namespace lightbake::maps
