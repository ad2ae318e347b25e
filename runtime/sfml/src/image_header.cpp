#include "image_header.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <cstdlib>
#include <vector>

namespace lightbake::runtime {
namespace {

/// Bytes past the end count as 0.
std::uint32_t byteAt(std::string_view bytes, std::size_t at) {
    return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
}

std::uint32_t bigEndianAt(std::string_view bytes, std::size_t at, int count) {
    return count == 0 ? 0 : bigEndianAt(bytes, at, count - 1) << 8 | byteAt(bytes, at + count - 1);
}

std::uint32_t littleEndianAt(std::string_view bytes, std::size_t at, int count) {
    return count == 0 ? 0 : littleEndianAt(bytes, at + 1, count - 1) << 8 | byteAt(bytes, at);
}

std::optional<ImageSize> sizeOfJpeg(std::string_view bytes) {
    for (std::size_t at = 2; (at = bytes.find('\xFF', at)) != std::string_view::npos;) {
        while (byteAt(bytes, at) == 0xFF) ++at;
        // The three kinds of frame that SFML decodes.
        if (const std::uint32_t marker = byteAt(bytes, at); marker >= 0xC0 && marker <= 0xC2) {
            return ImageSize{bigEndianAt(bytes, at + 6, 2), bigEndianAt(bytes, at + 4, 2)};
        }
        at += 1 + bigEndianAt(bytes, at + 1, 2);
    }
    return std::nullopt;
}

ImageSize sizeOfBmp(std::string_view bytes) {
    constexpr std::uint32_t oldestHeader = 12;
    if (littleEndianAt(bytes, 14, 4) == oldestHeader)
        return {littleEndianAt(bytes, 18, 2), littleEndianAt(bytes, 20, 2)};
    // The height is negative when the rows run from the top.
    const std::int64_t height = static_cast<std::int32_t>(littleEndianAt(bytes, 22, 4));
    return {littleEndianAt(bytes, 18, 4), static_cast<std::uint64_t>(std::abs(height))};
}

}  // namespace

std::optional<ImageSize> declaredSizeOf(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG") && bytes.find("IHDR") == 12) {
        return ImageSize{bigEndianAt(bytes, 16, 4), bigEndianAt(bytes, 20, 4)};
    }
    if (bytes.starts_with("\xFF\xD8\xFF")) return sizeOfJpeg(bytes);
    if (bytes.starts_with("BM")) return sizeOfBmp(bytes);
    return std::nullopt;
}

std::vector<std::string_view> packedRowsOf(std::string_view png) {
    std::vector<std::string_view> parts;
    for (std::uint64_t at = 8; at + 8 < png.size(); at += std::uint64_t{12} + bigEndianAt(png, at, 4)) {
        if (png.substr(at + 4, 4) == "IDAT") parts.push_back(png.substr(at + 8, bigEndianAt(png, at, 4)));
    }
    return parts;
}

bool unpacksPast(ImageSize size, std::string_view bytes) {
    // Deflate packs at most 1,032 to 1, so a small file can do no harm.
    constexpr std::size_t harmless = 64 << 10;
    z_stream stream{};
    if (bytes.size() <= harmless || !bytes.starts_with("\x89PNG") || inflateInit(&stream) != Z_OK) return false;
    constexpr std::uint64_t mostAPixel = 10;  // Four 16-bit channels, and the filter bytes of a narrow picture.
    const std::uint64_t most = mostAPixel * size.width * size.height + harmless;
    std::vector<Bytef> dropped(harmless);
    std::uint64_t unpacked = 0;
    int status = Z_OK;
    for (const std::string_view data : packedRowsOf(bytes)) {
        stream.next_in = reinterpret_cast<const Bytef*>(data.data());
        stream.avail_in = static_cast<uInt>(data.size());
        while (status == Z_OK && stream.avail_in > 0 && unpacked <= most) {
            stream.next_out = dropped.data();
            stream.avail_out = harmless;
            status = inflate(&stream, Z_NO_FLUSH);
            unpacked += harmless - stream.avail_out;
        }
    }
    inflateEnd(&stream);
    // SFML reads on through some damage that stops zlib.
    return unpacked > most || (status != Z_OK && status != Z_STREAM_END);
}

}  // namespace lightbake::runtime
