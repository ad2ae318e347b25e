#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/decode_image.hpp>
#include <lightbake/image_header.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/text.hpp>

namespace lightbake {

image::Image decodeWithinLimits(ImageDecoder decode, std::string_view bytes, const std::filesystem::path& path,
                                std::uint64_t& bytesLeft) {
    const std::string name = inQuotes(pathToText(path.filename()));
    const Point size = sizeInHeader(bytes);
    if (std::max(size.x, size.y) > limits::side || 4 * size.x * size.y > static_cast<double>(bytesLeft)) {
        throw Failure(
            codes::limitExceeded, path,
            fmt::format(
                "the image {} is {} by {}, and the limits are {} a side and {} MiB for all of a level's decoded images",
                name, formatShort(size.x), formatShort(size.y), limits::side, limits::decodedImageBytes >> 20),
            "use a smaller image");
    }
    image::Image decoded = size.x > 0 ? decode(bytes) : image::Image{};
    if (decoded.rgba.empty())
        throw Failure(codes::badImage, path, "the game cannot read the image " + name, "save it as a PNG");
    bytesLeft -= std::min<std::uint64_t>(decoded.rgba.size(), bytesLeft);
    return decoded;
}

}  // namespace lightbake
