#include "image_decoder.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <SFML/Graphics/Image.hpp>
#include <lightbake/aseprite.hpp>
#include <lightbake/image_header.hpp>

namespace lightbake::runtime {

bool isZipBomb(Point size, std::string_view bytes) {
    // Deflate packs at most 1,032 to 1, so a small file can do no harm.
    constexpr std::size_t harmless = 64 << 10;
    z_stream stream{};
    if (bytes.size() <= harmless || !bytes.starts_with("\x89PNG") || inflateInit(&stream) != Z_OK) return false;
    constexpr std::uint64_t maxBytesPerPixel = 10;  // Four 16-bit channels, and the filter bytes of a narrow picture.
    const std::uint64_t limit = maxBytesPerPixel * static_cast<std::uint64_t>(size.x * size.y) + harmless;
    std::vector<Bytef> dropped(harmless);
    std::uint64_t unpacked = 0;
    int status = Z_OK;
    for (const std::string_view data : idatChunksOf(bytes)) {
        stream.next_in = reinterpret_cast<const Bytef*>(data.data());
        stream.avail_in = static_cast<uInt>(data.size());
        while (status == Z_OK && stream.avail_in > 0 && unpacked <= limit) {
            stream.next_out = dropped.data();
            stream.avail_out = harmless;
            status = inflate(&stream, Z_NO_FLUSH);
            unpacked += harmless - stream.avail_out;
        }
    }
    inflateEnd(&stream);
    // SFML keeps decoding past some damage that stops zlib.
    return unpacked > limit || (status != Z_OK && status != Z_STREAM_END);
}

image::Image decodeWithSfml(std::string_view bytes) {
    if (isAseprite(bytes)) return aseprite::decode(bytes, {});
    const bool isKnown = bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8\xFF") || bytes.starts_with("BM");
    sf::Image decoded;
    if (!isKnown || isZipBomb(sizeInHeader(bytes), bytes) || !decoded.loadFromMemory(bytes.data(), bytes.size()))
        return {};
    const sf::Vector2i size(decoded.getSize());
    const std::uint8_t* pixels = decoded.getPixelsPtr();
    return {size.x, size.y, true, {pixels, pixels + std::size_t{4} * size.x * size.y}};
}

}  // namespace lightbake::runtime
